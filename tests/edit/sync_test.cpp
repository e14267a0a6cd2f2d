#include "support/edited.hpp"

namespace mapgraft::test {
namespace {

std::string map_of_one(const std::string& atoms) { return draw({"a"}, {{'a', atoms}}); }

// The variant's cell after a sync, or "own".
std::string synced(const std::string& old, const std::string& now, const std::string& variant,
                   const std::string& keys = "") {
  Project project(
      {{"map.dmm", map_of_one("/obj/i," + now)}, {"pool.dmm", map_of_one("/obj/x," + variant)}});
  project.config(insertion(keys));
  const Answer answer = project.sync(map_of_one("/obj/i," + old));
  REQUIRE(answer.error.empty());
  if (contains(answer.text, "its own"))
    return project.read("pool.dmm") == project.texts.at("pool.dmm") ? "own" : "changed";
  return replaced(replaced(rewrite(project.read("pool.dmm")).cell(1, 1), "/obj/x,", ""),
                  ",/turf/floor,/area/hall", "");
}

std::string edit_hidden(const Project& project, const std::string& old_map) {
  Project old;
  for (const auto& [name, text] : project.texts) old.add(name, name == "map.dmm" ? old_map : text);
  const Answer answer(
      mapgraft_check_change(nullptr, old.files(), "map.dmm", project.files(), "map.dmm", nullptr));
  for (const Json& finding : (answer.report / "findings").items) {
    if ((finding / "name").text == "edit-hidden") return (finding / "message").text;
  }
  return "";
}

}  // namespace

TEST_CASE("A sync merges a cell atom by atom", "[edit]") {
  CHECK(synced("/obj/door{a = 1}", "/obj/door{a = 2}", "/obj/door{a = 1},/obj/poster") ==
        "/obj/door{a = 2},/obj/poster");
  CHECK(synced("/obj/door{a = 1; b = 1}", "/obj/hatch", "/obj/door{b = 1; a = 1}") == "/obj/hatch");
  CHECK(synced("/turf/floor", "/obj/alarm", "/turf/rug") == "/obj/alarm,/turf/rug,/area/hall");
  CHECK(synced("/obj/pen", "/obj/pen,/obj/alarm", "/obj/table") == "/obj/table,/obj/alarm");
  CHECK(synced("/obj/pen,/obj/pen,/obj/cup", "/obj/pen,/obj/cup", "/obj/pen,/obj/pen") ==
        "/obj/pen");
  CHECK(synced("/turf/floor", "/turf/floor/wood,/area/lab", "/obj/pen") ==
        "/obj/pen,/turf/floor/wood,/area/lab");
  CHECK(synced("/obj/door{a = 1}", "/obj/door{a = 2}", "/obj/door{a = 1},/turf/rug") ==
        "/obj/door{a = 2},/turf/rug,/area/hall");
}

TEST_CASE("A sync leaves a cell that the variant has made its own", "[edit]") {
  CHECK(synced("/obj/door{a = 1}", "/obj/door{a = 2}", "/obj/door{a = 3}") == "own");
  CHECK(synced("/obj/door{a = 1}", "/obj/door{a = 2}", "/obj/girder") == "own");
  CHECK(synced("/obj/door{a = 1}", "/turf/floor", "/obj/door{a = 3}") == "own");
  CHECK(synced("/obj/pen", "/turf/floor", "/obj/pen,/obj/pen") == "own");
  CHECK(synced("/turf/floor", "/obj/alarm", "/turf/simulated/wall") == "own");
  CHECK(synced("/turf/floor", "/obj/alarm", "/obj/tree,/turf/grass") == "own");
  CHECK(synced("/turf/floor", "/turf/simulated/wall", "/obj/table") == "own");
  CHECK(synced("/turf/floor", "/turf/floor/wood", "/turf/grass") == "own");
}

TEST_CASE("A sync carries nothing that shows through", "[edit]") {
  CHECK(synced("/turf/floor", "/obj/alarm,/turf/floor/wood", loose("/obj/pen")) ==
        loose("/obj/pen"));
  CHECK(synced("/turf/floor", "/obj/structure/cable,/obj/cup", "/obj/pen", R"("keep": "wiring")") ==
        "/obj/pen,/obj/cup");
  CHECK(synced("/turf/floor", "/obj/cup", loose("/obj/pen"), R"("map_objects": "drop")") ==
        loose("/obj/pen,/obj/cup"));
}

TEST_CASE("A sync leaves a variant that serves another site or another map", "[edit]") {
  const Legend legend = {{'i', "/obj/i"}, {'e', "/obj/i,/obj/alarm"}};
  Project project({{"map.dmm", draw({"ei"}, legend)}, {"pool.dmm", map_of_one("/obj/x")}});
  project.config(insertion());
  CHECK_THAT(project.sync(draw({"ii"}, legend)).text, has("it serves the site at (2,1,1) too"));
  project.add("map.dmm", draw({"e."}, legend)).add("far/other.dmm", draw({"i"}, legend));
  project.add("far/other.jsonc", "[" + insertion(R"("submaps_dmm": "../pool.dmm")") + "]");
  CHECK_THAT(project.sync(draw({"i."}, legend)).text, has("it serves far/other.dmm too"));
  CHECK(project.read("pool.dmm") == project.texts.at("pool.dmm"));
  project.add("far/other.jsonc", "[]");
  CHECK_THAT(project.sync(draw({"i."}, legend), R"("dry_run": true)").text,
             has("would change pool.dmm"));
  CHECK(project.read("pool.dmm") == project.texts.at("pool.dmm"));
}

TEST_CASE("A room that has moved with its marker is no edit", "[edit]") {
  const Legend legend = {{'i', "/obj/i"},
                         {'t', "/obj/table"},
                         {'c', "/obj/chair"},
                         {'x', "/obj/x"},
                         {'e', "/obj/chair,/obj/cup"}};
  Project project({{"map.dmm", draw({"....itte"}, legend)}, {"pool.dmm", draw({"x..c"}, legend)}});
  project.config(insertion(R"("submap_size_x": 4)"));
  REQUIRE(project.sync(draw({"ittc...."}, legend)).ok);
  CHECK(cells_of(rewrite(project.read("pool.dmm")).map()) ==
        cells_of(rewrite(draw({"x..e"}, legend)).map()));
}

TEST_CASE("An edit is told as hidden until it is synced, under turns and inner sites too",
          "[edit]") {
  const Legend legend = {
      {'i', "/obj/i"}, {'e', "/obj/alarm"}, {'x', "/obj/x"}, {'n', loose("/obj/x,/obj/j")}};
  const std::string old = draw({"i."}, legend);
  Project project({{"map.dmm", draw({"ie"}, legend)},
                   {"pool.dmm", draw({"x."}, legend)},
                   {"outer.dmm", draw({"n"}, legend)}});
  const bool is_inner = GENERATE(false, true);
  project.config(is_inner ? insertion(R"("submaps_dmm": "outer.dmm", "chance": 50)") + "," +
                                insertion(R"("submap_size_x": 2, "marker_insert": "/obj/j")")
                          : insertion(R"("submap_size_x": 2, "mirror": "x", "chance": 50)"));
  CHECK_THAT(edit_hidden(project, old), has("overwrites it in 50% of rolls"));
  CHECK_THAT(project.sync(old).text, has("changed pool.dmm"));
  CHECK(edit_hidden(project, old).empty());
}

TEST_CASE("A sync loses no atom that a variant has added, and a second changes nothing", "[edit]") {
  const std::vector<std::string> objects = {"/obj/pen", "/obj/pen{a = 1}", "/obj/door",
                                            "/obj/door{a = 2}", "/obj/cup"};
  int changed = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    using Cell = std::vector<std::string>;  // its last atom is its turf
    const auto edited = [&](Cell cell, int edits) {
      for (; edits > 0; --edits) {
        const size_t kind = dice.index(5);
        if (kind == 0)
          cell.back() = dice.index(2) == 0 ? "/turf/floor/wood" : "/turf/simulated/wall";
        if (kind % 2 == 1 && cell.size() > 1) cell.erase(cell.begin());
        if (kind >= 2) cell.insert(cell.end() - 1, objects[dice.index(objects.size())]);
      }
      return cell;
    };
    std::array<Legend, 3> legends;
    std::vector<std::array<Cell, 3>> cells;
    for (const char key : {'a', 'b', 'c'}) {
      const Cell old = edited({"/turf/floor"}, dice.between(0, 4));
      cells.push_back({old, edited(old, dice.between(0, 2)), edited(old, dice.between(0, 2))});
      for (size_t side = 0; side < 3; ++side)
        legends.at(side)[key] = (key != 'a'  ? ""
                                 : side == 2 ? "/obj/x,"
                                             : "/obj/i,") +
                                joined(cells.back().at(side), ",");
    }
    std::string pool = "// mine\n" + draw({"abc"}, legends[2]);
    if (seed % 2 == 0) pool = replaced("// mine\n" + rewrite(pool).text, "\n", "\r\n");
    Project project({{"map.dmm", draw({"abc"}, legends[1])}, {"pool.dmm", pool}});
    project.config(insertion(R"("submap_size_x": 3)"));
    const Answer answer = project.sync(draw({"abc"}, legends[0]));
    REQUIRE(answer.error.empty());
    const std::string after = project.read("pool.dmm");
    changed += after != pool ? 1 : 0;
    REQUIRE(after.starts_with("// mine"));
    const Answer result = rewrite(after);
    for (size_t x = 0; x < 3; ++x) {
      const auto& [old, now, variant] = cells[x];
      const std::string text = result.cell(static_cast<int>(x + 1), 1);
      const std::vector<std::string_view> atoms = split(text, ',');
      for (const std::string& atom : variant) {
        if (std::ranges::count(variant, atom) > std::ranges::count(old, atom))
          REQUIRE(std::ranges::count(atoms, atom) >= std::ranges::count(variant, atom));
      }
      if (variant != old) continue;
      for (const Cell& side : {old, now}) {
        for (const std::string& atom : side)
          REQUIRE(std::ranges::count(atoms, atom) == std::ranges::count(now, atom));
      }
    }
    REQUIRE((project.sync(draw({"abc"}, legends[0])).report / "files").items.empty());
    REQUIRE(project.read("pool.dmm") == after);
  }
  CHECK(changed > 150);
}

TEST_CASE("A sync says where it looked, and tells of a file that has changed since the base",
          "[edit]") {
  Project old({{"map.dmm", map_of_one("/obj/i")}, {"pool.dmm", map_of_one("/obj/x")}});
  Project project({{"map.dmm", map_of_one("/obj/i,/obj/pen")}, {"pool.dmm", old.read("pool.dmm")}});
  project.config(insertion());
  CHECK_THAT(project.sync(old, "map.jsonc").error, has("takes a .dmm map or a folder"));
  CHECK_THAT(project.sync(old, "pool.dmm").text, has("pool.dmm is no changed map with sites"));
  CHECK_THAT(project.sync(old, "map.dmm").warnings(), !has("since the base"));
  project.add("map.dmm", map_of_one("/obj/i,/obj/pen{a = 1}"));
  CHECK_THAT(project.sync(old, "map.dmm").warnings(), has("has changed since the base"));
}

}  // namespace mapgraft::test
