#include "support/room.hpp"

namespace mapgraft::test {
namespace {

// The warnings for one variant, of one cell, in the middle of a 3x3 map.
std::string middle(const Rows& map, const std::string& atoms, const Legend& more = {},
                   const std::string& rules = "{}") {
  Room room{map, {{2, 2}}, {{"v"}}, more};
  room.more['v'] = atoms;
  room.rules = rules;
  return room.warnings();
}

const std::string without_unwired = R"({"warnings": {"unwired": "off"}})";
const std::string bare = "/turf/floor";
const std::string wall = "/turf/simulated/wall";

}  // namespace

TEST_CASE("Air that gets out is a breach, and what holds it is none", "[check]") {
  const Rows hull = {"___", "#W#", "#.#"};
  CHECK(middle(hull, bare) == "breach");
  CHECK(middle(hull, "/obj/structure/grille") == "breach");
  CHECK(middle(hull, "/turf/simulated/floor/airless") == "breach");
  CHECK(middle(hull, "/turf/space") == "breach");
  CHECK(middle(hull, "/obj/machinery/door/firedoor") == "breach");
  CHECK(middle(hull, "/obj/machinery/door/poddoor/preopen") == "breach");
  CHECK(middle(hull, "/obj/structure/window{dir = 4}") == "breach");
  for (const char* holds :
       {"/turf/simulated/wall", "/obj/machinery/door/airlock", "/obj/machinery/door/poddoor",
        "/obj/structure/window{dir = 1}", "/obj/structure/window/spawner/directional/north",
        "/obj/structure/window{dir = 2},/turf/floor/airless",
        "/obj/structure/window/plasma/fulltile", "/obj/structure/fans/tiny"}) {
    CAPTURE(holds);
    CHECK(middle(hull, holds).empty());
  }
  CHECK(middle({"#,#", "#W#", "#.#"}, bare) == "breach");
  CHECK(middle({"#,#", "#W#", "#,#"}, "/turf/floor/airless").empty());
  CHECK(middle({"___", "#W#", "_.#"}, bare).empty());
  CHECK(middle({"___", "PW#", "#.#"}, bare,
               {{'P', "/obj/machinery/door/poddoor/multi_tile/two_tile_hor"}})
            .empty());
}

TEST_CASE("A table holds a button, but not an alarm", "[check]") {
  const auto without_wall = [](const std::string& mount) {
    return middle({"...", ".#.", ".m."}, bare,
                  {{'m', mount + "{pixel_y = 28},/obj/structure/table"}});
  };
  CHECK(without_wall("/obj/machinery/alarm") == "mount-without-wall");
  CHECK(without_wall("/obj/machinery/button").empty());
}

TEST_CASE("A vent that is moved or turned off its pipe is cut off", "[check]") {
  Room room{{"....", "==v.", "...."},
            {{2, 2}},
            {{"..v"}},
            {{'v', "/obj/machinery/atmospherics/unary/vent_pump{dir = 8}"}}};
  CHECK(room.warnings() == "pipe-cut unwired");
  room.rules = without_unwired;
  room.variants = {{"==v"}};
  CHECK(room.warnings().empty());
  room.variants = {{"=.."}};
  CHECK(room.warnings().empty());
  room.variants = {{"=v."}};
  room.keys += R"(, "rotate": [180])";
  const Answer turned = room.project().check();
  CHECK(turned.found() == "pipe-cut");
  CHECK_THAT(turned.text, has(", when turned by 180") && has("from (2,1,1) of this file"));
  room.map[1] = ".=v.";
  CHECK(room.warnings().empty());
}

TEST_CASE("A sound room that is opened into a leaking one is breached", "[check]") {
  Room room{{"#_###", "#.#.#", "#####"}, {{3, 2}}, {{"."}}};
  CHECK(room.warnings() == "breach");
  room.variants = {{"D"}};
  CHECK(room.warnings().empty());
  room.variants = {{"."}};
  room.map[0] = "#####";
  CHECK(room.warnings().empty());
  room.map[0] = "#_#_#";
  CHECK(room.warnings().empty());
}

TEST_CASE("A variant is tried with each thing that can be skipped or turned around it", "[check]") {
  Project project = Room{{"___", "#W#", "#.#"}, {{2, 2}}, {{"."}}}.project();
  const auto mend = [](int at, const std::string& keys) {
    return fmt::format(
        R"({{"type": "Fill", "from": [{0}, {0}], "to": [{0}, {0}], "with": "{1}"{2}}})", at, wall,
        keys);
  };
  CHECK(project.config(insertion() + "," + mend(2, "")).check().found().empty());
  for (const char* keys : {R"(, "chance": 99)", R"(, "when": "not @war")"}) {
    const Answer answer = project.config(insertion() + "," + mend(2, keys)).check();
    CHECK(answer.found() == "breach");
    CHECK_THAT(project.run(options_of(answer.found("command"))).cell(2, 2), has("/turf/floor"));
  }
  project.config(insertion(R"("nested": true)"));
  CHECK(project.add("pool.jsonc", "[" + mend(1, "") + "]").check().found().empty());
  CHECK(project.add("pool.jsonc", "[" + mend(1, R"(, "chance": 99)") + "]").check().found() ==
        "breach");

  Room tall{{"___", "#W#", "#.#", "#.#"}, {{2, 2}}, {{"#", "."}}};
  tall.keys = R"("nested": true)";
  for (int id = 0; id < 6; ++id) {
    const std::string turn =
        fmt::format(R"([{{"type": "RandomOrientation", "id": "t{}", "angles": [0, 180]}}])", id);
    CHECK_THAT(tall.project().add("pool.jsonc", turn).check().found(), has("breach"));
  }

  Room rare{{"___", "#W#", "#.#"}, {{2, 2}}, {{"W"}, {"v"}}, {{'v', R"(/obj/pen)"}}};
  project = rare.project();
  project.add("pool.dmm",
              replaced(project.texts["pool.dmm"], "/obj/x,/obj/pen", R"(/obj/x{name = "rare"})"));
  project.config(insertion(R"("variants": {"rare": {"when": "1D1000 == 1"}})"));
  CHECK(project.check().found() == "breach");
}

TEST_CASE("The codebase says what has air, what is dense and what hangs on a wall", "[check]") {
  const auto with = [](const Rows& map, const std::string& atoms, const std::string& code) {
    Room room{map, {{2, 2}}, {{"v"}}, {{'v', atoms}}};
    room.rules = R"({"warnings": {"unknown-type": "off"}})";
    return room.project().add("game.dme", code).check().found();
  };
  const Rows open = {"...", "...", "..."};
  CHECK(with(open, "/turf/deck", "/turf/deck/var/initial_gas_mix = \"TEMP=2.7\"") == "breach");
  CHECK(with(open, "/turf/deck", "/turf/deck/var/initial_gas_mix = \"o2=22;n2=82\"").empty());
  CHECK(with(open, "/turf/deck", "/turf/deck/var/oxygen = 0") == "breach");
  CHECK(with(open, "/obj/altar," + wall, "/obj/altar/density = 1") == "in-wall");
  CHECK(with(open, "/obj/altar," + wall, "/obj/altar/density = 0").empty());
  CHECK(with(open, "/obj/machinery/alarm", "/obj/machinery/alarm/pixel_y = 24") ==
        "mount-without-wall");
  CHECK(with(open, "/obj/machinery/alarm", "/obj/machinery/alarm/pixel_y = 4").empty());
}

TEST_CASE("A cable is followed by its two numbers, or by its layer", "[check]") {
  const auto cable = [](const char* state) {
    return fmt::format(R"(/obj/structure/cable{{icon_state = "{}"}})", state);
  };
  const Rows line = {"...", "---", "..."};
  CHECK(middle(line, bare) == "power-cut");
  CHECK(middle(line, cable("1-2")) == "power-cut");
  CHECK(middle(line, cable("1-4") + "," + cable("2-8")) == "power-cut");
  CHECK(middle(line, cable("0-4") + "," + cable("0-8")).empty());
  CHECK(middle({"...", "--.", "..."}, bare).empty());
  CHECK(middle({"...", "-k.", "..."}, "/obj/machinery/power/smes",
               {{'k', cable("0-8") + ",/obj/machinery/power/smes"}}) == "power-cut");

  CHECK(middle({"...", "+++", "..."}, bare) == "power-cut");
  CHECK(middle({"...", "+++", "..."}, "/obj/structure/cable/layer1") == "power-cut");
  CHECK(middle({"...", "+++", "..."}, "/obj/structure/cable/multilayer").empty());
  Room loop{{"+++++", "+...+", "+...+", "+++++"}, {{3, 1}}, {{"."}}};
  CHECK(loop.warnings().empty());
  loop.map[0] = "++.++";
  CHECK(loop.warnings() == "power-cut");
}

TEST_CASE("A pipe is followed by its dir and its layer", "[check]") {
  const std::string pipe = "/obj/machinery/atmospherics/pipe/";
  const Rows line = {"...", "===", "..."};
  CHECK(middle(line, bare) == "pipe-cut");
  CHECK(middle(line, pipe + "simple/hidden/supply") == "pipe-cut");
  CHECK(middle(line, pipe + "simple/hidden/scrubbers{dir = 4}") == "pipe-cut");
  CHECK(middle(line, pipe + "manifold/hidden/supply{dir = 4}") == "pipe-cut");
  CHECK(middle(line, pipe + "manifold/hidden/supply{dir = 1}").empty());
  CHECK(middle(line, pipe + "simple/visible/universal{dir = 8}").empty());

  const std::string smart = pipe + "smart/manifold4w/";
  const Legend modern = {{'s', smart + "supply/hidden/layer4"},
                         {'d', "/obj/structure/disposalpipe/segment{dir = 4}"}};
  CHECK(middle({"...", "sss", "..."}, smart + "supply/hidden/layer2", modern) == "pipe-cut");
  CHECK(middle({"...", "sss", "..."}, smart + "cyan/hidden/layer4", modern) == "pipe-cut");
  CHECK(middle({"...", "sss", "..."}, smart + "general/visible/layer4", modern).empty());
  CHECK(middle({"...", "ddd", "..."}, "/obj/structure/disposalpipe/segment{dir = 5}", modern) ==
        "pipe-cut");
  CHECK(middle({"...", "ddd", "..."}, "/obj/structure/disposalpipe/junction{dir = 8}", modern)
            .empty());
}

TEST_CASE("Two sites that each leave a way round can cut it together", "[check]") {
  Room room{{"+++++++", "+.....+", "+.....+", "+.....+", "+++++++"},
            {{4, 1}, {4, 5}},
            {{"+"}, {"+"}, {"."}}};
  room.keys += R"(, "submaps_can_repeat": true)";
  const Answer both = room.project().check();
  CHECK(both.found() == "power-cut");
  CHECK_THAT(both.found("message"), has("together with the variant \"3\" at (4,"));
  CHECK_THAT(both.found("command"), has("--pick 1@4,1,1=3 --pick 1@4,5,1=3"));
  CHECK_THAT(both.text, has("play: proved"));
  room.keys = R"("submaps_can_repeat": false)";
  CHECK(room.warnings().empty());

  Room hall{{"#####", ".....", ".....", "#####"}, {{3, 2}, {3, 3}}, {{"."}, {"."}, {"#"}}};
  CHECK(hall.warnings() == "path-cut");
  CHECK_THAT(hall.project().check().found("message"), has("together with"));
  hall.sites = {{3, 2}};
  CHECK(hall.warnings().empty());
}

TEST_CASE("An area keeps exactly one APC", "[check]") {
  const std::string apc = "/obj/machinery/power/apc";
  const auto in_middle = [](const Rows& map, const std::string& atoms, const Legend& more = {}) {
    return middle(map, atoms, more, without_unwired);
  };
  CHECK(in_middle({"...", ".A.", "..."}, bare) == "apc-count");
  CHECK(in_middle({"A..", "...", "..."}, apc) == "apc-count");
  CHECK(in_middle({"A..", ".A.", "..."}, bare).empty());
  CHECK(in_middle({"...", "...", "..."}, apc).empty());
  CHECK(in_middle({"A..", "...", "..."}, apc + ",/area/vault").empty());
  CHECK(Room{{"A.."}, {{1, 1}}, {{".A"}}}.warnings().empty());
  CHECK(in_middle({"A..", "...", "..."},
                  apc + R"({areastring = "/area/vault"},/turf/floor,/area/hall)")
            .empty());
  CHECK(in_middle({"k..", "...", "..."}, apc,
                  {{'k', apc + R"({areastring = "/area/hall"},/turf/floor,/area/vault)"}}) ==
        "apc-count");

  // Two far sites whose changes cancel out in some rolls.
  Room far{{"A....."}, {{1, 1}, {6, 1}}, {{"A"}, {"."}}};
  far.rules = without_unwired;
  far.keys = R"("submaps_can_repeat": false)";
  CHECK(far.warnings().empty());
  Project project = far.project();
  project.add("map.dmm", draw({"a....b"}, {{'a', "/obj/i," + apc}, {'b', "/obj/j"}}));
  project.add("other.dmm", draw({"xa"}, {{'x', "/obj/x"}, {'a', "/obj/x," + apc}}));
  project.config(insertion() + "," +
                 insertion(R"("submaps_dmm": "other.dmm", "marker_insert": "/obj/j")"));
  CHECK(project.check().found() == "apc-count apc-count");

  Room moved{{"+a.."}, {{2, 1}}, {{"..A"}}, {{'a', "/obj/structure/cable," + apc}}};
  CHECK(moved.warnings() == "power-cut unwired");
  moved.variants = {{"++a"}};
  CHECK(moved.warnings().empty());
}

TEST_CASE("Ways that are cut, rooms that are sealed and passages that lead nowhere", "[check]") {
  CHECK(middle({"###", "...", "###"}, wall) == "path-cut");
  CHECK(middle({"###", "...", "###"}, "/obj/structure/table").empty());
  CHECK(middle({"...", "...", "###"}, wall).empty());

  Room room{{"#####", "#...#", "#...#", "#...#", "#...#", "##.##"},
            {{2, 2}},
            {{"...", "###", "...", "..."}}};
  CHECK(room.warnings() == "sealed-room");
  room.variants[0][1] = "#D#";
  CHECK(room.warnings().empty());
  room.variants[0] = {"###", "###", "...", "..."};
  CHECK(room.warnings().empty());

  room.rules = R"({"stations": ["*"], "warnings": {"maintenance-only": "off"}})";
  room.variants[0] = {"#.#", "#.#", "#.#", "..."};
  CHECK(room.warnings() == "dead-end");
  room.variants[0][0] = "#T#";
  CHECK(room.warnings().empty());
  room.variants[0] = {"###", "###", "#.#", "..."};
  CHECK(room.warnings().empty());
}

TEST_CASE("What stands in a wall, hangs on none, opens onto one or comes twice", "[check]") {
  const Rows open = {"...", "...", "..."};
  const std::string door = "/obj/machinery/door/airlock";
  CHECK(middle({"...", ".#.", "..."}, loose("/obj/structure/table")) == "in-wall");
  CHECK(middle({"...", ".#.", "..."}, loose("/obj/structure/sign")).empty());
  CHECK(middle(open, door + "," + wall) == "in-wall");
  CHECK(
      middle({"...", ".w.", "..."}, loose("/obj/item/pen"), {{'w', "/obj/structure/table," + wall}})
          .empty());

  CHECK(middle({"#D#", "...", "..."}, wall) == "door-blocked path-cut");
  CHECK(middle({"DDD", "...", "..."}, wall) == "door-blocked");
  CHECK(middle({"#D#", "...", "..."}, "/obj/structure/grille") == "path-cut");
  CHECK(middle({"###", "#.#", "..."}, door) == "door-blocked");
  CHECK(middle({"...", "#.#", "..."}, door).empty());

  for (const char* mount :
       {"/obj/machinery/light{dir = 1}", "/obj/machinery/firealarm/directional/north",
        "/obj/machinery/alarm{pixel_y = 24}"}) {
    CAPTURE(mount);
    CHECK(middle({"...", "...", "###"}, mount) == "mount-without-wall");
    CHECK(middle({"###", "...", "..."}, mount).empty());
    CHECK(middle({"...", ".#.", ".m."}, bare, {{'m', mount}}) == "mount-without-wall");
  }

  const std::string pane = "/obj/structure/window";
  for (const auto& [first, same, other] : std::vector<std::array<std::string, 3>>{
           {"/obj/structure/table", "/obj/structure/table/wood", "/obj/structure/rack"},
           {door, door + "/glass", "/obj/machinery/door/firedoor"},
           {pane + "{dir = 1}", pane + "{dir = 1}", pane + "{dir = 4}"},
           {"/obj/structure/cable", "/obj/structure/cable", "/obj/structure/cable/layer3"},
           {"/obj/structure/disposalpipe/segment", "/obj/structure/disposalpipe/segment{dir = 1}",
            "/obj/structure/disposalpipe/segment{dir = 4}"}}) {
    CAPTURE(first);
    CHECK(middle({"...", ".f.", "..."}, loose(same), {{'f', first}}) == "duplicate");
    CHECK(middle({"...", ".f.", "..."}, loose(other), {{'f', first}}).empty());
  }
  const std::string light = "/obj/machinery/light{dir = 1}";
  CHECK(middle({".#.", ".f.", ".#."}, loose(light), {{'f', light}}) == "duplicate");
  CHECK(middle({".#.", ".f.", ".#."}, loose("/obj/machinery/light"), {{'f', light}}).empty());
}

TEST_CASE("A floor keeps out of space's area, and a station's cell out of a far one", "[check]") {
  CHECK(middle({"###", "#_#", "#D#"}, "/turf/floor,/area/template_noop") == "area-changed");
  CHECK(middle({"###", "#_#", "#D#"}, "/turf/floor/airless,/area/template_noop").empty());
  Room room{
      {"k..", "...", "..."}, {{2, 2}}, {{"v"}}, {{'v', "/area/armoury"}, {'k', "/area/kitchen"}}};
  CHECK(room.warnings().empty());
  room.rules = R"({"stations": ["*"], "warnings": {"maintenance-only": "off"}})";
  CHECK(room.warnings() == "area-changed");
  room.variants = {{"k"}};
  CHECK(room.warnings().empty());
}

TEST_CASE("The variants of a placeholder are held against each other", "[check]") {
  Room room{{"#####", "-###-", "#####"}, {{2, 2}}, {{"---"}, {"-.-"}}};
  room.keys = "";
  CHECK(room.warnings() == "power-cut");
  room.variants = {{"---"}, {"-#-"}};
  CHECK(room.warnings() == "power-cut path-cut");
  room.variants = {{"-#-"}, {"-#-"}};
  CHECK(room.warnings().empty());
  room.more = {{'a', "/obj/machinery/power/apc,/area/vault"}, {'v', "/area/vault"}};
  room.variants = {{"a#v"}, {"v#v"}};
  room.rules = without_unwired;
  CHECK(room.warnings() == "apc-count");

  Room hut{{"_____", "_..._", "_..._", "_..._", "_____"},
           {{2, 2}},
           {{"#D#", "#.#", "###"}, {"#D#", "#..", "###"}}};
  hut.keys = "";
  CHECK(hut.warnings() == "breach");
  hut.variants[1] = hut.variants[0];
  CHECK(hut.warnings().empty());
}

TEST_CASE("A variant is judged with its own sites filled, and the right one is named", "[check]") {
  Room room{{"___", "#W#", "#.#"}, {{2, 2}}, {{"j"}}, {{'j', "/obj/j"}}};
  const std::string inner = insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")");
  for (const bool is_nested : {false, true}) {
    Project project = room.project();
    project.config(is_nested ? insertion(R"("nested": true)") : insertion() + "," + inner);
    if (is_nested) project.add("pool.jsonc", "[" + inner + "]");
    const Legend legend = {{'w', "/obj/x," + wall},
                           {'f', "/obj/x{weight = 1}"},
                           {'h', "/obj/x{weight = 99999}," + wall}};
    CHECK(project.add("inner.dmm", draw({"ww"}, legend)).check().found().empty());
    const Answer answer = project.add("inner.dmm", draw({"hf"}, legend)).check();
    CHECK(answer.found() + " " + answer.found("file") == "breach inner.dmm");
    CHECK_THAT(project.run(options_of(answer.found("command"))).cell(2, 2), has("/turf/floor"));
  }
}

TEST_CASE("What an operation paints is judged too", "[check]") {
  Project project = Room{{"___", "#W#", "#.#"}, {}, {{"."}}}.project();
  const Answer answer =
      project.config(R"({"type": "Replace", "path": "/obj/effect/spawner/window", "with": null})")
          .check();
  CHECK(answer.found() + " " + answer.found("file") == "breach map.jsonc");
  project = Room{{"###", "...", "###"}, {}, {{"."}}}.project();
  const std::string fill =
      R"({"type": "Fill", "from": [2, 2], "to": [2, 2], "when": "@war", "with": ")";
  CHECK(project.config(fill + wall + "\"}").check().found() == "path-cut");
  CHECK_THAT(project.check().found("command"), has("--set war=1"));
  CHECK(project.config(fill + "/obj/item/pen\"}").check().found().empty());
}

TEST_CASE("A roll that changes too many cells is said to be left out", "[check]") {
  const auto text = [](int height) {
    return Project({{"map.dmm", draw(Rows(401, std::string(1000, '.')))}})
        .config(fmt::format(
            R"({{"type": "Fill", "from": [1, 1], "to": [1000, {}], "with": "/obj/pen"}})", height))
        .check()
        .text;
  };
  CHECK_THAT(text(400), has("play: proved"));
  CHECK_THAT(text(401), has("play: sampled") && has("they change too many cells"));
}

TEST_CASE("One cause at many sites and turns is one finding, with a count", "[check]") {
  Room room{{"........", "........"},
            {{1, 1}, {4, 1}, {7, 1}},
            {{"w.", ".w"}},
            {{'w', "/obj/structure/table," + wall}}};
  room.keys += R"(, "rotate": true)";
  room.rules = R"({"warnings": {"path-cut": false, "sealed-room": false}})";
  const Answer answer = room.project().check();
  CHECK(answer.found() + answer.found("count") + answer.found("help") ==
        "in-wall2docs/check.md#in-wall");
  CHECK_THAT(answer.text, has("and on 1 more cell"));
}

TEST_CASE("A command shows its finding on a map that is not turned", "[check]") {
  Project project = Room{{"___", "#W#", "#.#", "#.#"}, {{2, 3}}, {{"."}}}.project();
  project.config(insertion() + R"(, {"type": "RandomOrientation", "angles": [90]})");
  CHECK_THAT(project.run(options_of(project.check().found("command"))).cell(2, 3), has("/obj/x"));
}

TEST_CASE("A diff of one variant tells what it breaks with another site, and nothing old",
          "[check]") {
  // Two rings of cable. The east one can be cut on both sides of the diff, by sites of its own.
  const auto version = [](const std::string& third) {
    const Legend legend = {{'+', "/obj/structure/cable"},
                           {'i', "/obj/i,/obj/structure/cable"},
                           {'j', "/obj/j,/obj/structure/cable"},
                           {'a', "/obj/x,/obj/structure/cable"},
                           {'b', "/obj/x"},
                           {'c', "/obj/x,/obj/structure/cable,/obj/item/pen"}};
    Project project({{"map.dmm", draw({"+++i+++..+++j+++", "+.....+..+.....+", "+.....+..+.....+",
                                       "+.....+..+.....+", "+++i+++..+++j+++"},
                                      legend)},
                     {"pool.dmm", draw({"aa" + third}, legend)},
                     {"east.dmm", draw({"aab"}, legend)}});
    return project.config(
        insertion(R"("chance": 90)") + "," +
        insertion(R"("chance": 90, "submaps_dmm": "east.dmm", "marker_insert": "/obj/j")"));
  };
  const auto findings = [&](const std::string& before, const std::string& after) {
    const Answer diff(mapgraft_diff(version(before).files(), "map.dmm", version(after).files(),
                                    "map.dmm", R"({"pictures": false})"));
    std::string told;
    for (const Json& change : (diff.report / "changes").items) {
      if ((change / "kind").text == "finding")
        told += fmt::format("{} {} in {};", (change / "status").text, (change / "name").text,
                            (change / "file").text);
    }
    return told;
  };
  REQUIRE(version("a").check().found() == "power-cut");
  CHECK(findings("a", "c").empty());
  CHECK(findings("a", "b") == "new power-cut in pool.dmm;");
  CHECK(findings("b", "c") == "fixed power-cut in pool.dmm;");
}

}  // namespace mapgraft::test
