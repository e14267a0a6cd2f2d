// A roll makes only the turns that are exact, and learns which those are from the game.
#include "support/game.hpp"

namespace mapgraft::test {
namespace {

constexpr const char* game_of_turns = R"(
/obj/i
/obj/j
/obj/x
/obj/port/dir = EAST
/obj/banner/icon = 'wide.dmi'
/turf/floor
/turf/template_noop
/area/hall
/area/template_noop
/obj/turret/var/aim
/obj/turret/wall/aim = NORTH
/obj/press/var/chute = 0
/obj/press/proc/drop()
	return get_step(src, chute)
/obj/gate/var/open_ways = 0
/obj/gate/proc/can_pass()
	if(open_ways & NORTH)
		return 1
/obj/belt/var/spout = WEST
/obj/lathe/var/drop_direction = 0
/obj/valve/var/flow_dir = 1
/obj/stool/var/possible_dirs = 4
/obj/item/bomb/var/aim_dir = NORTH
/obj/structure/bed/var/left_headrest_dirs = NORTHEAST
/obj/structure/disposalpipe/var/initialize_dirs = (1 << 2)
/obj/machinery/atmospherics/binary/circulator/var/side = WEST
/obj/dial/var/level = 4
/obj/structure/window/var/fulltile = 0
/obj/structure/window/shuttle
/obj/structure/window/plastitanium
/obj/structure/window/thick/fulltile = 1
/obj/machinery/atmospherics/var/flipped = 0
/obj/machinery/atmospherics/components/trinary/filter/flipped/flipped = 1
/obj/machinery/atmospherics/trinary/filter
)";

Project game_of(const std::string& map) {
  return Project(
      {{"game.dme", game_of_turns}, {"wide.dmi", icon_with({""}, 1, 64, 32)}, {"map.dmm", map}});
}

Project with_types_file(Project project) {
  return project.add("mapgraft.types.json", Game(project).types_file().text);
}

// One site, whose only variant has these atoms.
Project one_site(const std::string& atoms, const std::string& keys) {
  return game_of(draw({"i"}, {{'i', "/obj/i"}}))
      .add("pool.dmm", draw({"x"}, {{'x', loose("/obj/x," + atoms)}}))
      .config(insertion(keys));
}

// It must be the same from the code as from the types file.
std::string placed(const std::string& atom, const std::string& how) {
  const Project project =
      game_of(draw({"."}))
          .add("one.dmm", draw({"a"}, {{'a', loose(atom)}}))
          .config(
              R"({"type": "Place", "submaps_dmm": "one.dmm", "at": [1, 1], "rotate": true, "mirror": true})");
  const std::string pick = R"("pick": {"1": "one+)" + how + "\"}";
  const Answer answer = project.run(pick);
  CHECK(with_types_file(project).run(pick).text == answer.text);
  if (!answer.ok) return answer.error;
  return replaced(answer.cell(1, 1), ",/turf/floor,/area/hall", "");
}

// The angles of the first choice of many rolls, each of which must succeed and replay.
std::string angles_of(const Project& project, int choice = 0) {
  std::set<std::string> angles;
  for (int seed = 0; seed < 30; ++seed) {
    const Answer answer = project.roll(seed);
    REQUIRE(answer.error.empty());
    REQUIRE(project.run(R"("replay": )" + answer.report_text).text == answer.text);
    angles.insert((answer.report / "choices" / choice / "angle").text);
  }
  return joined(angles, " ");
}

}  // namespace

TEST_CASE("The code tells which vars hold a direction", "[codebase]") {
  CHECK(placed("/obj/turret{aim = 8}", "90") == "/obj/turret{aim = 1; dir = 8}");
  CHECK(placed("/obj/turret/wall", "90") == "/obj/turret/wall{aim = 4; dir = 8}");
  CHECK(placed("/obj/press{chute = 4}", "90") == "/obj/press{chute = 2; dir = 8}");
  CHECK(placed("/obj/press", "90") == "/obj/press{dir = 8}");
  CHECK(placed("/obj/gate{open_ways = 3}", "90") == "/obj/gate{dir = 8; open_ways = 12}");
  CHECK(placed("/obj/belt", "mirror") == "/obj/belt{spout = 4}");
  CHECK(placed("/obj/lathe{drop_direction = 4}", "180") ==
        "/obj/lathe{dir = 1; drop_direction = 8}");
  CHECK(placed("/obj/machinery/duct{connects = 12}", "90") ==
        "/obj/machinery/duct{connects = 3; dir = 8}");
  CHECK(placed("/obj/valve{flow_dir = 1}", "90") == "/obj/valve{dir = 8; flow_dir = 1}");
  CHECK(placed("/obj/dial{level = 8}", "90") == "/obj/dial{dir = 8; level = 8}");
}

TEST_CASE("A var that only looks like a direction on the map is not turned", "[codebase]") {
  for (const std::string type :
       {"/obj/stool", "/obj/item/bomb", "/obj/structure/bed", "/obj/structure/disposalpipe"})
    CHECK(placed(type, "90") == type + "{dir = 8}");
  CHECK_THAT(placed("/obj/stool{possible_dirs = 8}", "90"),
             has("possible_dirs that may be a direction"));
  CHECK_THAT(placed("/obj/dial{rotation_angle = 45}", "90"), has("may be an angle"));
  CHECK_THAT(placed("/obj/machinery/atmospherics/binary/circulator", "90"),
             has("side that cannot turn"));
}

TEST_CASE("A window's vars outrank its name", "[codebase]") {
  const std::string window = "/obj/structure/window";
  CHECK(placed(window + "/shuttle", "90") == window + "/shuttle{dir = 8}");
  CHECK(placed(window + "/plastitanium", "90") == window + "/plastitanium{dir = 8}");
  CHECK(placed(window + "/thick", "90") == window + "/thick");
}

TEST_CASE("A filter is flipped as its own family does it", "[codebase]") {
  const std::string of_tg = "/obj/machinery/atmospherics/components/trinary/filter";
  CHECK(placed(of_tg + "{dir = 1}", "mirror") == of_tg + "/flipped");
  CHECK(placed(of_tg + "/flipped{dir = 4}", "mirror") == of_tg + "{dir = 4}");
  const std::string of_paradise = "/obj/machinery/atmospherics/trinary/filter";
  CHECK(placed(of_paradise + "{dir = 1; flipped = 1}", "mirror") == of_paradise + "{dir = 1}");
  CHECK(placed(of_paradise + "{dir = 4}", "mirror") == of_paradise + "{dir = 8; flipped = 1}");
}

TEST_CASE("A turn that is not exact is drawn again", "[codebase]") {
  Project project = with_types_file(one_site("/obj/banner", R"("rotate": true)"));
  const Project free = one_site("/obj/port", R"("rotate": true)");
  CHECK(angles_of(project) == "0 180");
  int drawn_again = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const Answer answer = project.roll(seed);
    const std::string first = free.roll(seed).chosen("angle");
    if (first == "0" || first == "180") {
      CHECK(answer.chosen("angle") + answer.warnings() == first + "[]");
    } else {
      CHECK_THAT(answer.warnings(), has("/obj/banner has a wide sprite") && has("turn_pairs"));
      ++drawn_again;
    }
  }
  CHECK(drawn_again > 5);
  CHECK(project.check().found() == "run-warning");
  CHECK_THAT(project.check().text, has("/obj/banner has a wide sprite") && has("\"exact\": true"));
  CHECK_THAT(project.run(R"("pick": {"1": "1+90"})").error, has("cannot be turned by 90 exactly"));

  project.config(insertion(R"("rotate": [90, 270])"));
  CHECK_THAT(project.run().error, has("exactly: /obj/banner"));
  CHECK(project.check().found() == "config run-warning");
  project.add("mapgraft.jsonc", R"({"types": {"/obj/banner": {"exact": true}}})");
  CHECK(angles_of(project) == "270 90");
}

TEST_CASE("A turn is judged by all that the roll puts under it", "[codebase]") {
  const std::string inner = insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")");
  const auto with_inner = [](const std::string& keys) {
    return with_types_file(one_site("/obj/j", keys))
        .add("inner.dmm", draw({"x"}, {{'x', loose("/obj/x,/obj/banner")}}));
  };
  const std::string turning = insertion(R"("rotate": true)");
  const std::string whole = R"({"type": "RandomOrientation"})";
  CHECK(angles_of(with_inner("").config(turning + "," + inner)) == "0 180");
  CHECK(angles_of(
            with_inner(R"("rotate": true, "nested": true)").add("pool.jsonc", "[" + inner + "]")) ==
        "0 180");
  CHECK(angles_of(with_inner("").config(whole + "," + insertion() + "," + inner)) == "0 180");
  CHECK(angles_of(with_inner("").config(whole + "," + insertion())) == "0 180 270 90");
}

TEST_CASE("A roll reads the code only when it turns, and a map with no game needs none",
          "[codebase]") {
  Project project = one_site("/obj/port", R"("rotate": true)");
  const std::string quarter_turn = R"("pick": {"1": "1+90"})";
  CHECK_THAT(project.run(quarter_turn).cell(1, 1), has("/obj/port{dir = 2}"));
  CHECK_THAT(project.run(quarter_turn + R"(, "dme": false)").cell(1, 1), has("/obj/port{dir = 8}"));
  project.add("other.dme", "");
  CHECK_THAT(project.run(quarter_turn).error, has("other.dme"));
  CHECK(project.run(R"("pick": {"1": "1+0"})").ok);
}

TEST_CASE("A missing or stale types file is a fault where a roll needs it", "[codebase]") {
  const auto verdict = [](const Project& project) {
    const Answer answer = project.check();
    return answer.found("severity") + " " + answer.found();
  };
  const std::string changed = std::string(game_of_turns) + "/obj/x/dir = WEST";
  Project turning = one_site("/obj/port", R"("rotate": true)");
  CHECK(verdict(turning) == "fault types-stale");
  CHECK(verdict(with_types_file(turning)) == " ");
  CHECK(verdict(turning.add("game.dme", changed)) == "fault types-stale");
  Project still = one_site("/obj/port", "");
  CHECK(verdict(still) == " ");
  CHECK(verdict(with_types_file(still).add("game.dme", changed)) == "warning types-stale");
}

}  // namespace mapgraft::test
