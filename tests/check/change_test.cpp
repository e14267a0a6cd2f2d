// The check of a change: edits under sites, and its properties on maps of random tiles.
#include <random>

#include "support/edit.hpp"

namespace mapgraft::test {
namespace {

Legend all_kinds() {
  const std::string machine = "/obj/machinery/", chute = "/obj/structure/disposalpipe/";
  const std::vector<std::string> kinds = {
      machine + "power/smes",
      machine + "power/terminal{dir = 4}",
      machine + "power/rtg,/obj/structure/cable",
      machine + "atmospherics/unary/vent_pump",
      machine + "atmospherics/pipe/heat_exchanging/junction",
      machine + "disposal," + chute + "trunk",
      chute + "segment",
      chute + "junction{dir = 5}",
      chute + "trunk/multiz",
      chute + "sorting/mail{sortType = 1}",
      chute + "segment{dir = 6}," + chute + "segment{dir = 3}",
      machine + R"(button{id = "a"})",
      machine + R"(door/poddoor{id = "a"})",
      machine + R"(camera{c_tag = "a"})",
      machine + "door/airlock/multi_tile{req_access = list(1, 2)},/area/lab",
      machine + "vending",
      machine + "light",
      "/obj/effect/spawner/airlock",
      "/obj/effect/landmark/start",
      "/obj/structure/ladder",
      R"(/obj/ladder{id = "a"})",
      "/obj/structure/window{dir = 1}",
      "/turf/open/openspace",
      "/turf/closed/mineral",
      "/turf/floor,/area/lab"};
  Legend legend;
  char key = 'a';
  for (const std::string& kind : kinds) legend[key++] = kind;
  return legend;
}

Rows random_rows(std::mt19937& dice) {
  constexpr std::string_view keys = "abcdefghijklmnopqrstuvwxy....###__DWA++-|=";
  Rows rows(13, std::string(7, '.'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = keys[dice() % keys.size()];
  }
  rows[6] = "";
  return rows;
}

}  // namespace

TEST_CASE("An edit under a site is hidden by the variants that overwrite it", "[check]") {
  const auto checked = [](const Rows& old_map, const Rows& new_map,
                          const std::vector<Rows>& variants) {
    Room room{old_map,
              {{1, 1}},
              variants,
              {{'p', "/obj/pen{a = 1; b = 2}"}, {'q', "/obj/pen{b = 2; a = 1}"}},
              ""};
    const Project before = room.project();
    room.map = new_map;
    return Answer(mapgraft_check_change(nullptr, before.files(), "map.dmm", room.project().files(),
                                        "map.dmm", nullptr));
  };
  const Answer hidden = checked({"..."}, {".p."}, {{".."}, {"  "}, {".p"}, {".T"}});
  CHECK(hidden.found() == "edit-hidden");
  CHECK_THAT(hidden.text, has(R"(the variants "1", "4" overwrite it in 50% of rolls)"));
  CHECK(checked({".p."}, {"..."}, {{".p"}, {".."}}).found() == "edit-hidden");
  CHECK(checked({"..."}, {".p."}, {{"  "}, {".q"}}).found().empty());
  CHECK(checked({"..."}, {"..p"}, {{".."}}).found().empty());
  CHECK(checked({".p."}, {".q."}, {{".."}}).found().empty());
}

TEST_CASE("Any two maps can be compared, and a map has no finding against itself", "[check]") {
  std::mt19937 dice(24);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
  std::set<std::string> names;
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    Edit edit{random_rows(dice), {}, all_kinds()};
    edit.after = edit.before;
    CHECK(edit.as_change().found().empty());
    const Rows other = random_rows(dice);
    for (size_t row = 0; row < other.size(); ++row) {
      if (dice() % 3 == 0) edit.after[row] = other[row];
    }
    const Answer plain = edit.as_change(), rolled = edit.as_variant();
    REQUIRE((plain.ok && rolled.ok));
    CHECK(dump(plain.report / "faults") + dump(rolled.report / "faults") == "00");
    for (const Json& finding : (rolled.report / "findings").items) {
      names.insert((finding / "name").text);
      CHECK_THAT((finding / "command").text, has("mapgraft run"));
    }
  }
  CHECK(names.size() >= 12);
}

}  // namespace mapgraft::test
