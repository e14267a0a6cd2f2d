#include "support/game.hpp"

namespace mapgraft::test {
namespace {

constexpr const char* turning_game = R"(
#define FOUR(p, n, e, s, w) ##p/north { n }; ##p/east { e }; ##p/south { s }; ##p/west { w }
/obj/port/dir = EAST
/obj/port/child
/datum/adopted/parent_type = /obj/port
/obj/mount { dir = NORTH; pixel_y = 30 }
/obj/kettle/pixel_y = 6
/obj/tree { icon = 'tall.dmi'; pixel_x = -16 }
/obj/rug/icon = 'square.dmi'
/obj/banner/icon = 'wide.dmi'
/obj/arrow { icon = 'one.dmi'; icon_state = "arrow_north" }
FOUR(/obj/lamp, dir = NORTH; pixel_y = 20, dir = EAST; pixel_x = 20, pixel_y = -20, dir = WEST; pixel_x = -20)
FOUR(/obj/stripe, icon_state = "a", icon_state = "b", icon_state = "c", icon_state = "d")
/obj/dock/var/id
FOUR(/obj/dock, id = 1, id = 2, id = 3, id = 4)
/obj/sign/directional/north/dir = NORTH
/obj/sofa/left/icon_state = "l"
/obj/sofa/right/icon_state = "r"
/obj/arm/left/density = 1
/obj/arm/right
/obj/structure/window/dir = SOUTH
/obj/structure/window/pane/dir = NORTHEAST
/obj/structure/window/full
/obj/structure/disposalpipe/segment/dir = 0
/obj/structure/cable/icon_state = "0-1"
/obj/engine { bound_width = 64; bound_height = 64 }
/obj/hub { bound_x = -32; bound_y = -32; bound_width = 96; bound_height = 96 }
/obj/plank/bound_width = 64
/obj/crate/bounds = "1,-31 to 64,32"
/obj/odd/dir = abs(-4)
/obj/line/vertical/icon = 'one.dmi'
/obj/line/vertical/icon_state = "arrow"
/obj/paint { icon = 'square.dmi'; icon_state = "paint_corner" }
/obj/disposalpipe/elbow/icon_state = "pipe-c"
FOUR(/obj/disposalpipe/elbow, dir = NORTH, dir = EAST, dir = SOUTH, dir = WEST)
/obj/structure/transit_tube/curved/flipped
/obj/machinery/door/var/width = 1, multi_tile
/obj/machinery/door/long { width = 3; dir = EAST }
/obj/machinery/door/double { multi_tile = TRUE; icon = 'square.dmi' }
/obj/machinery/mineral/var/input_dir = NORTH, output_dir = SOUTH
/obj/structure/machinery/atmospherics/omni/var/tag_north = 1, tag_east = 0, tag_south = 0, tag_west = 0
/obj/machinery/conveyor/inverted
/turf/simulated/shuttle/wall/icon_state = "swall12"
)";

Project game_with_types(const std::string& rules = "{}") {
  Project project({{"game.dme", turning_game},
                   {"mapgraft.jsonc", rules},
                   {"tall.dmi", icon_with({""}, 1, 64, 96)},
                   {"square.dmi", icon_with({""}, 4, 64, 64)},
                   {"wide.dmi", icon_with({""}, 1, 64, 32)},
                   {"one.dmi", icon_with({"arrow_north", "arrow"})}});
  return project.add("mapgraft.types.json", Game(project).types_file().text);
}

Answer turned(const Project& project, const std::string& text, Turn turn, const char* options) {
  const auto map = owned(mapgraft_map_parse(text.data(), text.size()), mapgraft_map_free);
  const auto made = owned(mapgraft_map_turn_with(map.get(), turn.angle(), turn.mirror ? 1 : 0,
                                                 project.files(), options),
                          mapgraft_map_free);
  return Answer(made ? mapgraft_map_write(made.get()) : nullptr);
}

constexpr const char* refused = "refused";
constexpr const char* rules_alone = R"({"rules": "mapgraft.jsonc"})";
constexpr const char* with_types = R"({"rules": "mapgraft.jsonc", "types": "mapgraft.types.json"})";
constexpr Turn quarter{1};
constexpr Turn half{2};
constexpr Turn flip{0, true};

// What becomes of an atom in the middle of 7x7 cells: itself, and how far it has moved. Or
// else `refused`, for an error that names its type.
std::string fate_of(const Project& project, const std::string& atom, Turn turn,
                    const char* options = with_types) {
  const std::string blank(7, ' ');
  const Answer answer =
      turned(project,
             draw({blank, blank, blank, "   a   ", blank, blank, blank},
                  {{'a', atom + (atom.starts_with("/turf") ? "" : ",/turf/template_noop") +
                             ",/area/template_noop"}}),
             turn, options);
  if (!answer.ok) {
    return contains(answer.error, "exactly: " + atom.substr(0, atom.find('{')) + " ")
               ? refused
               : answer.error;
  }
  std::string fate;
  Box{{}, {7, 7, 1}}.for_each([&](Coord at) {
    const std::string cell = answer.cell(at.x, at.y);
    if (cell.starts_with("/turf/template_noop")) return;
    fate += cell.substr(0, std::min(cell.find(",/turf"), cell.find(",/area")));
    if (at != Coord{4, 4, 1}) fate += fmt::format(" moved {},{}", at.x - 4, at.y - 4);
  });
  return fate + (answer.warnings() == "[]" ? "" : answer.warnings());
}

struct Case {
  std::string atom;
  Turn turn;
  std::string wanted;
};

}  // namespace

TEST_CASE("With a types file, a turned atom is right or the turn is refused", "[codebase]") {
  const Project project = game_with_types();
  const Case cases[] = {
      {"/obj/port/child", quarter, "/obj/port/child{dir = 2}"},
      {"/datum/adopted", flip, "/datum/adopted{dir = 8}"},
      {"/obj/port{dir = 1}", quarter, "/obj/port"},
      {"/obj/port{dir = 0}", quarter, refused},
      {"/obj/structure/disposalpipe/segment", quarter,
       "/obj/structure/disposalpipe/segment{dir = 8}"},
      {"/obj/mount", quarter, "/obj/mount{dir = 4; pixel_x = 30; pixel_y = 0}"},
      {"/obj/mount{pixel_x = 4}", flip, "/obj/mount{pixel_x = -4}"},
      {"/obj/kettle", quarter, "/obj/kettle{dir = 8}"},
      {"/obj/tree", quarter, "/obj/tree{dir = 8}"},
      {"/obj/tree{pixel_y = 5}", quarter, "/obj/tree{dir = 8; pixel_x = -11}"},
      {"/obj/rug", quarter, "/obj/rug{dir = 8}"},
      {"/obj/rug{pixel_x = -16; pixel_y = -16}", quarter,
       "/obj/rug{dir = 8; pixel_x = -16; pixel_y = -16}"},
      {"/obj/banner", quarter, refused},
      {"/obj/banner", half, "/obj/banner{dir = 1}"},
      {"/obj/arrow", half, refused},
      {"/obj/lamp/north{pixel_x = 3}", quarter, "/obj/lamp/east{pixel_y = -3}"},
      {"/obj/stripe/west", quarter, "/obj/stripe/north"},
      {"/obj/dock/north", quarter, refused},
      {"/obj/sign/directional/north", quarter, "/obj/sign/directional/north{dir = 4}"},
      {"/obj/sofa/left{dir = 4}", flip, "/obj/sofa/right{dir = 8}"},
      {"/obj/arm/left", flip, refused},
      {"/obj/structure/window", quarter, "/obj/structure/window{dir = 8}"},
      {"/obj/structure/window/pane", quarter, "/obj/structure/window/pane"},
      {"/obj/structure/window/full", quarter, "/obj/structure/window/full"},
      {"/obj/structure/cable", quarter, "/obj/structure/cable{icon_state = \"0-4\"}"},
      {"/obj/engine", quarter, "/obj/engine{dir = 8} moved 0,-1"},
      {"/obj/engine", half, "/obj/engine{dir = 1} moved -1,-1"},
      {"/obj/hub", quarter, "/obj/hub{dir = 8}"},
      {"/obj/plank", quarter, refused},
      {"/obj/crate", flip, "/obj/crate moved -1,0"},
      {"/obj/kettle{bounds = \"64\"}", flip, "/obj/kettle{bounds = \"64\"} moved -1,0"},
      {"/obj/odd", quarter, refused},
      {"/obj/port{dir = NORTH|EAST}", quarter, refused},
      {"/obj/port{pixel_x = X}", half, refused},
      {"/obj/port{pixel_z = 24; step_x = 2}", quarter,
       "/obj/port{dir = 2; pixel_w = 24; step_y = -2}"},
      {"/obj/line/vertical", quarter, refused},
      {"/obj/line/vertical", flip, "/obj/line/vertical"},
      {"/obj/paint", flip, refused},
      {"/obj/disposalpipe/elbow/north", flip, "/obj/disposalpipe/elbow/west"},
      {"/obj/structure/transit_tube/curved{dir = 4}", flip,
       "/obj/structure/transit_tube/curved/flipped{dir = 8}"},
      {"/obj/plank", flip, "/obj/plank moved -1,0"},
      {"/obj/machinery/door/long", quarter, "/obj/machinery/door/long{dir = 2} moved 0,-2"},
      {"/obj/machinery/door/double", quarter, "/obj/machinery/door/double{dir = 8} moved 0,-1"},
      {"/obj/machinery/door/double{dir = 4}", quarter, "/obj/machinery/door/double"},
      {"/obj/machinery/mineral{output_dir = 4}", quarter,
       "/obj/machinery/mineral{dir = 8; input_dir = 4}"},
      {"/obj/structure/machinery/atmospherics/omni{tag_east = 2}", half,
       "/obj/structure/machinery/atmospherics/omni{dir = 1; tag_north = 0; tag_south = 1; tag_west "
       "= 2}"},
      {"/obj/machinery/conveyor{dir = 5}", flip, "/obj/machinery/conveyor/inverted{dir = 6}"},
      {"/obj/machinery/conveyor{dir = 4}", flip, "/obj/machinery/conveyor{dir = 8}"},
      {"/turf/simulated/shuttle/wall", quarter,
       "/turf/simulated/shuttle/wall{icon_state = \"swall3\"}"}};
  for (const auto& [atom, turn, wanted] : cases) CHECK(fate_of(project, atom, turn) == wanted);
}

TEST_CASE("The built-in rules turn what they know with no types file", "[codebase]") {
  const Project project({{"mapgraft.jsonc", "{}"}});
  const std::string door = "/obj/machinery/door/poddoor/multi_tile/two_tile_";
  const Case cases[] = {
      {"/obj/structure/cable{d1 = 11; d2 = 4; icon_state = \"11-4\"}", quarter,
       "/obj/structure/cable{d1 = 11; d2 = 2; icon_state = \"11-2\"}"},
      {"/obj/structure/cable{d1 = 16; d2 = 0; icon_state = \"16-0\"}", quarter,
       "/obj/structure/cable{d1 = 16; d2 = 0; icon_state = \"16-0\"}"},
      {"/obj/cable{icon_state = \"32-4\"}", quarter, "/obj/cable{icon_state = \"32-2\"}"},
      {"/turf/simulated/shuttle/wall{icon_state = \"swall_s6\"}", quarter,
       "/turf/simulated/shuttle/wall{icon_state = \"swall_s10\"}"},
      {"/turf/simulated/shuttle/wall{icon_state = \"swallc1\"}", flip,
       "/turf/simulated/shuttle/wall{icon_state = \"swallc2\"}"},
      {"/obj/tube{icon_state = \"N-SE\"}", flip, refused},
      {"/obj/tube{icon_state = \"E-W-Pass\"}", flip, refused},
      {"/obj/disposalpipe/segment/bent/east", flip, "/obj/disposalpipe/segment/bent/south"},
      {"/obj/docking_port{dwidth = 1}", flip, refused},
      {"/obj/gps{icon_state = \"gps-e\"}", flip, "/obj/gps{icon_state = \"gps-e\"}"},
      {"/obj/structure/window/reinforced/fulltile", quarter,
       "/obj/structure/window/reinforced/fulltile"},
      {"/obj/structure/shuttle/engine/large", quarter,
       "/obj/structure/shuttle/engine/large{dir = 8} moved 0,-1"},
      {"/obj/machinery/gravity_generator/main", quarter,
       "/obj/machinery/gravity_generator/main moved 1,-1"},
      {"/obj/structure/machinery/gravity_generator/main", half,
       "/obj/structure/machinery/gravity_generator/main moved 0,-2"},
      {door + "hor", quarter, door + "ver{dir = 2} moved 0,-1"},
      {door + "hor", half, door + "hor{dir = 8} moved -1,0"},
      {"/obj/machinery/door/airlock{unres_sides = 3}", quarter,
       "/obj/machinery/door/airlock{dir = 8; unres_sides = 12}"},
      {"/obj/machinery/conveyor{dir = 5}", flip, refused},
      {"/obj/machinery/conveyor/northeast", flip, "/obj/machinery/conveyor/northwest/ccw"},
      {"/obj/structure/machinery/atmospherics/trinary/mixer", flip,
       "/obj/structure/machinery/atmospherics/trinary/mixer/flipped"},
      {"/obj/a{base_pixel_x = 3; pixel_x = 3}", half,
       "/obj/a{base_pixel_x = -3; dir = 1; pixel_x = -3}"}};
  for (const auto& [atom, turn, wanted] : cases)
    CHECK(fate_of(project, atom, turn, rules_alone) == wanted);
}

TEST_CASE("The user's rules come after the codebase, along its parents", "[codebase]") {
  const Project project = game_with_types(R"({
    "types": {"/obj/port": {"dir": 1}, "/obj/banner": {"turn": "dir"}, "/obj/dock": {"turn": "path"},
              "/obj/plank": {"size": [2, 1]}, "/obj/machinery/pump": {"turn": "never", "size": [3, 1], "anchor": [3, 1]},
              "/obj/belt": {"turn": "bend"},
              "/obj/kettle": {"states": ["k*x", {"north": "up", "south": "up", "east": "flat", "west": "flat"}, {"northeast": "lone"}],
                              "dir_vars": ["spout"], "side_vars": ["*_seal"]}},
    "mirror_pairs": [["/obj/belt/a", "/obj/belt/b"]], "turn_pairs": [["/obj/across", "/obj/along"]]})");
  const Case cases[] = {
      {"/datum/adopted", quarter, "/datum/adopted{dir = 4}"},
      {"/obj/banner", quarter, "/obj/banner{dir = 8}"},
      {"/obj/dock/north", quarter, "/obj/dock/east"},
      {"/obj/plank", quarter, "/obj/plank{dir = 8} moved 0,-1"},
      {"/obj/structure/machinery/pump", half, "/obj/structure/machinery/pump moved 2,0"},
      {"/obj/belt/a{dir = 9}", flip, "/obj/belt/b{dir = 10}"},
      {"/obj/across/red", quarter, "/obj/along/red{dir = 8}"},
      {"/obj/across", half, "/obj/across{dir = 1}"},
      {"/obj/kettle{icon_state = \"k21x\"}", quarter, "/obj/kettle{icon_state = \"k38x\"}"},
      {"/obj/kettle{icon_state = \"up\"}", quarter, "/obj/kettle{icon_state = \"flat\"}"},
      {"/obj/kettle{icon_state = \"lone\"}", flip, refused},
      {"/obj/kettle{east_seal = \"a\"; spout = EAST}", flip,
       "/obj/kettle{spout = WEST; west_seal = \"a\"}"},
      {"/obj/kettle{spout = \"left\"}", flip, refused}};
  for (const auto& [atom, turn, wanted] : cases) CHECK(fate_of(project, atom, turn) == wanted);
}

TEST_CASE("An object that would have to leave the map stands in the way of the turn",
          "[codebase]") {
  CHECK_THAT(turned(game_with_types(), draw({"a"}, {{'a', "/obj/engine"}}), half, with_types).error,
             has("/obj/engine reaches past the edge"));
}

TEST_CASE("With types, four quarter turns or two flips give the first map, and turns add up",
          "[codebase]") {
  const Project project = game_with_types();
  const std::vector<std::string> atoms = {
      "/obj/port",
      "/obj/port{dir = 10}",
      "/obj/mount",
      "/obj/mount{pixel_x = 7}",
      "/obj/kettle{pixel_x = 2}",
      "/obj/tree{pixel_y = 5}",
      "/obj/rug{pixel_x = -32}",
      "/obj/lamp/west{pixel_y = 3}",
      "/obj/stripe/east{dir = 1}",
      "/obj/sofa/right",
      "/obj/engine",
      "/obj/machinery/door/long",
      "/obj/machinery/door/double{dir = 8}",
      "/obj/machinery/mineral{input_dir = 8}",
      "/obj/structure/machinery/atmospherics/omni{tag_west = 3}",
      "/obj/machinery/conveyor{dir = 9}",
      "/obj/structure/cable",
      "/obj/structure/window/pane",
      "/obj/machinery/gravity_generator/main",
      "/turf/simulated/shuttle/wall"};
  for (const std::string& atom : atoms) {
    const std::string first =
        rewrite(draw({".....", ".....", ".a...", "....."}, {{'a', atom}})).text;
    for (size_t number = 1; number < Turn::count; ++number) {
      const Turn turn = Turn::numbered(number);
      const std::string once = turned(project, first, turn, with_types).text;
      CAPTURE(atom, number, once);
      CHECK(same_cells(turned(project, once, turn.inverse(), with_types).map(),
                       rewrite(first).map()));
      CHECK(same_cells(turned(project, once, quarter, with_types).map(),
                       turned(project, first, turn.then(quarter), with_types).map()));
    }
  }
}

TEST_CASE("A run reads the types file only if it can turn, and then not the codebase",
          "[codebase]") {
  Project project = game_with_types();
  project.add("map.dmm", draw({"a"}, {{'a', "/obj/port"}})).add("game.dme", "#define A A\nA");
  const Answer answer = project.config(R"({"type": "RandomOrientation", "angles": [90]})").run();
  CHECK_THAT(answer.cell(1, 1), has("/obj/port{dir = 2}"));
  CHECK_THAT(dump(answer.report / "files"), has("mapgraft.types.json") && !has("game.dme"));

  project.add("other.json", R"({"format": 1, "types": {"/obj/port": {"dir": 8}}})");
  const Answer named = project.run(R"("types": "other.json", "log": true)");
  CHECK_THAT(named.cell(1, 1), has("/obj/port{dir = 1}"));
  CHECK(project.run("\"replay\": " + named.report_text).text == named.text);
  CHECK(project.run("\"replay\": " + dump(named.report / "log")).text == named.text);

  for (const std::string& saved : as_editors_save(project.texts["mapgraft.types.json"])) {
    CHECK(project.add("mapgraft.types.json", saved).run().text == answer.text);
  }
  CHECK_THAT(project.add("mapgraft.types.json", R"({"format": 3})").run().error,
             has("from a later mapgraft"));
  CHECK_THAT(project
                 .add("mapgraft.types.json",
                      R"({"format": 1, "types": {"/a": {"vars": {"b": "1; c = 2"}}}})")
                 .run()
                 .error,
             has("mapgraft.types.json:1:") && has("mapgraft types --write"));
  CHECK(project.config(R"({"type": "RandomOrientation", "angles": [0]})").run().ok);
  CHECK(project.config(R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/a"})")
            .run(R"("types": "gone")")
            .ok);
}

TEST_CASE("A variant's own rotate and mirror replace the operation's", "[codebase]") {
  Project project({{"map.dmm", draw({"iiiiiiii"}, {{'i', "/obj/i"}})},
                   {"pool.dmm", pool_of({"name = \"a\"", "name = \"b\""})}});
  const auto turns_of = [&](const std::string& keys) {
    std::map<std::string, std::set<std::string>> seen;
    project.config(insertion(keys));
    for (int seed = 0; seed < 20; ++seed) {
      const Answer answer = project.roll(seed);
      for (const Json& choice : (answer.report / "choices").items) {
        seen[(choice / "variant").text].insert((choice / "angle").text +
                                               ((choice / "mirror").text == "true" ? "m" : ""));
      }
    }
    return joined(seen["a"], " ") + " | " + joined(seen["b"], " ");
  };
  CHECK(turns_of(R"("rotate": true, "variants": {"b": {"rotate": false}})") == "0 180 270 90 | 0");
  CHECK_THAT(project.run(R"("pick": {"1": "b+90"})").error, has("may not be turned by 90"));
  CHECK(turns_of(R"("variants": {"a": {"rotate": [90]}, "b": {"mirror": "x"}})") == "90 | 0 0m");
  CHECK(turns_of(R"("rotate": [180], "mirror": "x", "variants": {"b": {"mirror": false}})") ==
        "180 180m | 180");
}

}  // namespace mapgraft::test
