#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

Answer turned_text(const std::string& text, int angle, bool mirror = false) {
  const auto map = owned(mapgraft_map_parse(text.data(), text.size()), mapgraft_map_free);
  return Answer(mapgraft_map_write(
      owned(mapgraft_map_turn(map.get(), angle, mirror), mapgraft_map_free).get()));
}

// One atom, placed by `how`, such as "90+mirror".
std::string turned_atom(const std::string& atom, const std::string& how,
                        const std::string& rules = "{}") {
  Project project({{"map.dmm", draw({"."})},
                   {"one.dmm", draw({"a"}, {{'a', loose(atom)}})},
                   {"mapgraft.jsonc", rules}});
  project.config(
      R"({"type": "Place", "submaps_dmm": "one.dmm", "at": [1, 1], "rotate": true, "mirror": true})");
  const std::string pick = R"("pick": {"1": "one+)" + how + "\"}";
  const auto atom_of = [](const Answer& answer) {
    return replaced(answer.cell(1, 1), ",/turf/floor,/area/hall", "");
  };
  const Answer answer = project.run(pick);
  if (answer.ok) return atom_of(answer);
  // The error gives a rule, which allows the turn as it is.
  const size_t from = answer.error.find("\"types\": {");
  const size_t to = answer.error.find(" would allow");
  REQUIRE(from < to);
  project.add("mapgraft.jsonc", "{" + answer.error.substr(from, to - from) + "}");
  return atom_of(project.run(pick)) + " (if vouched for)";
}

}  // namespace

TEST_CASE("Each turning and flipping rule gives its written-out answer", "[map]") {
  const std::array<std::string, 3> cases[] = {
      {"/obj/a", "90", "/obj/a{dir = 8}"},
      {"/obj/a", "180", "/obj/a{dir = 1}"},
      {"/mob/a{name = \"n\"}", "270", "/mob/a{dir = 4; name = \"n\"}"},
      {"/obj/a{dir = 5}", "90", "/obj/a{dir = 6}"},
      {"/obj/a{dir = EAST}", "90", "/obj/a{dir = SOUTH}"},
      {"/obj/a{dir = 3; pixel_x = X}", "90", "/obj/a{dir = 3; pixel_x = X} (if vouched for)"},
      {"/obj/a{dir = 1; pixel_x = 3; pixel_y = 16777215}", "90",
       "/obj/a{dir = 4; pixel_x = 16777215; pixel_y = -3}"},
      {"/obj/a{dir = 1; pixel_y = 32}", "270", "/obj/a{dir = 8; pixel_x = -32}"},
      {"/obj/a{pixel_x = 0; pixel_y = -1e+006}", "180",
       "/obj/a{dir = 1; pixel_x = 0; pixel_y = 1e+006}"},
      {"/obj/a", "mirror", "/obj/a"},
      {"/obj/a{dir = 4; pixel_x = 3; pixel_y = 5}", "mirror",
       "/obj/a{dir = 8; pixel_x = -3; pixel_y = 5}"},
      {"/obj/a{dir = 5; pixel_x = 3; pixel_y = 5}", "180+mirror",
       "/obj/a{dir = 6; pixel_x = 3; pixel_y = -5}"},
      {"/obj/a{dir = 4}", "90+mirror", "/obj/a{dir = 1}"},
      {"/obj/a/directional/north_east", "90",
       "/obj/a/directional/north_east{dir = 8} (if vouched for)"},
      {"/obj/north/directional/north", "90", "/obj/north/directional/east"},
      {"/obj/a/offset/southwest", "270", "/obj/a/offset/southeast"},
      {"/obj/a/directional/east{pixel_x = 30}", "mirror", "/obj/a/directional/west{pixel_x = -30}"},
      {"/obj/effect/decal/warning_stripes/northeastcorner", "90",
       "/obj/effect/decal/warning_stripes/southeastcorner"},
      {"/obj/machinery/door/window/eastleft", "90", "/obj/machinery/door/window/southleft"},
      {"/obj/machinery/door/window/eastleft", "mirror", "/obj/machinery/door/window/westright"},
      {"/obj/disposalpipe/junction/right/north", "mirror", "/obj/disposalpipe/junction/left/north"},
      {"/obj/structure/disposalpipe/junction{dir = 1}", "mirror",
       "/obj/structure/disposalpipe/junction{dir = 1} (if vouched for)"},
      {"/obj/machinery/atmospherics/trinary/filter", "mirror",
       "/obj/machinery/atmospherics/trinary/filter/flipped"},
      {"/obj/structure/disposalpipe/segment/corner", "mirror",
       "/obj/structure/disposalpipe/segment/corner{dir = 4}"},
      {"/obj/structure/disposalpipe/segment{dir = 4; icon_state = \"pipe-c\"}", "mirror",
       "/obj/structure/disposalpipe/segment{dir = 2; icon_state = \"pipe-c\"}"},
      {"/obj/door/multi_tile", "90", "/obj/door/multi_tile{dir = 8} (if vouched for)"},
      {"/obj/sign/north", "90", "/obj/sign/north{dir = 8} (if vouched for)"},
      {"/obj/beast/western", "90", "/obj/beast/western{dir = 8}"},
      {"/obj/structure/cable{d1 = 1; d2 = 8; icon_state = \"1-8\"}", "90",
       "/obj/structure/cable{d1 = 1; d2 = 4; icon_state = \"1-4\"}"},
      {"/obj/structure/cable/red{icon_state = \"4-11\"}", "mirror",
       "/obj/structure/cable/red{icon_state = \"8-11\"}"},
      {"/obj/structure/cable,/obj/structure/cable{d2 = 2; icon_state = \"0-2\"}", "90",
       "/obj/structure/cable{icon_state = \"0-4\"},/obj/structure/cable{d2 = 8; icon_state = "
       "\"0-8\"}"},
      {"/obj/structure/cable", "90", "/obj/structure/cable"},
      {"/obj/structure/cable{icon_state = \"node\"}", "90",
       "/obj/structure/cable{icon_state = \"node\"}"},
      {"/obj/effect/map_effect/marker/a{dir = 4}", "90",
       "/obj/effect/map_effect/marker/a{dir = 4}"}};
  for (const auto& [atom, how, wanted] : cases) CHECK(turned_atom(atom, how) == wanted);
}

TEST_CASE("The rules file corrects turning", "[map]") {
  const std::string rules =
      R"({"types": {"/obj/a": {"dir": 1}, "/obj/a/fixed": {"turn": "never"}, "/obj/sign": {"turn": "path"}}, "mirror_pairs": [["/obj/l", "/obj/r"]]})";
  CHECK(turned_atom("/obj/a/b", "90", rules) == "/obj/a/b{dir = 4}");
  CHECK(turned_atom("/obj/ab", "90", rules) == "/obj/ab{dir = 8}");
  CHECK(turned_atom("/obj/a/fixed{pixel_x = 1}", "90", rules) == "/obj/a/fixed{pixel_x = 1}");
  CHECK(turned_atom("/obj/sign/north", "90", rules) == "/obj/sign/east");
  CHECK(turned_atom("/obj/r/blue", "mirror", rules) == "/obj/l/blue");
}

TEST_CASE("Cells move clockwise, and a large object keeps to the cells that it covered", "[map]") {
  Project project(
      {{"map.dmm", draw({"a..", "b.."}, {{'a', "/obj/pen,/area/x{dir = 4}"}, {'b', "/obj/wide"}})},
       {"mapgraft.jsonc", R"({"types": {"/obj/wide": {"size": [2, 1]}}})"}});
  project.config(R"({"type": "RandomOrientation"})");
  const Answer turned_once = project.run(R"("pick": {"1": 90})");
  CHECK(turned_once.map().grid.size() == Size{2, 3, 1});
  CHECK(turned_once.cell(2, 3) == "/obj/pen{dir = 8},/turf/floor{dir = 8},/area/x{dir = 4}");
  CHECK_THAT(turned_once.cell(1, 2), has("/obj/wide{dir = 8}"));
  CHECK_THAT(project.run(R"("pick": {"1": 180})").cell(2, 2), has("/obj/wide{dir = 1}"));
  CHECK_THAT(project.run(R"("pick": {"1": 270})").cell(2, 1), has("/obj/wide{dir = 4}"));
  CHECK_THAT(project.add("map.dmm", turned_once.text).run(R"("pick": {"1": 270})").cell(1, 1),
             has("/obj/wide{dir = 2}"));
}

TEST_CASE("Four quarter turns, or two flips, give the first map again", "[map]") {
  Dice dice(2);
  for (int round = 0; round < 100; ++round) {
    const Answer first = rewrite(random_facing_map(below_by(dice)));
    std::string text = first.text;
    for (int turns = 0; turns < 3; ++turns) text = turned_text(text, 90).text;
    CHECK(same_cells(rewrite(text).map(), turned_text(first.text, 270).map()));
    CHECK(same_cells(turned_text(text, 90).map(), first.map()));
    const int angle = 90 * dice.between(0, 3);
    CHECK(same_cells(turned_text(turned_text(first.text, angle, true).text, angle, true).map(),
                     first.map()));
  }
}

TEST_CASE("A turned cable network joins the same cells", "[map]") {
  const auto reaches = [](const Answer& answer, Coord from, Coord to) {
    const std::string dir = std::to_string(to.y > from.y   ? 1
                                           : to.y < from.y ? 2
                                           : to.x > from.x ? 4
                                                           : 8);
    const std::string cell = answer.cell(from.x, from.y);
    return contains(cell, "\"" + dir + "-") || contains(cell, "-" + dir + "\"");
  };
  Legend legend;
  for (const char* state : {"0-1", "0-8", "1-2", "1-4", "1-8", "2-4", "2-8", "4-8"}) {
    legend[static_cast<char>('a' + legend.size())] =
        fmt::format("/obj/structure/cable{{icon_state = \"{}\"}}", state);
  }
  Dice dice(3);
  int ends = 0;
  for (size_t round = 0; round < 40; ++round) {
    std::vector<std::string> rows(4, "aaaaa");
    for (std::string& row : rows) {
      std::generate(row.begin(), row.end(),
                    [&] { return legend.begin()->first + dice.between(0, 7); });
    }
    const Turn turn = Turn::numbered(round);
    const Answer before = rewrite(draw(rows, legend));
    const Answer after = turned_text(before.text, turn.angle(), turn.mirror);
    const Size size{5, 4, 1};
    Box{{}, size}.for_each([&](Coord at) {
      for (const Step way : four_ways) {
        const Coord next = at.moved(way.x, way.y);
        CHECK(reaches(before, at, next) == reaches(after, turn.of(at, size), turn.of(next, size)));
        ends += reaches(before, at, next) ? 1 : 0;
      }
    });
  }
  CHECK(ends > 1000);
}

}  // namespace mapgraft::test
