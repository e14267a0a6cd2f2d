// Access, ways, ladders, lights and what hangs on walls, each as a plain change and as a variant.
#include "support/edit.hpp"

namespace mapgraft::test {
namespace {

const std::string plain_door = "/obj/machinery/door/airlock";
const std::string access_helper = ",/obj/effect/mapping_helpers/airlock/access/";
const Legend furniture = {{'l', "/turf/floor,/area/lab"},
                          {'S', plain_door + access_helper + "all/science/general"},
                          {'Y', plain_door + access_helper + "any/science/general"},
                          {'R', plain_door + R"({req_access = list("science")})"},
                          {'C', plain_door + access_helper + "all/cargo/general"},
                          {'V', "/obj/machinery/vending"},
                          {'U', "/obj/machinery/vending{anchored = 0}"},
                          {'p', "/obj/structure/window{dir = 4}"},
                          {'q', "/obj/machinery/door/window{dir = 4}"},
                          {'*', "/obj/machinery/light/floor"},
                          {'@', "/obj/effect/landmark/start/cook"},
                          {'I', "/obj/effect/landmark/start/ai"},
                          {'K', "/turf/simulated/mineral"},
                          {'L', "/obj/structure/ladder"}};

}  // namespace

TEST_CASE("A variant keeps who can get in, and diff only mentions a plain change of it",
          "[check]") {
  const Edit edit{{"#######", "#ll#..#", "#llS..#", "#ll#..#", "#######"}, {}, furniture};
  const auto with_wall = [&](const std::string& cells) {
    Rows rows = edit.before;
    for (size_t i = 0; i < 3; ++i) rows[i + 1][3] = cells[i];
    return edit(rows);
  };
  for (const char* changed : {"#C#", "#D#", "#.#", ".S#", "DS#", "CS#", "C##"}) {
    CAPTURE(changed);
    CHECK(with_wall(changed) == " | access-changed");
  }
  for (const char* same : {"#Y#", "#R#", "S##", "SS#", "WSW"}) {
    CAPTURE(same);
    CHECK(with_wall(same).empty());
  }
  CHECK(Edit{{"#####", "#l..#", "#####"}, {"#####", "#lS.#", "#####"}, furniture}.warnings() ==
        " | access-changed");
  CHECK(
      Edit{{"#####", "#l..#", "#####"}, {"#####", "#lD.#", "#####"}, furniture}.warnings().empty());

  const Project files =
      Project().add("a.dmm", edit.text_of({"lS."})).add("b.dmm", edit.text_of({"lC."}));
  const Answer diff(
      mapgraft_diff(files.files(), "a.dmm", files.files(), "b.dmm", R"({"pictures": false})"));
  CHECK_THAT(diff.text,
             has("### Access") &&
                 has(R"(ask for "cargo/general", where it asked for "science/general")") &&
                 !has("Findings"));
}

TEST_CASE("Fixed machines and panes block a way, and other furniture does not", "[check]") {
  const std::string side(25, '#'), open(12, '.');
  const auto across = [&](const std::string& things) {
    return Edit{{side, open + "." + open, open + "." + open, side},
                {side, open + things[0] + open, open + things[1] + open, side},
                furniture}
        .warnings();
  };
  for (const char* blocked : {"VV", "pp", "Vp", "V#"}) CHECK(across(blocked) == "path-cut");
  for (const char* free : {"V.", "VU", "VT", "pq"}) CHECK(across(free).empty());

  // A row across a room, in a variant that has no entrance.
  Room room{{side, open + "." + open, open + "." + open, side},
            {{1, 1}},
            {{side, open + "V" + open, open + "V" + open, side}},
            furniture};
  room.rules = R"({"max_size": 25})";
  CHECK(room.warnings() == "path-cut");

  const Edit door{{"..#...", "..D...", "..#..."}, {}, furniture};
  CHECK(door({"..#...", "..DV..", "..#..."}) == "door-blocked");
  CHECK(door({"..#V..", "..D...", "..#..."}).empty());
  Edit hatch{{"..#...", "..T...", "..#..."}, {"..#...", "..hV..", "..#..."}, furniture};
  hatch.more['h'] = "/obj/structure/table," + plain_door;
  CHECK(hatch.warnings().empty());
  CHECK(Edit{{"....", "#DD#", "....", "...."}, {"....", "#DD#", "#DD#", "...."}, furniture}
            .warnings()
            .empty());
  // A corner behind a counter is no room.
  CHECK(Edit{{"#####", "#....", "#....", "#...."}, {"#####", "#.V..", "#V...", "#...."}, furniture}
            .warnings()
            .empty());
}

TEST_CASE("A mapper may wall up a way if another is left", "[check]") {
  const Edit edit{{".........", ".#######.", ".........", "#########"}, {}, furniture};
  CHECK(edit({".........", ".#######.", "....#....", "#########"}) == " | path-cut");
  CHECK(edit({"....#....", ".#######.", "....#....", "#########"}) == "path-cut");
}

TEST_CASE("A mapper may wall off a void, but not a room with things in it", "[check]") {
  const Rows open = {".....", ".....", ".....", ".....", "....."};
  const Edit edit{open, {}, furniture};
  CHECK(edit({".....", "#####", "#...#", "#...#", "#####"}) == " | sealed-room");
  CHECK(edit({".....", "#####", "#.T.#", "#...#", "#####"}) == "sealed-room");
}

TEST_CASE("A spawn point can walk out", "[check]") {
  const Edit edit{{"#########", "#@.D....#", "#########"}, {}, furniture};
  const auto with_row = [&](const std::string& row) {
    return edit({edit.before[0], row, edit.before[0]});
  };
  CHECK_THAT(with_row("#@.#....#"), has("spawn-trapped |") && has("path-cut spawn-trapped"));
  CHECK(with_row("#.@D....#").empty());
  CHECK(with_row("#..D....#") == "required-missing");
  CHECK(with_row("#@..D...#").empty());
  Edit closed{{"#########", "#..#....#", "#########"}, {}, furniture};
  closed.more['x'] = closed.more['@'] + ",/turf/simulated/wall";
  CHECK(closed({"#########", "#@.#....#", "#########"}) == "spawn-trapped");
  CHECK(closed({"#########", "#..x....#", "#########"}) == "spawn-trapped");
  CHECK(closed({"#########", "#..#...@#", "#########"}).empty());
  CHECK(closed({"#########", "#I.#....#", "#########"}).empty());
}

TEST_CASE("A ladder keeps its other end", "[check]") {
  const Edit edit{{".L.", "...", "", ".L.", "..."}, {}, furniture};
  CHECK(edit({"..L", "...", "", ".L.", "..."}) == "ladder-broken");
  CHECK(edit({"...", "...", "", ".L.", "..."}) == "ladder-broken");
  CHECK(edit({".L.", "L..", "", ".L.", "..."}) == "ladder-broken");
  CHECK(edit({"..L", "...", "", "..L", "..."}).empty());
  CHECK(edit({"...", "...", "", "...", "..."}).empty());
  const Edit named{{"1...1"}, {}, {{'1', R"(/obj/ladder{id = "well"})"}}};
  CHECK(named({"1...."}) == "ladder-broken");
  CHECK(named({"1..1."}).empty());
}

TEST_CASE("A room keeps a light", "[check]") {
  Edit edit{{"########", "#*..#.*#", "#...D..#", "########"}, {}, furniture};
  CHECK(edit({"########", "#...#.*#", "#...D..#", "########"}) == "unlit");
  CHECK(edit({"########", "#..*#.*#", "#...D..#", "########"}).empty());
  edit.code = "/area/var/static_lighting = 1\n/area/hall/static_lighting = 0\n";
  CHECK(edit({"########", "#...#.*#", "#...D..#", "########"}).empty());

  const std::string side(12, '#');
  const Edit annex{{side, "#*.#########", "#..#########", side}, {}, furniture};
  CHECK(annex({side, "#*.#........", "#..D........", side}) == "unlit");
  CHECK(annex({side, "#*.#...*....", "#..D........", side}).empty());
}

TEST_CASE("Two things do not hang on one spot", "[check]") {
  const auto with_sign = [](int x) {
    const std::string alarm = "/obj/machinery/firealarm{pixel_y = 28}";
    return Edit{
        {"#", "a"},
        {"#", "b"},
        {{'a', alarm},
         {'b', fmt::format("{},/obj/structure/sign{{pixel_x = {}; pixel_y = 28}}", alarm, x)}}}
        .warnings();
  };
  CHECK(with_sign(0) == "mounts-overlap");
  CHECK(with_sign(12).empty());
}

TEST_CASE("A merge's marker is found in both its forms", "[check]") {
  const auto with = [](const std::string& atom) {
    return Edit{{".."}, {".m"}, {{'m', atom}}}.warnings();
  };
  CHECK(with("/obj/merge_conflict_marker") == "merge-marker");
  CHECK(with(R"(/obj{name = "---Merge Conflict Marker---"})") == "merge-marker");
  CHECK(with(R"(/obj/book{name = "On Conflict"})").empty());
}

TEST_CASE("A change does not run over into a room next door", "[check]") {
  const Edit edit{{"#########", "#KK#lll##", "#KK#lllD.", "#########"}, {}, furniture};
  CHECK(edit({"#########", "#.KKKll##", "#KK#lllD.", "#########"}) == "room-overwritten");
  CHECK(edit({"#########", "#KKKlll##", "#KK#lllD.", "#########"}).empty());
  CHECK(edit({"#########", "#K###ll##", "#KK#lllD.", "#########"}) == " | room-overwritten");
}

}  // namespace mapgraft::test
