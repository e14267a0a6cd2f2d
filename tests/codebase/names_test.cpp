#include "support/game.hpp"

namespace mapgraft::test {
namespace {

constexpr const char* declarations = R"(
/turf/floor
/turf/template_noop
/area/hall
/area/template_noop
/obj/i
/obj/x/var/weight
/obj/v1
/obj/crate { icon = 'Icons\things.dmi'; var/loot; var/locked }
/obj/crate/proc/open()
/obj/tools/wrench
/obj/machinery/conveyor/north
/turf/simulated/shuttle/wall/icon = 'icons/things.dmi'
)";

Project game_with(const std::string& atom) {
  return Project({{"game.dme", declarations},
                  {"icons/things.dmi", icon_with({"open", "swall12"})},
                  {"map.dmm", draw({".a"}, {{'a', atom}})}});
}

std::string told(const Answer& answer) { return answer.found() + ": " + answer.found("message"); }

}  // namespace

TEST_CASE("A type, a var or a sprite that the codebase lacks is found, and its near twin is not",
          "[codebase]") {
  const std::array<std::string, 3> cases[] = {
      {"/obj/crate", "/obj/creat",
       "unknown-type: the type /obj/creat is not declared\n  did you mean /obj/crate?"},
      {"/obj/tools/wrench", "/obj/wrench",
       "unknown-type: the type /obj/wrench is not declared\n  did you mean /obj/tools/wrench?"},
      {"/obj/crate{loot = list(/obj/i = 4/2, \"/obj/no\", /obj/crate/proc/open, /list)}",
       "/obj/crate{loot = list(/obj/i = 1, /obj/gone = 2)}",
       "unknown-type: the type /obj/gone, in the loot of /obj/crate, is not declared"},
      {"/obj/crate{locked = 1; pixel_x = 1; tag = \"t\"}", "/obj/crate{lokced = 1}",
       "unknown-var: /obj/crate has no var lokced\n  did you mean locked?"},
      {"/obj/x{weight = 2}", "/obj/i{weight = 2}", "unknown-var: /obj/i has no var weight"},
      {"/obj/crate{icon_state = \"open\"}", "/obj/crate{icon_state = \"opn\"}",
       "missing-sprite: /obj/crate has the icon_state \"opn\", which Icons\\things.dmi lacks\n  "
       "did you mean \"open\"?"},
      {"/obj/i{icon = 'icons/things.dmi'; icon_state = \"open\"}",
       "/obj/i{icon = 'gone.dmi'; icon_state = \"open\"}",
       "missing-sprite: the icon of /obj/i is not usable: gone.dmi: there is no such file"}};
  for (const auto& [right, wrong, finding] : cases) {
    CHECK(told(game_with(right).check()) == ": ");
    CHECK(told(game_with(wrong).check()) == finding);
  }
}

TEST_CASE("An unknown name is found at its line, in a submap, a config or what is written",
          "[codebase]") {
  Project project = game_with("/obj/i");
  project.add("pool.dmm", rewrite(pool_of({"weight = 99", "weight = 0"})).text).config(insertion());
  const std::string pool = project.texts["pool.dmm"];
  const Answer in_pool = project.check();
  CHECK(in_pool.found() == "variant-never-picked unknown-type");
  const Json& finding = in_pool.report / "findings" / 1;
  CHECK((finding / "file").text + dump(finding / "at") == "pool.dmm[2,1,1]");
  CHECK(split(pool, '\n').at(std::stoul((finding / "line").text) - 1) == "/obj/v2,");

  project.config(
      "{\"type\": \"Fill\", \"from\": [1, 1], \"to\": [1, 1],\n\"with\": \"/obj/crate{lid = 1}\"}");
  CHECK(project.check().found() + project.check().found("file") + project.check().found("line") ==
        "unknown-varmap.jsonc3");
  project.config(R"({"type": "Replace", "path": "/obj/gone", "with": "/obj/i"})");
  CHECK(project.check().found() == "unknown-type");

  project = game_with("/obj/crate{locked = 1}");
  CHECK(told(project.config(R"({"type": "Replace", "path": "/obj/crate", "with": "/obj/i"})")
                 .check()) == "unknown-var: in what this writes, /obj/i has no var locked");
  CHECK(
      project
          .config(
              R"({"type": "Replace", "path": "/obj/crate", "with": "/obj/i", "keep_vars": false})")
          .check()
          .found()
          .empty());
}

TEST_CASE("What only a turn makes is found for the turns that can happen", "[codebase]") {
  Project project = game_with(
      "/obj/machinery/conveyor/north,/turf/simulated/shuttle/wall{icon_state = \"swall12\"}");
  project.config(R"({"type": "RandomOrientation", "angles": [90]})");
  project.add("mapgraft.jsonc", R"({"types": {"/obj/machinery/conveyor/north": {"exact": true}}})");
  CHECK(project.check().found() == "types-stale missing-sprite");
  CHECK_THAT(project.check().found("message"), has("turned by 90") && has("\"swall3\""));
  project.add("mapgraft.types.json", Game(project).types_file().text);
  CHECK_THAT(project.check().found(),
             !has("types-stale") && !has("unknown-type") && has("missing-sprite"));
  CHECK_THAT(project.config(R"({"type": "RandomOrientation", "angles": [180]})").check().found(),
             !has("missing-sprite"));
}

TEST_CASE("The types file is stale when the code has changed in a way that turning minds",
          "[codebase]") {
  Project project = game_with("/obj/i");
  CHECK(project.check().found().empty());
  project.add("mapgraft.types.json", Game(project).types_file().text);
  CHECK(project.add("game.dme", std::string(declarations) + "/obj/new_one/name = \"n\"")
            .check()
            .found()
            .empty());
  CHECK(told(project.add("game.dme", std::string(declarations) + "/obj/i/dir = WEST").check()) ==
        "types-stale: this file does not agree with the code and the rules on 1 type, such as "
        "/obj/i\n"
        "  run `mapgraft types game.dme --write mapgraft.types.json`, and commit that file");
  project.add(
      "game.dme",
      std::string(declarations) +
          "/obj/caf\xE9/left/dir = 4\n/obj/caf\xE9/right\n/obj/a/parent_type = /obj/caf\xE9");
  CHECK(
      project.add("mapgraft.types.json", Game(project).types_file().text).check().found().empty());
  CHECK(project.add("mapgraft.types.json", "{").check().found() == "types-stale");
}

TEST_CASE("A turn of what an operation paints is checked too", "[codebase]") {
  Project project = game_with("/obj/i");
  project.config(
      R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": ["/obj/machinery/conveyor/north", "/obj/i{dir = 0}"]},
                    {"type": "RandomOrientation", "angles": [90]})");
  CHECK(project.check().found() == "config run-warning run-warning types-stale");
  CHECK_THAT(project.check().text,
             has("conveyor/north names a direction") && has("/obj/i has the dir 0"));
}

TEST_CASE("A folder with rules of its own is told to write a types file of its own", "[codebase]") {
  Project project = game_with("/obj/i");
  project.add("game.dme", std::string(declarations) + "/obj/i/var/out = OUT");
  project.add("mapgraft.types.json", Game(project).types_file().text)
      .add("sub/map.dmm", project.texts["map.dmm"]);
  project.add("sub/mapgraft.jsonc",
              R"({"types": {"/obj/i": {"dir_vars": ["out"]}}, "defines": {"OUT": 4}})");
  CHECK_THAT(project.check(R"("defines": {"A": 1})", "sub/map.dmm").found("message"),
             has("`mapgraft types game.dme --rules sub/mapgraft.jsonc --define A=1 --write "
                 "sub/mapgraft.types.json`"));
  project.add("sub/mapgraft.types.json",
              Game(project, R"({"rules": "sub/mapgraft.jsonc"})").types_file().text);
  CHECK(project.check("", "sub/map.dmm").found().empty());
  CHECK(project.check().found().empty());
}

TEST_CASE("A type is not called unknown if code that was not read may declare it", "[codebase]") {
  Project project = game_with("/obj/hidden/child,/obj/gone,/obj/i{secret = 1}");
  project.add("a.dm", "/obj/hidden ? 1\n\tvar/secret\n")
      .add("game.dme", std::string(declarations) + "#include \"a.dm\"");
  const Answer answer = project.check();
  CHECK(answer.found() == "unread-code unknown-type unread-code");
  CHECK_THAT((answer.report / "notes" / 0 / "note").text,
             has("a.dm:1:1: this line cannot be read"));
  CHECK(
      project.add("game.dme", std::string(declarations) + "#include \"gone.dm\"").check().found() ==
      "unread-code unread-code unread-code");
}

TEST_CASE("A .dme that was not asked for cannot fail a check, and one that was can", "[codebase]") {
  const auto outcome = [](const Answer& answer) {
    const bool is_noted = !(answer.report / "notes").items.empty();
    return (answer.report / "faults").text + " " + answer.found() + (is_noted ? " (noted)" : "");
  };
  Project project({{"top/maps/map.dmm", draw({"a"}, {{'a', "/obj/gone"}})}});
  const auto checked = [&](const std::string& options = "") {
    return outcome(project.check(options, "top/maps/map.dmm"));
  };
  CHECK(checked() == "0  (noted)");
  project.add("top/game.dme", std::string(declarations) + "#ifdef OLD\n/obj/gone\n#endif");
  CHECK(checked() == "0 unknown-type");
  CHECK(checked(R"("defines": {"OLD": 1})") == "0 ");
  CHECK(checked(R"("dme": false)") == "0  (noted)");
  CHECK(checked(R"("root": "top/maps")") == "0  (noted)");

  project.add("top/loop.dme", "#define A A\nA");
  CHECK(checked() == "0 unread-code (noted)");
  CHECK(checked(R"("dme": "top/loop.dme")") == "1 limit");
  project.add("top/mapgraft.jsonc", R"({"dme": "game.dme", "defines": {"OLD": 1}})");
  CHECK(checked() == "0 ");
  project.add("top/mapgraft.jsonc", "{}").add("top/maps/near.dme", "#define A A\nA");
  CHECK(checked() == "0 unread-code (noted)");
}

TEST_CASE("No icon is read from outside the root", "[codebase]") {
  const Project project(
      {{"top/game.dme", declarations},
       {"things.dmi", icon_with({"open"})},
       {"top/map.dmm",
        draw({"a"}, {{'a', "/obj/i{icon = '../things.dmi'; icon_state = \"open\"}"}})}});
  CHECK(project.check("", "top/map.dmm").found().empty());
  CHECK_THAT(project.check(R"("root": "top")", "top/map.dmm").found("message"),
             has("outside the root"));
}

TEST_CASE("The option all checks each map of a folder once", "[codebase]") {
  Project project = game_with("/obj/i");
  project.add("pool.dmm", pool_of({"", ""})).config(insertion());
  project.add("plain.dmm", draw({"a"}, {{'a', "/obj/gone"}}))
      .add("plain.mapmanipout.dmm", "old output");
  CHECK(project.check("", ".").found("file") == "./pool.dmm");
  CHECK(project.check(R"("all": true)", ".").found("file") == "./pool.dmm ./plain.dmm");
}

}  // namespace mapgraft::test
