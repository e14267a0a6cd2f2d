#include "support/game.hpp"

namespace mapgraft::test {
namespace {

const char* const with_modules = R"("seed": 1, "modules": true)";
const char* const lists_path = "strings/modular_maps/Wing.toml";

std::string root(const std::string& key) {
  return fmt::format(R"(/obj/modular_map_root/wing{{config_file = "{}"; key = "{}"}})", lists_path,
                     key);
}

const Legend& module_legend() {
  static const Legend legend = {{'c', loose("/obj/modular_map_connector")},
                                {'g', "/obj/gun,/turf/grass,/area/garden"},
                                {'p', loose("/obj/pen")},
                                {'n', loose(root("nook"))},
                                {'r', "/obj/door," + root("room")},
                                {'t', "/obj/table"}};
  return legend;
}

std::string module_of(const std::vector<std::string>& rows) { return draw(rows, module_legend()); }

// The root is at (2,2). `big` lies east and south of it, and brings a nook.
Project modular() {
  return Project({{"map.dmm", module_of({"....", ".rt.", "...."})},
                  {"game.dme", ""},
                  {"mods/big.dmm", module_of({"cg", " n"})},
                  {"mods/small.dmm", module_of({"pc"})},
                  {"mods/desk.dmm", module_of({"cp"})},
                  {lists_path,
                   "directory = \"mods/\"\n[rooms.room]\n"
                   "modules = [\"big.dmm\", \"small.dmm\", \"big.dmm\"]\n"
                   "[rooms.nook]\nmodules = [\"desk.dmm\"]\n"}});
}

Project with_edit(const char* path, const std::string& from, const std::string& to) {
  Project project = modular();
  return project.add(path, replaced(project.texts.at(path), from, to));
}

Answer picking(const Project& project, const std::string& picks) {
  return project.run(fmt::format(R"({}, "pick": {{{}}})", with_modules, picks));
}

}  // namespace

TEST_CASE("A module hangs on its connector, and the map's objects stay", "[ops]") {
  const Answer answer = picking(modular(), R"("room": "big")");
  CHECK(answer.cell(2, 2) == "/obj/door,/obj/modular_map_connector,/turf/floor,/area/hall");
  CHECK(answer.cell(3, 2) == "/obj/table,/obj/gun,/turf/grass,/area/garden");
  CHECK(answer.cell(3, 1) == "/obj/modular_map_connector,/turf/floor,/area/hall");
  CHECK(answer.cell(4, 1) == "/obj/pen,/turf/floor,/area/hall");
  CHECK(answer.chosen("file") == "mods/big.dmm mods/desk.dmm");
  CHECK(answer.chosen("op") == "modules/room modules/nook");
  CHECK(answer.chosen("key") == "room nook");
  CHECK(answer.warnings() == "[]");
  for (const char* pick :
       {R"("room": "small.dmm")", R"("modules@2,2": "small")", R"("1@2,2": "2")"})
    CHECK(picking(modular(), pick).cell(1, 2) == "/obj/pen,/turf/floor,/area/hall");
  CHECK_THAT(picking(modular(), R"("room": "none")").cell(2, 2), has("modular_map_root"));
  CHECK_THAT(picking(modular(), R"("rom": "big")").error, has("did you mean \"room\""));
}

TEST_CASE("A module that is listed twice comes twice as often", "[ops]") {
  const Project project = modular().config(R"({"type": "ModularMaps"})");
  std::map<std::string, int> counts;
  for (int seed = 0; seed < 600; ++seed) ++counts[project.roll(seed).chosen()];
  CHECK(chi_squared(counts, {{"big desk", 2.0 / 3}, {"small", 1.0 / 3}}, 600) < 10.8);
}

TEST_CASE("The option, the rules and a config give one roll, which replays", "[ops]") {
  const Project project = modular();
  CHECK(project.run().text == rewrite(project.texts.at("map.dmm")).text);
  for (int seed = 0; seed < 8; ++seed) {
    const Answer answer =
        project.run(fmt::format(R"("seed": {}, "modules": true, "log": true)", seed));
    REQUIRE(answer.ok);
    CHECK(answer.text != project.run().text);
    CHECK(modular().add("mapgraft.jsonc", R"({"modules": true})").roll(seed).text == answer.text);
    CHECK(modular().config(R"({"type": "ModularMaps"}, {"type": "ModularMaps"})").roll(seed).text ==
          answer.text);
    CHECK(project.run(R"("seed": "x", "replay": )" + answer.report_text).text == answer.text);
    CHECK(project.run(R"("replay": )" + dump(answer.report / "log")).text == answer.text);
  }
  CHECK(modular().config("").run(with_modules).chosen().empty());
}

TEST_CASE("A root's file comes from its var, the config, the types file or the code", "[ops]") {
  const auto bare_project = [] {
    return modular()
        .add("map.dmm",
             draw({"....", ".r..", "...."}, {{'r', R"(/obj/modular_map_root/wing{key = "room"})"}}))
        .add("other.toml", "rooms.room.modules = ['mods/small.dmm']");
  };
  // The only file with this key is named like the type, and still it is not taken.
  CHECK_THAT(bare_project().run(with_modules).error,
             has("has no config_file") && has("types --write"));
  CHECK(
      bare_project()
          .config(
              R"({"type": "ModularMaps", "config_files": {"/obj/modular_map_root": "other.toml"}})")
          .run()
          .chosen() == "small");
  Project own = bare_project();
  own.add("map.dmm",
          replaced(own.texts.at("map.dmm"), "key =", "config_file = \"other.toml\"; key ="));
  CHECK(own.run(with_modules).chosen() == "small");

  const std::string code =
      "/obj/modular_map_root\n\tvar/key\n\tvar/config_file = \"other.toml\"\n"
      "/obj/modular_map_root/wing\n\tkey = \"room\"\n";
  Project typed = bare_project().add("game.dme", code);
  typed.add("map.dmm", replaced(typed.texts.at("map.dmm"), "{key = \"room\"}", ""));
  CHECK(typed.run(with_modules).chosen() == "small");
  CHECK((typed.check(with_modules).report / "faults").text == "0");

  const std::string types = Game(typed).types_file().text;
  typed.add("game.dme", "");
  for (const std::string& text :
       {types, replaced(types, "\n", ""), replaced(types, "\": {", "\":\n{")})
    CHECK(typed.add("mapgraft.types.json", text).run(with_modules).chosen() == "small");
}

TEST_CASE("Each fault of a modular map is an error with its place", "[ops]") {
  const auto error_in = [](const Project& project) {
    const std::string error = project.run(with_modules).error;
    CHECK((project.check(with_modules).report / "faults").text == "1");
    return error.substr(0, error.find('\n'));
  };
  const std::string lists = lists_path;
  CHECK(error_in(with_edit(lists_path, "small", "gone")) ==
        lists + ":3:23: there is no file \"mods/gone.dmm\"");
  CHECK(error_in(with_edit("map.dmm", "\"room\"", "\"rom\"")) ==
        "map.dmm:7:1: the root at (2,2,1) has the key \"rom\", which " + lists + " lacks");
  CHECK_THAT(error_in(with_edit("map.dmm", "; key = \"room\"", "")),
             has("map.dmm:7:1: the root at (2,2,1) has no key"));
  CHECK_THAT(error_in(with_edit("map.dmm", "/obj/door", root("room"))), has("is there twice"));
  CHECK(error_in(modular().add("mods/desk.dmm", module_of({"p"}))) ==
        "mods/desk.dmm:1:1: this module has no /obj/modular_map_connector");
  CHECK(error_in(modular().add("mods/desk.dmm", module_of({"cr"}))) ==
        "mods/desk.dmm:7:1: the root at (2,1,1) lets modules bring each other without end: room "
        "(big.dmm) -> nook (desk.dmm) -> room");
  CHECK_THAT(error_in(with_edit(lists_path, "[rooms.nook]", "[rooms.nook")),
             has(lists + ":4:12: this is not valid TOML"));
  CHECK_THAT(error_in(with_edit(lists_path, "[\"desk.dmm\"]", "[]")), has(lists + ":5:1:"));
  CHECK_THAT(error_in(with_edit(lists_path, "[rooms.nook]", "ж = 1")),
             has(lists + ":4:1: this is not valid TOML"));
  CHECK_THAT(error_in(with_edit(lists_path, "[rooms.nook]", "<<<<<<< HEAD")),
             has("merge-conflict"));
  CHECK_THAT(error_in(with_edit(lists_path, "rooms.nook",
                                joined(std::vector<std::string>(50'000, "a"), "."))),
             has("dots on one line"));
}

TEST_CASE("A TOML file gives one roll however it was saved", "[ops]") {
  const std::string wanted = picking(modular(), R"("room": "big")").text;
  REQUIRE_THAT(wanted, has("/obj/modular_map_connector"));
  for (const std::string& text : as_editors_save(modular().texts.at(lists_path)))
    CHECK(picking(modular().add(lists_path, text), R"("room": "big")").text == wanted);
  const Answer other_case = picking(with_edit(lists_path, "mods/", "Mods\\\\"), R"("room": "big")");
  CHECK(other_case.text == wanted);
  CHECK_THAT(other_case.warnings(), has("letter case"));
  REQUIRE(modular().odds(R"("modules": true)").ok);
  CHECK(with_edit(lists_path, "[\"big", "[\"Big").odds(R"("modules": true)").text ==
        modular().odds(R"("modules": true)").text);
}

TEST_CASE("A module with no connector may fill a hole, and the first of two is used", "[ops]") {
  Project project = modular().add("mods/small.dmm", module_of({"gg"}));
  const Answer answer =
      picking(project.add("map.dmm", draw({"....", ".r .", "...."}, {{'r', loose(root("room"))}})),
              R"("room": "small")");
  CHECK(answer.cell(3, 2) == "/obj/gun,/turf/grass,/area/garden");
  CHECK_THAT(answer.warnings(), has("runtime error in the game"));

  const Answer two =
      picking(modular().add("mods/small.dmm", module_of({"cpc"})), R"("room": "small")");
  CHECK_THAT(two.cell(3, 2), has("/obj/pen"));
  CHECK_THAT(two.warnings(), has("2 connectors"));
}

TEST_CASE("Only noop turfs may hang over the edge, and lost objects are a warning", "[ops]") {
  const auto with_small = [](const std::string& row) {
    return modular().add("mods/small.dmm", module_of({row}));
  };
  const std::string small = R"("room": "small")";
  CHECK(picking(with_small("  pc"), small).warnings() == "[]");
  CHECK(picking(with_small("  pc"), small).cell(1, 2) == "/obj/pen,/turf/floor,/area/hall");
  CHECK_THAT(picking(with_small("pppc"), small).warnings(), has("on 2 cells there is left out"));
  CHECK_THAT(with_small("pnpc").check(with_modules).text, has("on 2 cells there is left out"));
  CHECK_THAT(picking(with_small("gpc"), small).error, has("1 cell off the west edge"));
  CHECK_THAT(with_small("gpc").cover(with_modules).warnings(), has("fail"));
  CHECK_THAT(with_small("gpc").check(with_modules).text,
             has("--modules --seed 1 --pick modules/room@2,2,1=small"));
}

TEST_CASE("Check loads modules unless they are switched off, and finds a slip in a list", "[ops]") {
  const std::string no_code = R"("dme": false)";
  const std::string switched_off = no_code + R"(, "modules": false)";
  CHECK(modular().check(switched_off).found() == "modules-off");
  CHECK_THAT(modular().check(switched_off).text, has("--modules"));
  CHECK(modular().add("mapgraft.jsonc", R"({"modules": false})").check(no_code).found() ==
        "modules-off");
  CHECK_THAT(modular().check(no_code).text, has("no roll fails (3 placements)"));
  CHECK_THAT(modular().config(R"({"type": "RandomOrientation"})").check(no_code).text,
             has("ModularMaps"));
  const std::string options = no_code + R"(, "modules": true)";
  CHECK(modular().check(options).found().empty());
  CHECK_THAT(modular().add("mods/big2.dmm", module_of({"c"})).check(options).text,
             has("lists big.dmm 2 times, and never big2.dmm"));
  CHECK(modular().add("mods/small2.dmm", module_of({"c"})).check(options).found().empty());

  CHECK_THAT(modular().check(switched_off, ".").text, has("fault [file]: nothing was checked"));
  CHECK((modular().check(no_code, ".").report / "checked").items.size() == 1);
  CHECK((modular().check(options, ".").report / "checked").items.size() == 1);
  CHECK((modular().add("mapgraft.jsonc", R"({"modules": true})").check(no_code, ".").report /
         "checked")
            .items.size() == 1);
}

TEST_CASE("No command passes over a root that nothing serves", "[ops]") {
  const std::string place = R"({"type": "Place", "submaps_dmm": "part.dmm", "at": [2, 2]})";
  const std::string modules = R"({"type": "ModularMaps"})";
  Project project = modular()
                        .add("map.dmm", module_of({"....", "....", "...."}))
                        .add("part.dmm", module_of({"r"}));
  for (const std::string& config : {place, modules + "," + place}) {
    project.config(config);
    CHECK_THAT(project.check().found(), has("modules-off"));
    for (const Answer& answer : {project.odds(), project.cover(), project.run(with_modules)})
      CHECK_THAT(answer.warnings(), has("whose modules are left out"));
  }
  CHECK(project.config(place).run().warnings() == "[]");
  CHECK(project.config(place + "," + modules).cover().warnings() == "[]");
  project.add("mapgraft.types.json", Game(project).types_file().text);
  CHECK(project.check(R"("dme": false)").found().empty());
}

TEST_CASE("Two modules that bring one key to one cell are a fault", "[ops]") {
  Project project = modular()
                        .add("map.dmm", module_of({"r.r."}))
                        .add("mods/big.dmm", module_of({"cn"}))
                        .add("mods/small.dmm", module_of({"nc"}));
  project.add(lists_path, replaced(project.texts.at(lists_path), "\"small.dmm\"",
                                   joined(std::vector<std::string>(90, "'small.dmm'"), ",")));
  project.add("mods/desk.dmm", module_of({"c"}));
  CHECK_THAT(picking(project, R"("room@1,1": "big", "room@3,1": "small")").error, has("two roots"));
  CHECK(picking(project, R"("room": "big")").ok);
  CHECK_THAT(project.check(with_modules).text, has("fault [pool]: two roots with this key"));

  // The two roots are of different turns.
  project.add("map.dmm", draw({"ii."}, {{'i', "/obj/i"}}));
  project.add("pool.dmm", draw({"xn"}, {{'x', loose("/obj/x")}, {'n', loose(root("nook"))}}));
  project.config(insertion(R"("submap_size_x": 2, "rotate": [0, 180], "chance": 5)") +
                 R"(, {"type": "ModularMaps"})");
  CHECK_THAT(project.check().text, has("fault [pool]: two roots with this key"));
}

TEST_CASE("A site can be chosen by a var", "[ops]") {
  Project project({{"map.dmm", draw({"abcd"}, {{'a', R"(/obj/i{key = "x"},/obj/i{key = "y"})"},
                                               {'b', "/obj/i{key = 7}"},
                                               {'c', "/obj/i"},
                                               {'d', R"(/obj/i{key = "xx"})"}})},
                   {"pool.dmm", pool_of({""})}});
  const auto sites_for = [&](const std::string& value) {
    const Answer answer = project.config(insertion(R"("site_vars": {"key": )" + value + "}")).run();
    std::string sites;
    for (const Json& choice : (answer.report / "choices").items)
      sites += (choice / "site" / 0).text;
    return sites;
  };
  CHECK(sites_for("\"x\"") == "1");
  CHECK(sites_for("\"y\"") == "1");
  CHECK(sites_for("7") == "2");
  CHECK(sites_for("null") == "3");
  CHECK_THAT(project.check().found(), has("site-unserved"));
  CHECK_THAT(project.config(insertion()).check().found(), !has("site-unserved"));
}

TEST_CASE("An anchor lands on the site at every turn", "[ops]") {
  const Legend legend = {{'a', loose("/obj/anchor")}, {'p', loose("/obj/pen")}, {'i', "/obj/i"}};
  Project project({{"map.dmm", draw({".....", ".....", "..i..", ".....", "....."}, legend)},
                   {"one.dmm", draw({"  a", "p  "}, legend)}});
  project.config(
      R"({"type": "SubmapExtractInsert", "submaps_dmm": "one.dmm", "marker_insert": "/obj/i",
                     "marker_anchor": "/obj/anchor", "rotate": true, "mirror": true})");
  const std::map<std::string, std::pair<int, int>> pens = {
      {"0", {1, 2}}, {"90", {2, 5}}, {"180", {5, 4}}, {"270", {4, 1}}, {"0+mirror", {5, 2}}};
  for (const auto& [turn, pen] : pens) {
    const Answer answer = project.run(R"("pick": {"1": "one+)" + turn + "\"}");
    CHECK(answer.cell(3, 3) == "/obj/i,/obj/anchor,/turf/floor,/area/hall");
    CHECK_THAT(answer.cell(pen.first, pen.second), has("/obj/pen"));
  }
  CHECK_THAT(project.add("one.dmm", draw({"p"}, legend)).run().error, has("has no /obj/anchor"));
  CHECK_THAT(project.add("one.dmm", draw({"aa"}, legend)).run().error, has("a second /obj/anchor"));
}

TEST_CASE("The map's objects can be kept or dropped under any turf", "[ops]") {
  Project project({{"map.dmm", draw({"it"}, {{'i', "/obj/i"}, {'t', "/obj/table"}})},
                   {"pool.dmm", draw({"x "}, {{'x', "/obj/x,/turf/grass"}})}});
  const auto cells_with = [&](const std::string& keys) {
    const Answer answer = project.config(insertion(R"("submap_size_x": 2)" + keys)).run();
    return answer.cell(1, 1) + " " + answer.cell(2, 1);
  };
  CHECK(cells_with(R"(, "map_objects": "keep")") ==
        "/obj/i,/obj/x,/turf/grass,/area/hall /obj/table,/turf/floor,/area/hall");
  CHECK(cells_with(R"(, "map_objects": "drop")") ==
        "/obj/x,/turf/grass,/area/hall /turf/floor,/area/hall");
}

TEST_CASE("Two roots of one type on a cell are both served, after an earlier operation too",
          "[ops]") {
  Project project = modular();
  project.add("map.dmm",
              draw({"....", ".r..", "...."}, {{'r', root("room") + "," + root("nook")}}));
  const std::string fill =
      R"({"type": "Fill", "from": [4, 3], "to": [4, 3], "with": "/obj/dirt"},)";
  for (const std::string& earlier : {std::string(), fill}) {
    project.config(earlier + R"({"type": "ModularMaps", "id": "modules"})");
    const Answer answer = picking(project, R"("modules/room": "small")");
    CHECK_THAT(answer.chosen(), has("small") && has("desk"));
    CHECK_THAT(answer.text, !has("modular_map_root"));
  }
}

}  // namespace mapgraft::test
