#include "map/atom.hpp"
#include "support/room_games.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

Answer roll_rooms(const Project& game, int seed = 1, const char* map = room_map) {
  return game.run(fmt::format(R"("modules": true, "seed": {})", seed), map);
}

// The objects of the map's first row, without their "/obj/" and their vars.
std::string objects_in(const Answer& roll) {
  if (!roll.ok) return roll.error;
  std::vector<std::string> cells;
  for (int x = 1; x <= roll.map().grid.size().x; ++x) {
    std::vector<std::string_view> names;
    for_each_atom(roll.map().tile_at({x, 1, 1}), [&](const Atom& atom) {
      if (atom.layer() == Layer::object)
        names.push_back(atom.path.substr(atom.path.rfind('/') + 1));
    });
    cells.push_back(joined(names, ","));
  }
  return joined(cells, "|");
}

// Each variant's chance, as "site:variant=chance". They must be exact.
std::string chances_in(const Project& game, const std::string& options = "{}") {
  const Answer odds(mapgraft_odds(game.files(), room_map, options.c_str()));
  if (!odds.ok || (odds.report / "exact").text != "true") return odds.error + odds.text;
  std::vector<std::string> all;
  for (const Json& it : (odds.report / "variants").items) {
    if ((it / "variant").text != "none" && (it / "chance").text != "0")
      all.push_back(fmt::format("{}:{}={:.4g}", (it / "site" / 0).text, (it / "variant").text,
                                parse_decimal((it / "chance").text).value_or(-1)));
  }
  return joined(all, " ");
}

// These games declare hardly any type, and their rooms are not made for play.
std::string notices_in(const Project& game, const std::string& options = "") {
  const Answer check = game.check(options, room_map);
  std::vector<std::string> all;
  for (const Json& it : (check.report / "findings").items) {
    const std::string& name = (it / "name").text;
    if (contains((it / "severity").text, "fault") || name.starts_with("room-") ||
        name.starts_with("site-") || name.starts_with("landmark") || name == "modules-off")
      all.push_back(fmt::format("{} {}:{}", name, (it / "file").text, (it / "line").text));
  }
  return joined(all, ", ");
}

std::string map_insert(const std::string& tag, const std::string& file,
                       const std::string& keys = "") {
  return fmt::format(R"({{"type": "map_insert", "landmark": "{}", "path": "{}.dmm"{}}})", tag, file,
                     keys);
}

std::string room_type(const std::string& name, const std::string& vars = "") {
  return fmt::format(
      "/datum/map_template/random_room/{0}{{room_id = \"{0}\"; mappath = \"{0}.dmm\"; {1}}}\n",
      name, vars);
}

std::string template_entry(const std::string& name, const std::string& files, int x,
                           const char* map = "m.dmm") {
  return fmt::format(
      "[templates.{}]\nmap_files = [{}]\ndirectory = 't/'\nrequired_map = '{}'\ncoordinates = [{}, "
      "1, 1]\ntrait_name = 'Station'\n",
      name, files, map, x);
}

constexpr const char* sprinkle_node = R"({"type": "map_sprinkle", "path": "few/"})";

}  // namespace

TEST_CASE("A nightmare insert finds its landmark when its turn comes", "[import]") {
  const auto objects = [](const std::string& nodes) {
    Project game = nightmare_game("[" + nodes + "]");
    game.add("maps/m/moves.dmm", draw({"..n"}, {{'n', landmark("new") + "," + landmark("b_c")}}));
    game.add("maps/m/adds.dmm", draw({"  n"}, {{'n', loose(landmark("b_c"))}}));
    return objects_in(roll_rooms(game));
  };
  CHECK(objects(map_insert("a", "one")) == "one|nightmare|");
  CHECK(objects(map_insert("a", "one", R"(, "keep": true)")) == "nightmare,one|nightmare|");
  CHECK(objects(map_insert("a", "wide") + "," + map_insert("b_c", "two")) == "wide|wide|");
  CHECK(objects(map_insert("a", "moves") + "," + map_insert("new", "two")) ==
        "||nightmare,nightmare,two");
  CHECK(objects(map_insert("a", "moves") + "," + map_insert("b_c", "one")) == "||one");
  CHECK(objects(map_insert("a", "adds") + "," + map_insert("b_c", "one")) ==
        "nightmare|one|nightmare");

  Project twice = nightmare_game(map_insert("a", "two"));
  twice.add(room_map,
            draw({"aa"}, {{'a', R"(/obj/effect/landmark/nightmare{dir = 8; insert_tag = "a"})"}}));
  CHECK(objects_in(roll_rooms(twice)) == "nightmare,two|nightmare");
  CHECK(notices_in(twice) == "site-unserved maps/m/m.dmm:3");
}

TEST_CASE("Nightmare's nodes have the odds that the game's loader gives them", "[import]") {
  const auto chances = [](const std::string& nodes, const std::string& scenario = "[]") {
    return chances_in(nightmare_game(nodes)
                          .add("maps/Nightmare/m/scenario.json", scenario)
                          .add("maps/Nightmare/m/more.json", map_insert("a", "one"))
                          .add("maps/Nightmare/scenario.json",
                               R"({"type": "def", "chance": 0.2, "values": {"x": 1}})"),
                      R"({"values": {"gamemode": "hunt"}})");
  };
  CHECK(chances(R"({"type": "map_variations", "landmark": "a", "path": "set/", "chance": 0.5})") ==
        "1:blue=0.125 1:red=0.375");
  CHECK(chances(map_insert("a", "one", R"(, "chance": 0.125)")) == "1:one=0.125");
  CHECK(chances(R"({"type": "include", "file": "more.json", "chance": 0})") == "1:one=1");
  CHECK(chances(R"({"type": "branch", "chance": 0.5, "nodes": [)" +
                map_insert("a", "one", R"(, "chance": 0.5)") + "]}") == "1:one=0.25");
  // A choice that is drawn faces its own chance, and one that cannot load still takes its share.
  CHECK(chances(R"({"type": "pick", "amount": 2, "choices": [)" +
                map_insert("a", "one", R"(, "weight": 2, "chance": 0.6)") + "," +
                map_insert("b_c", "two") + "," + map_insert("a", "gone") + "]}") ==
        "1:one=0.5 2:two=0.5833");
  // A weight with a fraction does not push the large ones beside it over the limit.
  CHECK(chances(R"({"type": "pick", "choices": [)" + map_insert("a", "one", R"(, "weight": 2e8)") +
                "," + map_insert("b_c", "two", R"(, "weight": 6e8)") + "," +
                map_insert("a", "gone", R"(, "weight": 0.5)") + "]}") == "1:one=0.25 2:two=0.75");
  const std::string scenario = R"([{"type": "def", "values": {"the-way": "east"}},
    {"type": "def", "chance": 0.25, "values": {"the-way": "it's west", "x": true}}])";
  const auto when = [&](const std::string& tests) {
    return chances(map_insert("a", "one", R"(, "when": )" + tests), scenario);
  };
  CHECK(when(R"({"the-way": "it's west"})") == "1:one=0.25");
  CHECK(when(R"({"!the-way": "it's west"})") == "1:one=0.75");
  CHECK(when(R"({"x": null})") == "1:one=0.75");
  CHECK(when(R"({"x": 1, "$x": true})") == "1:one=0.05");
  CHECK(when(R"({"$gamemode": "hunt"})") == "1:one=1");
}

TEST_CASE("A sprinkle's tag is what this game's loader makes of its name", "[import]") {
  const auto game_with = [](const std::string& pattern) {
    return nightmare_game(sprinkle_node)
        .add("code/modules/nightmare/nmnodes/mapload.dm",
             R"(new(@"^([0-9]+)([\.\+]))" + pattern + R"(\.dmm$", "i"))")
        .add("maps/m/few/10+a.dmm", room_with("/obj/x"))
        .add("maps/m/few/20+a_more.dmm", room_with("/obj/x"))
        .add("maps/m/few/30.b_c.dmm", room_with("/obj/x"))
        .add("maps/m/few/_40.a.dmm", "");
  };
  CHECK(chances_in(game_with("")) == "1:a=0.1 1:a_more=0.2 2:b_c=0.3");
  CHECK(chances_in(game_with("(([^_]+)(.*))?")) == "1:a=0.1 2:b_c=0.3");
  CHECK(chances_in(game_with("([^_]+)(_.*)?")) == "1:a=0.1 1:a_more=0.2");
  const Project game = game_with("(([^_]+)(_.*))?");
  CHECK(chances_in(game) == "2:b_c=0.3");
  CHECK(notices_in(game) ==
        "room-never-loads maps/m/few/10+a.dmm:1, landmark-missing maps/m/few/20+a_more.dmm:1");
}

TEST_CASE("The nightmare of 2021 has its own paths and weights, and looks up landmarks first",
          "[import]") {
  Project game = nightmare_game(fmt::format(
      R"([{{"type": "pick", "weights": [3, 1, 0], "choices": [{}, {}, {}]}}, {{"type": "include", "file": "m/more.json", "chance": 0.5}}])",
      map_insert("a", "m/wide"), map_insert("a", "m/one"), map_insert("a", "m/two")));
  game.add(
          "maps/m.json",
          R"({"map_path": "m", "map_file": "m.dmm", "nightmare": {"mapgen": "maps/Nightmare/m/nightmare.json"}})")
      .add("maps/Nightmare/m/more.json", map_insert("b_c", "m/two"));
  CHECK(chances_in(game) == "1:wide=0.75 2:two=0.5 1:one=0.25");
}

TEST_CASE("What nightmare passes over is a finding, and the rest still loads", "[import]") {
  Project game = nightmare_game(fmt::format(
      "[\n{},\n{},\n{},\n{},\n{},\n{}]", map_insert("a", "gone"), map_insert("z", "one"),
      sprinkle_node, R"({"type": "map_variations", "landmark": "a", "path": "set"})",
      R"({"type": "map_inset"})", map_insert("a", "ONE")));
  const std::string place = " maps/Nightmare/m/nightmare.json:";
  CHECK(notices_in(game) ==
        fmt::format("room-file-missing{0}2, landmark-missing{0}3, room-file-missing{0}4, "
                    "room-never-loads{0}5, modules-off{0}6",
                    place));
  CHECK(objects_in(roll_rooms(game)) == "one|nightmare|");
  CHECK_THAT(roll_rooms(game).warnings(), has("maps/m/gone.dmm does not exist"));
  CHECK(notices_in(nightmare_game("[\n{]")) == "syntax" + place + "2");
  CHECK_THAT(roll_rooms(nightmare_game(R"({"type": "include", "file": "nightmare.json"})")).error,
             has("include each other"));

  // This game's components keep only the last test of a `when`.
  game = nightmare_game(map_insert("a", "one", R"(, "when": {"x": 1, "y": null})"));
  CHECK(chances_in(game).empty());
  game.add("game.dme", "/datum/component/var/dupe_mode = 0\n/datum/component/nmnode_cond\n");
  CHECK(chances_in(game) == "1:one=1");
  CHECK(notices_in(game) == "room-never-loads" + place + "1");
}

TEST_CASE("A random room is drawn by size and stock, and only its spawner is deleted", "[import]") {
  const Project game =
      random_room_game(room_type("one") + room_type("two", "template_width = 2"), {"ss"});
  const Answer roll = roll_rooms(game);
  CHECK(objects_in(roll) == "old,one|old");
  CHECK(roll.cell(1, 1) == "/obj/old,/obj/one,/turf/new,/area/hall");
  CHECK(chances_in(random_room_game(room_type("one", "stock = 2") + room_type("two", "weight = 5"),
                                    {"ss"})) ==
        "1:one=0.6667 1:two=0.3333 2:one=0.6667 2:two=0.3333");
  CHECK(chances_in(
            random_room_game(room_type("one", "weight = 0") + room_type("two", "weight = 0.5"))) ==
        "1:one=0.6667 1:two=0.3333");

  // A list takes its room whatever the stock, and uses that up for the sites after it.
  const std::string one = room_type("one");
  CHECK(objects_in(roll_rooms(random_room_game(one, {"lsl"}))) == "one|old|one");
  CHECK(objects_in(roll_rooms(random_room_game(one, {"sls"}))) == "old,one|one|old");
  // The game reads a column from north to south.
  CHECK(objects_in(roll_rooms(random_room_game(one, {"s.", "ss"}))) == "old|old");
}

TEST_CASE("A random room may be centred, and may hold spawners of smaller ones", "[import]") {
  Project game = random_room_game(room_type("one") +
                                  room_type("big", "template_width = 3; centerspawner = TRUE"));
  game.add(room_map, draw({".b."}, {{'b', "/obj/effect/spawner/room/small{room_width = 3}"}}))
      .add("big.dmm", draw({"s.x"}, {{'s', "/obj/effect/spawner/room/small"}, {'x', "/obj/x"}}));
  CHECK(objects_in(roll_rooms(game)) == "one||x");
}

TEST_CASE("Random rooms that overlap load in the order of their sites", "[import]") {
  Project game = random_room_game(room_type("one", "stock = 9") +
                                  room_type("two", "template_width = 2; stock = 9") +
                                  "/obj/effect/spawner/room/wide/room_width = 2\n");
  game.add("two.dmm", draw({"xx"}, {{'x', loose("/obj/two")}}));
  const std::string small = "/obj/effect/spawner/room/small",
                    wide = "/obj/effect/spawner/room/wide";
  game.add(room_map, draw({"wsb.ws"}, {{'s', small}, {'w', wide}, {'b', small + "," + wide}}));
  CHECK(objects_in(roll_rooms(game)) == "two|two,one|one,two|two|two|two,one");
}

TEST_CASE("A nightmare's slips are findings", "[import]") {
  const std::string finding = "room-never-loads maps/Nightmare/m/nightmare.json:1";
  for (const char* keys : {R"("chnace": 0.5)", R"("chance": 80)", R"("chance": "0.8")",
                           R"("weight": "2")", R"("when": "cult")", R"("when": {"stroy": "cult"})"})
    CHECK(notices_in(nightmare_game(map_insert("a", "one", fmt::format(", {}", keys)))) == finding);
  for (const char* keys : {R"("comment": "mine")", R"("when": {"$predator_round": 1})"})
    CHECK(notices_in(nightmare_game(map_insert("a", "one", fmt::format(", {}", keys)))).empty());
  CHECK(notices_in(nightmare_game(R"({"type": "pick", "nodes": []})")) == finding);
  CHECK(notices_in(nightmare_game(R"({"type": "map_variations", "landmark": "a", "path": "set/"})")
                       .add("maps/m/set/pond.dmm", room_with("/obj/pond"))) ==
        "room-never-loads maps/m/set/pond.dmm:1");

  // The game mode is a global name.
  const Project local = nightmare_game(map_insert("a", "one", R"(, "when": {"gamemode": "hunt"})"));
  CHECK(chances_in(local, R"({"values": {"gamemode": "hunt"}})").empty());
  CHECK(notices_in(local) == finding);
}

TEST_CASE("Monkestation's engines are read in both forms, and a fork's own way is not guessed",
          "[import]") {
  for (const char* base :
       {"/datum/map_template/random_engines", "/datum/map_template/random_room/random_engines"}) {
    Project game = random_room_game(fmt::format(
        "/obj/effect/spawner/random_engines{{var/room_width = 1; var/room_height = 1}}\n"
        "/datum/map_template{{var/mappath; var/template_width = 1; var/template_height = 1}}\n"
        "{}/core/mappath = \"two.dmm\"\n",
        base));
    game.add(room_map, room_with("/obj/effect/spawner/random_engines"));
    CHECK(objects_in(roll_rooms(game)) == "two");
  }
  for (const char* var : {"valid_room_keys", "dedicated_rooms"}) {
    const Project game =
        random_room_game(room_type("one") + fmt::format("/obj/effect/spawner/room/var/{}\n", var));
    CHECK(objects_in(roll_rooms(game)) == "small,old");
    CHECK(notices_in(game) == "modules-off maps/m/m.dmm:4");
  }
}

TEST_CASE("A config that lacks some or all of the game's rooms is told so", "[import]") {
  Project game = random_room_game(room_type("one"));
  CHECK(notices_in(Project(game).add("maps/m/m.jsonc", "[]")) == "modules-off maps/m/m.dmm:1");
  REQUIRE(game.import_rooms(room_map).ok);
  CHECK(notices_in(game).empty());
  game.add("rooms.dm", game.texts.at("rooms.dm") + room_type("two"));
  CHECK(notices_in(game) == "modules-off maps/m/m.dmm:1");
}

TEST_CASE("An automapper entry with a slip does not load, and that is a finding", "[import]") {
  for (const auto& [right, wrong] : {std::pair("'Station'", "'station'"),
                                     {"trait_name", "trait"},
                                     {"'m.dmm'", "'M.dmm'"},
                                     {"'m.dmm'", "'m'"},
                                     {"required_map", "require_map"}}) {
    std::string entry = template_entry("a", "'real.dmm'", 1);
    entry.replace(entry.find(right), std::string_view(right).size(), wrong);
    CHECK(objects_in(roll_rooms(automapper_game(entry))) == "old|old|old");
    CHECK(notices_in(automapper_game(entry)) == "room-never-loads list.toml:1");
  }
}

TEST_CASE("What random rooms pass over is a finding", "[import]") {
  const Project missing = random_room_game(room_type("one") + room_type("gone"));
  CHECK(chances_in(missing) == "1:gone=0.5 1:one=0.5");
  CHECK(objects_in(missing.run(R"("modules": true, "pick": {"small": "gone"})", room_map)) ==
        "old");
  CHECK(notices_in(missing) == "room-file-missing rooms.dm:17");
  CHECK(notices_in(random_room_game(room_type("one") + room_type("two", R"(room_id = "one")"))) ==
        "room-never-loads rooms.dm:16");
  CHECK(notices_in(random_room_game(room_type("one"), {"s."}).add("one.dmm", draw({".."}))) ==
        "room-wrong-size one.dmm:1");
  CHECK(notices_in(random_room_game(room_type("one") + room_type("two", "template_width = 2"))) ==
        "room-wrong-size two.dmm:1");
  CHECK(notices_in(random_room_game(room_type("one") + room_type("two", "mappath = null"))) ==
        "room-never-loads rooms.dm:17");
  CHECK(notices_in(random_room_game(
            room_type("one") + R"(/obj/effect/spawner/room/small/rooms = list("one", "on"))")) ==
        "room-never-loads maps/m/m.dmm:4");
  CHECK(notices_in(random_room_game("")) == "room-never-loads maps/m/m.dmm:4");
  CHECK(objects_in(roll_rooms(random_room_game(""))) == "old");
  CHECK(notices_in(missing, R"("dme": false)") == "modules-off maps/m/m.dmm:4");
}

TEST_CASE("An automapper template takes the place of the cells under its real turfs", "[import]") {
  const Project game = automapper_game(
      template_entry("a", "'real.dmm'", 1) + template_entry("b", "'no_area.dmm'", 2) +
      template_entry("c", "'loose.dmm'", 3) + template_entry("d", "'real.dmm'", 3, "M.dmm"));
  const Answer roll = roll_rooms(game);
  CHECK(roll.cell(1, 1) == "/obj/real,/turf/new,/area/new");
  CHECK(roll.cell(2, 1) == "/obj/bare,/turf/new,/area/space");
  CHECK(roll.cell(3, 1) == "/obj/old,/obj/loose,/turf/floor,/area/hall");
  // No template removes another's objects.
  CHECK(objects_in(roll_rooms(automapper_game(template_entry("b", "'real.dmm'", 1) +
                                              template_entry("a", "'loose.dmm'", 1)))) ==
        "loose,real|old|old");
  CHECK(chances_in(automapper_game(template_entry("a", "'real.dmm', 'loose.dmm', 'real.dmm'",
                                                  1))) == "1:loose=0.3333 1:real=0.6667");
}

TEST_CASE("The automapper's built-in map loses whole rectangles, and sets the world's size",
          "[import]") {
  const char* built_in = "_maps/map_files/generic/CentCom.dmm";
  Project game = automapper_game(template_entry("a", "'loose.dmm'", 1, "builtin") +
                                 template_entry("b", "'real.dmm'", 2));
  game.add(built_in, draw({"ooooo"}, {{'o', "/obj/old"}}));
  CHECK(objects_in(roll_rooms(game, 1, built_in)) == "loose|old|old|old|old");
  CHECK(objects_in(roll_rooms(game)) == "real|old|old");
}

TEST_CASE("The automapper stops at a missing file, and that is a finding", "[import]") {
  const Project game =
      automapper_game(template_entry("a", "'real.dmm'", 1) + template_entry("b", "'gone.dmm'", 2) +
                      template_entry("c", "'real.dmm'", 3));
  CHECK(objects_in(roll_rooms(game)) == "real|old|old");
  CHECK(notices_in(game) == "room-file-missing list.toml:7");
  CHECK(notices_in(automapper_game(template_entry("a", "'real.dmm'", 4))) ==
        "modules-off list.toml:1");
}

TEST_CASE("The tools see a game's rooms unless they are switched off, and a run only if asked",
          "[import]") {
  for (Project game : {nightmare_game(map_insert("a", "one")), random_room_game(room_type("one")),
                       automapper_game(template_entry("a", "'real.dmm'", 1))}) {
    CHECK(game.run("", room_map).chosen().empty());
    CHECK_THAT(chances_in(game), has("=1"));
    CHECK(notices_in(game).empty());
    CHECK(chances_in(game, R"({"modules": false})").empty());
    CHECK(notices_in(game, R"("modules": false)") == "modules-off maps/m/m.dmm:1");
    CHECK((game.check("", "maps").report / "checked").items.size() == 1);
    const Answer roll = game.run(R"("modules": true, "log": true)", room_map);
    CHECK(game.run(R"("replay": )" + dump(roll.report / "log"), room_map).text == roll.text);
    // A server's roll has none of these rooms, whatever its options say.
    CHECK(
        game.run(R"("replay": {"format": 1, "seed": 1, "modules": true, "choices": []})", room_map)
            .ok);

    game.add("maps/m/m.jsonc",
             R"([{"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/x"}])");
    CHECK(notices_in(game) == "modules-off maps/m/m.dmm:1");
  }
}

TEST_CASE("An imported config gives each seed the roll that the game's files do", "[import]") {
  for (Project game :
       {nightmare_game(
            R"({"type": "map_variations", "landmark": "a", "path": "set/", "chance": 0.755})"),
        random_room_game(room_type("one") + room_type("two") + room_type("gone"), {"ssls"}),
        automapper_game(template_entry("a", "'real.dmm', 'loose.dmm'", 1))}) {
    std::vector<std::string> rolls(20);
    for (size_t seed = 0; seed < rolls.size(); ++seed)
      rolls[seed] = roll_rooms(game, static_cast<int>(seed)).text;
    CHECK(std::set(rolls.begin(), rolls.end()).size() > 1);
    REQUIRE(game.import_rooms(room_map).error.empty());
    CHECK_THAT(game.read("maps/m/m.jsonc"), has("// The "));
    for (size_t seed = 0; seed < rolls.size(); ++seed) {
      const Answer roll = game.run(fmt::format(R"("seed": {}, "dme": false)", seed), room_map);
      CHECK(roll.text == rolls[seed]);
      CHECK(roll.warnings() == "[]");
    }
    CHECK_FALSE(contains(notices_in(game), "modules-off"));
    CHECK_THAT(game.import_rooms(room_map).error, has("already"));
  }
}

TEST_CASE("An import goes after the operations that a config has, however it was saved",
          "[import]") {
  const std::string config =
      "// mine\n[\n  {\"type\": \"Fill\", \"from\": [3, 1], \"to\": [3, 1], \"with\": \"/obj/x\"} "
      "// last\n]\n";
  for (const std::string& saved : as_editors_save(config)) {
    Project game = nightmare_game(map_insert("a", "one")).add("maps/m/m.jsonc", saved);
    REQUIRE(game.import_rooms(room_map).error.empty());
    CHECK(objects_in(game.run("", room_map)) == "one|nightmare|x");
  }
  Project plain({{"map.dmm", draw({"."})}});
  CHECK_THAT(plain.import_rooms("map.dmm").error, has("nothing to import"));
  CHECK(plain.read("map.jsonc").empty());
}

TEST_CASE("A game's lists of rooms read the same however an editor saves them", "[import]") {
  for (const auto& [game, file] :
       {std::pair(nightmare_game("[\n" + map_insert("a", "one") + "\n]"),
                  "maps/Nightmare/m/nightmare.json"),
        std::pair(nightmare_game(map_insert("a", "one")), "maps/m.json"),
        std::pair(random_room_game(room_type("one")), "rooms.dm"),
        std::pair(random_room_game(room_type("one")), room_map),
        std::pair(automapper_game(template_entry("a", "'real.dmm'", 1)), "game.dme"),
        std::pair(automapper_game(template_entry("a", "'real.dmm'", 1)), "list.toml")}) {
    const std::string clean = objects_in(roll_rooms(game));
    REQUIRE(clean != objects_in(game.run("", room_map)));
    Project other = game;
    for (const std::string& saved : as_editors_save(game.texts.at(file)))
      CHECK(objects_in(roll_rooms(other.add(file, saved))) == clean);
  }
}

}  // namespace mapgraft::test
