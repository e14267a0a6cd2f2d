#include "support/edited.hpp"

namespace mapgraft::test {
namespace {

const char* const cut_corner = R"("id": "room", "box": [1, 1, 2, 2])";
const char* const room_marker = "/obj/effect/map_effect/marker/mapmanip/submap/insert/room";

std::string small_map() { return draw({"...", "t..", "..t"}, {{'t', "/obj/table{name = \"a\"}"}}); }

std::string config_after_cut(const std::string& config) {
  Project project({{"map.dmm", small_map()}, {"map.jsonc", config}});
  CHECK(project.cut(cut_corner).error.empty());
  CHECK_THAT(project.run().chosen("op"), has("room"));
  return project.read("map.jsonc");
}

}  // namespace

TEST_CASE("Every variant of a cut gives the drawn map, which changes in one tile", "[edit]") {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    std::string map = random_facing_map(below_by(dice));
    if (seed % 2 == 0) map = rewrite(map).text;
    if (seed % 3 == 0) map = "\xEF\xBB\xBF" + replaced(map, "\n", "\r\n");
    const Answer drawn = rewrite(map);
    const Size size = drawn.map().grid.size();
    const std::array corners = {dice.between(1, size.x), dice.between(1, size.y),
                                dice.between(1, size.x), dice.between(1, size.y)};
    Project project({{"map.dmm", map}});
    REQUIRE(project
                .cut(fmt::format(R"("id": "room", "box": [{}], "variants": 2, "contents": {})",
                                 joined(corners, ","), seed % 5 < 2))
                .error.empty());
    REQUIRE(project.cut(R"("id": "room", "add": true)").error.empty());
    for (const std::string name : {"as_drawn", "variant2", "variant3"})
      REQUIRE(cells_of(project.run(R"("pick": {"room": ")" + name + "\"}").map()) ==
              cells_of(drawn.map()));

    const std::string after = project.read("map.dmm");
    REQUIRE(lines_lost(map, after) <= 1);
    const Answer marked = rewrite(after);
    REQUIRE(cells_of(marked.map()) == cells_of(drawn.map()));
    REQUIRE_THAT(marked.cell(std::min(corners[0], corners[2]), std::min(corners[1], corners[3])),
                 has(room_marker));
    REQUIRE(std::ranges::count(after, '\r') ==
            (seed % 3 == 0 ? std::ranges::count(after, '\n') : 0));
  }
}

TEST_CASE("A cut keeps the config's comments and layout", "[edit]") {
  const std::string turn = R"({"type": "RandomOrientation"})";
  CHECK_THAT(config_after_cut("[\n\t" + turn + " // a ] b,\n\t// end\n] // ]\n"),
             has("[\n\t" + turn + ", // a ] b,\n\t// end\n\t{\n\t\t\"type\"") &&
                 has("true\n\t}\n] // ]\n"));
  CHECK_THAT(config_after_cut(
                 "[\r\n    {\r\n      \"type\": \"RandomOrientation\"\r\n    } /* a */ ,\r\n]"),
             has("} /* a */ ,\r\n    {\r\n      \"type\"") && has("true\r\n    },\r\n]"));
  CHECK_THAT(config_after_cut("[" + turn + "]"), has("[" + turn + ",\n  {\n"));
  CHECK_THAT(config_after_cut("[/* none */]"), has("[/* none */\n  {\n"));
  for (const std::string& text : as_editors_save("[ // note\n" + turn + "\n]\n"))
    CHECK_THAT(config_after_cut(text), has("// note"));
}

TEST_CASE("Contents are the objects over noop", "[edit]") {
  Project project({{"map.dmm", small_map()}});
  CHECK(
      project
          .cut(
              R"("id": "room", "box": [1, 1, 2, 2], "contents": true, "file": "a.dmm", "name": "a")")
          .ok);
  CHECK(rewrite(project.read("a.dmm")).cell(1, 2) == loose("/obj/table{name = \"a\"}"));
}

TEST_CASE("An added variant can come from another box, and the others keep their numbers",
          "[edit]") {
  Project project(
      {{"map.dmm", draw({"i.t"}, {{'i', "/obj/i"}, {'t', "/obj/table"}})},
       {"pool.dmm", draw({"b", "a"}, {{'a', "/obj/x,/obj/a"}, {'b', "/obj/x,/obj/b"}})}});
  project.config(insertion(R"("id": "old")"));
  const std::string add = R"("id": "old", "add": true, "name": "a \"b\"", )";
  CHECK_THAT(project.cut(add + R"("box": [2, 1, 3, 1])").error,
             has("the box is 2x1, and this operation's variants are 1x1"));
  project.add("pool.dmm", "// first\n" + project.read("pool.dmm") + "// last\n");
  CHECK(project.cut(add + R"("box": [3, 1, 3, 1])").ok);
  CHECK_THAT(project.read("pool.dmm"), has("// first\n\"") && has("// last"));
  CHECK_THAT(project.run(R"("pick": {"old": 2})").cell(1, 1), has("/obj/b"));
  CHECK_THAT(project.run(R"("pick": {"old": "a \"b\""})").cell(1, 1), has("/obj/table"));
  CHECK_THAT(project.cut(add).error, has("already"));
  CHECK(project.read("map.dmm") == project.texts.at("map.dmm"));
}

TEST_CASE("A cut that is refused, or is a dry run, changes nothing", "[edit]") {
  Project project({{"map.dmm", small_map()}, {"submaps/taken.dmm", "mine"}});
  CHECK(project.cut(cut_corner).ok);
  const std::string before = project.read("map.dmm") + project.read("map.jsonc");
  const std::pair<std::string, std::string> refusals[] = {
      {R"("id": "room", "box": [3, 3, 3, 3])", "already used"},
      {R"("id": "taken", "box": [3, 3, 3, 3])", "is not overwritten"},
      {R"("id": "Taken", "box": [3, 3, 3, 3])", "is not overwritten"},
      {R"("id": "room", "add": true, "contents": true)", "would double them"},
      {R"("id": "b", "box": [2, 2, 3, 3])", "overlaps the variant"},
      {R"("id": "b", "box": [3, 3, 4, 3])", "off the east edge"},
      {R"("id": "b", "box": [3, 3, 3, 3], "z": 2)", "off the top edge"},
      {R"("id": "a b", "box": [3, 3, 3, 3])", "letters, digits"},
      {R"("id": "rom", "add": true)", "did you mean \"room\""}};
  for (const auto& [options, cause] : refusals) CHECK_THAT(project.cut(options).error, has(cause));
  CHECK_THAT(project.cut(R"("id": "b", "box": [3, 3, 3, 3], "dry_run": true)").text,
             has("would write submaps/b.dmm"));
  CHECK(project.read("map.dmm") + project.read("map.jsonc") + project.read("submaps/b.dmm") ==
        before);
}

TEST_CASE("A map with no key to spare gets longer keys", "[edit]") {
  std::string map;
  std::string row = "a";
  for (const char key : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
    map += fmt::format("\"{0}\" = (/obj/{0},/turf,/area)\n", key);
    row += key;
  }
  map += "(1,1,1) = {\"\n" + row + "\n\"}\n";
  Project project({{"map.dmm", map}});
  CHECK_THAT(project.cut(R"("id": "room", "box": [1, 1, 3, 1])").warnings(),
             has("no key to spare"));
  CHECK(cells_of(project.run().map()) == cells_of(rewrite(map).map()));
}

TEST_CASE("A map that had its modules from the rules keeps them", "[edit]") {
  const Legend legend = {{'r', R"(/obj/modular_map_root/m{config_file = "m.toml"; key = "a"})"},
                         {'c', "/obj/modular_map_connector"}};
  Project project({{"map.dmm", draw({"...", "..r"}, legend)},
                   {"one.dmm", draw({"c"}, legend)},
                   {"mapgraft.jsonc", R"({"modules": true})"},
                   {"m.toml", "rooms.a.modules = ['one.dmm']"}});
  CHECK_THAT(project.cut(R"("id": "b", "box": [1, 1, 3, 1], "dry_run": true)").error,
             has("overlaps"));
  CHECK_THAT(project.cut(R"("id": "b", "box": [1, 1, 1, 1], "dry_run": true, "modules": false)")
                 .warnings(),
             has("mapgraft import"));
  CHECK(project.cut(cut_corner).ok);
  CHECK(project.run().chosen() == "one as_drawn");
}

TEST_CASE("A new file joins no other operation's pool", "[edit]") {
  Project project({{"map.dmm", small_map()}, {"submaps/old.dmm", draw({"."})}});
  project.config(R"({"type": "Place", "submaps_dmm": "submaps/*.dmm", "at": [3, 3]})");
  CHECK_THAT(project.cut(std::string(cut_corner) + R"(, "file": "submaps/new.dmm")").error,
             has("would take the new file"));
  REQUIRE(project.cut(cut_corner).ok);
  for (int seed = 0; seed < 10; ++seed)
    CHECK(project.roll(seed).chosen("file") == "submaps/old.dmm submaps/room/room.dmm");
}

TEST_CASE("The copies that a cut makes on a station get no warning", "[edit]") {
  Project project({{"map.dmm", small_map()}, {"mapgraft.jsonc", R"({"stations": ["*"]})"}});
  REQUIRE(project.cut(std::string(cut_corner) + R"(, "variants": 2)").ok);
  CHECK(project.check().found().empty());
  project.add("submaps/room.dmm",
              replaced(project.read("submaps/room.dmm"), "/obj/table", "/obj/pen"));
  CHECK_THAT(project.check().found(), has("maintenance-only"));
}

TEST_CASE("The variant as_drawn follows the map, and copies keep the map's areas", "[edit]") {
  for (const std::string contents : {"false", "true"}) {
    Project project({{"map.dmm", small_map()}});
    REQUIRE(
        project.cut(std::string(cut_corner) + R"(, "variants": 2, "contents": )" + contents).ok);
    const std::string edited = replaced(
        replaced(project.read("map.dmm"), "/obj/table", "/obj/rack"), "/area/hall", "/area/lab");
    project.add("map.dmm", edited);
    CHECK(cells_of(project.run(R"("pick": {"room": "as_drawn"})").map()) ==
          cells_of(rewrite(edited).map()));
    CHECK_THAT(project.run(R"("pick": {"room": "variant2"})").cell(1, 2),
               has("/obj/table") && has("/area/lab"));
  }
}

TEST_CASE("One pool of contents furnishes, and turns in, rooms that are wired differently",
          "[edit]") {
  const Legend legend = {
      {'a', R"(/obj/structure/cable{icon_state = "1-2"},/obj/table)"},
      {'b', "/obj/structure/disposalpipe/trunk,/obj/machinery/disposal/bin,/obj/old"}};
  Project project({{"map.dmm", draw({"a...b", "....."}, legend)}});
  REQUIRE(project.cut(R"("id": "room", "box": [1, 1, 2, 2], "contents": true, "variants": 2)").ok);
  CHECK_THAT(project.read("submaps/room.dmm"), has("/obj/table") && !has("cable"));
  CHECK_THAT(project.cut(R"("id": "room", "add_site": true, "box": [3, 1, 5, 2])").error,
             has("the box is 3x2"));
  CHECK_THAT(project.cut(R"("id": "room", "add_site": true, "box": [2, 1, 3, 2])").error,
             has("overlaps"));
  REQUIRE(project.cut(R"("id": "room", "add_site": true, "box": [4, 1, 5, 2])").ok);
  project.add("map.jsonc",
              replaced(project.read("map.jsonc"), "\"keep\":", "\"rotate\": true, \"keep\":"));
  const Answer roll = project.run(R"("pick": {"room": "variant2+90"})");
  CHECK_THAT(roll.cell(1, 2),
             has(R"(/obj/structure/cable{icon_state = "1-2"})") && !has("/obj/table"));
  CHECK_THAT(roll.cell(2, 2), has("/obj/table"));
  CHECK_THAT(roll.cell(5, 2),
             has("/obj/structure/disposalpipe/trunk,/obj/machinery/disposal/bin,/obj/table") &&
                 !has("/obj/old"));
}

TEST_CASE("A further site is refused if the pool would run dry", "[edit]") {
  Project project({{"map.dmm", draw({"i."}, {{'i', "/obj/i"}})}, {"pool.dmm", pool_of({""})}});
  project.config(insertion(R"("id": "a", "submaps_can_repeat": false)"));
  CHECK_THAT(project.cut(R"("id": "a", "add_site": true, "box": [2, 1, 2, 1])").error,
             has("run dry"));
  CHECK(project.read("map.dmm") == project.texts.at("map.dmm"));
}

TEST_CASE("With a file for each variant, adding one changes no other file", "[edit]") {
  Project project({{"map.dmm", small_map()}});
  REQUIRE(project.cut(std::string(cut_corner) + R"(, "split": true, "variants": 2)").ok);
  const std::vector others = {"map.jsonc", "submaps/room/as_drawn.dmm",
                              "submaps/room/variant2.dmm"};
  const std::string before = contents_of(project, others);
  CHECK_THAT(project.cut(R"("id": "room", "add": true, "name": "../up")").error,
             has("only letters"));
  CHECK_THAT(project.cut(R"("id": "room", "add": true, "name": "Variant2")").error,
             has("not overwritten"));
  CHECK_THAT(project.cut(R"("id": "room", "add": true, "name": "bar")").text,
             has("wrote submaps/room/bar.dmm"));
  CHECK(contents_of(project, others) == before);
  CHECK(project.run(R"("pick": {"room": "bar"})").chosen("file") == "submaps/room/bar.dmm");
}

TEST_CASE("A cut declares just what the game lacks", "[edit]") {
  const std::string types =
      "/obj/table\n/turf/floor\n/area/hall\n/turf/template_noop\n/area/template_noop\n";
  const std::string base = "/obj/effect/map_effect/marker/mapmanip/submap/";
  const auto lines_for = [&](const std::string& markers) {
    Project project({{"map.dmm", small_map()}, {"game.dme", types + markers}});
    const std::string lines = (project.cut(cut_corner).report / "dm").text;
    const std::string more =
        (project.cut(R"("id": "two", "box": [3, 1, 3, 1], "variants": 2)").report / "dm").text;
    project.add("game.dme", types + markers + lines + more);
    project.add("submaps/room.dmm", replaced(project.read("submaps/room.dmm"), "\tname =",
                                             "\tweight = 2;\n\tsingleton_id = 1;\n\tname ="));
    CHECK(project.check().found().empty());
    CHECK(project.run().chosen("op") == "room two");
    return replaced(lines, base, "");
  };
  CHECK(lines_for("") == "extract/room\n\tvar/weight = 1\n\tvar/singleton_id\ninsert/room\n");
  CHECK(lines_for(base + "insert\n" + base + "extract\n\tvar/singleton_id\n") ==
        "extract/room\n\tvar/weight = 1\ninsert/room\n");
  CHECK(
      lines_for(base + "insert\n" + base + "extract\n\tvar/singleton_id\n\tvar/weight\n").empty());
}

}  // namespace mapgraft::test
