#include "map/atom.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

const char* const cut_corner = R"("id": "room", "box": [1, 1, 2, 2])";
const char* const room_marker = "/obj/effect/map_effect/marker/mapmanip/submap/insert/room";

std::string small_map() { return draw({"...", "t..", "..t"}, {{'t', "/obj/table{name = \"a\"}"}}); }

// The text of each cell, without the markers that a cut makes.
std::vector<std::string> cells_of(const Map& map) {
  std::vector<std::string> cells;
  for (const TileId tile : map.grid.cells()) {
    cells.emplace_back();
    for_each_atom(map.tiles.text(tile), [&](const Atom& atom) {
      if (!contains(atom.path, "/mapmanip/")) append_atoms(cells.back(), atom.text);
    });
  }
  return cells;
}

// How many lines of `before` are not in `after`, in order.
size_t lines_lost(const std::string& before, const std::string& after) {
  const std::vector<std::string_view> old = split(before, '\n');
  std::vector<size_t> longest(old.size() + 1);
  for (const std::string_view line : split(after, '\n')) {
    const std::vector<size_t> above = longest;
    for (size_t i = 0; i < old.size(); ++i)
      longest[i + 1] = line == old[i] ? above[i] + 1 : std::max(longest[i], above[i + 1]);
  }
  return old.size() - longest.back();
}

std::string config_after_cut(const std::string& config) {
  Project project({{"map.dmm", small_map()}, {"map.jsonc", config}});
  CHECK(project.cut(cut_corner).error.empty());
  CHECK_THAT(project.run().chosen("op"), has("room"));
  return project.read("map.jsonc");
}

}  // namespace

TEST_CASE("Every variant of a cut gives the drawn map, which changes in one tile", "[cut]") {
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

TEST_CASE("A cut keeps the config's comments and layout", "[cut]") {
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

TEST_CASE("Contents are the objects over noop", "[cut]") {
  Project project({{"map.dmm", small_map()}});
  CHECK(project.cut(R"("id": "room", "box": [1, 1, 2, 2], "contents": true, "file": "a.dmm")").ok);
  CHECK(rewrite(project.read("a.dmm")).cell(1, 2) == loose("/obj/table{name = \"a\"}"));
}

TEST_CASE("An added variant can come from another box, and the others keep their numbers",
          "[cut]") {
  Project project(
      {{"map.dmm", draw({"i.t"}, {{'i', "/obj/i"}, {'t', "/obj/table"}})},
       {"pool.dmm", draw({"b", "a"}, {{'a', "/obj/x,/obj/a"}, {'b', "/obj/x,/obj/b"}})}});
  project.config(insertion(R"("id": "old")"));
  const std::string add = R"("id": "old", "add": true, "name": "a \"b\"", )";
  CHECK_THAT(project.cut(add + R"("box": [2, 1, 3, 1])").error,
             has("the box is 2x1, and this operation's variants are 1x1"));
  CHECK_THAT(project.cut(add + R"("box": [3, 1, 3, 1])").warnings(), has("saved anew as TGM"));
  CHECK_THAT(project.run(R"("pick": {"old": 2})").cell(1, 1), has("/obj/b"));
  CHECK_THAT(project.run(R"("pick": {"old": "a \"b\""})").cell(1, 1), has("/obj/table"));
  CHECK_THAT(project.cut(add).error, has("already"));
  CHECK(project.read("map.dmm") == project.texts.at("map.dmm"));
}

TEST_CASE("A cut that is refused, or is a dry run, changes nothing", "[cut]") {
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

TEST_CASE("A map with no key to spare gets longer keys", "[cut]") {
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

TEST_CASE("A map that had its modules from the rules keeps them", "[cut]") {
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
             has("ModularMaps"));
  CHECK(project.cut(cut_corner).ok);
  CHECK(project.run().chosen() == "one as_drawn");
}

TEST_CASE("A new file joins no other operation's pool", "[cut]") {
  Project project({{"map.dmm", small_map()}, {"submaps/old.dmm", draw({"."})}});
  project.config(R"({"type": "Place", "submaps_dmm": "submaps/*.dmm", "at": [3, 3]})");
  CHECK_THAT(project.cut(std::string(cut_corner) + R"(, "file": "submaps/new.dmm")").error,
             has("would take the new file"));
  REQUIRE(project.cut(cut_corner).ok);
  for (int seed = 0; seed < 10; ++seed)
    CHECK(project.roll(seed).chosen("file") == "submaps/old.dmm submaps/room/room.dmm");
}

TEST_CASE("The copies that a cut makes on a station get no warning", "[cut]") {
  Project project({{"map.dmm", small_map()}, {"mapgraft.jsonc", R"({"stations": ["*"]})"}});
  REQUIRE(project.cut(cut_corner).ok);
  CHECK(project.check().found().empty());
  project.add("submaps/room.dmm",
              replaced(project.read("submaps/room.dmm"), "/obj/table", "/obj/pen"));
  CHECK_THAT(project.check().found(), has("maintenance-only"));
}

}  // namespace mapgraft::test
