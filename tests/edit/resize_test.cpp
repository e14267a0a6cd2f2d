#include "support/edited.hpp"
#include "support/random_project.hpp"

namespace mapgraft::test {
namespace {

Project two_rooms(const std::string& keys) {
  const Legend legend = {{'i', "/obj/i,/obj/table"},
                         {'c', "/obj/chair{dir = 4}"},
                         {'a', "/obj/x,/obj/a"},
                         {'b', loose("/obj/x,/obj/b")},
                         {'n', "/obj/note"}};
  Project project({{"map.dmm", draw({"cccccccccc", "cccccccccc", "cc..cc..cc", "cci.cci.cc",
                                     "cccccccccc", "cccccccccc"},
                                    legend)}});
  project.add("pool.dmm", "// mine\n" + draw({"c.   ", "a.  n", "  c. ", "b a. "}, legend));
  return project.config(
      "// note\n" + insertion(R"("id": "room", "submap_size_x": 2, "submap_size_y": 2)" + keys));
}

// Empty for a roll that fails.
std::vector<std::vector<std::string>> cells_by_seed(const Project& project, int count) {
  std::vector<std::vector<std::string>> rolls;
  for (int seed = 100; seed < 100 + count; ++seed) {
    const Answer roll = project.roll(seed);
    rolls.push_back(roll.ok ? cells_of(roll.map()) : std::vector<std::string>());
  }
  return rolls;
}

}  // namespace

TEST_CASE("A box grows on any side, and shrinks again, and each seed keeps its roll", "[edit]") {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const std::array keys = {"", R"(, "map_objects": "drop", "keep": "wiring")",
                             R"(, "chance": 60, "shuffle_sites": true)"};
    Project project = two_rooms(keys.at(seed % 3));
    const auto before = cells_by_seed(project, 8);
    const auto any_box = [&] {
      return std::array{dice.between(1, 3), dice.between(1, 3), dice.between(4, 5),
                        dice.between(4, 6)};
    };
    for (const auto& box : {any_box(), any_box(), {3, 3, 4, 4}}) {
      REQUIRE(project.resize(fmt::format(R"("id": "room", "box": [{}])", joined(box, ",")))
                  .error.empty());
      REQUIRE(cells_by_seed(project, 8) == before);
      REQUIRE_THAT(rewrite(project.read("map.dmm")).cell(box[0] + 4, box[1]), has("/obj/i,"));
      REQUIRE_THAT(project.read("map.jsonc"), has("// note") && has("\"room\""));
      REQUIRE_THAT(project.read("pool.dmm"), has("// mine") && has("/obj/note"));
    }
  }
}

TEST_CASE("A resize of any project changes no roll, or else no file", "[edit]") {
  int resized = 0;
  for (uint64_t seed = 0; seed < 700; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Project project = random_project(below_by(dice), Scope::countable);
    const Answer first = project.run();
    const std::vector<Json>& choices = (first.report / "choices").items;
    if (!first.ok || choices.empty() || choices[0].find("site") == nullptr) continue;
    const int x = std::stoi((choices[0] / "site" / 0).text),
              y = std::stoi((choices[0] / "site" / 1).text);
    const auto before = cells_by_seed(project, 6);
    const std::string files = contents_of(project);
    const Answer answer = project.resize(
        fmt::format(R"("id": "{}", "box": [{}, {}, {}, {}])", (choices[0] / "op").text,
                    std::max(1, x - dice.between(0, 1)), std::max(1, y - dice.between(0, 1)), x + 1,
                    y + dice.between(0, 1)));
    REQUIRE_THAT(answer.error_json, !has("\"internal\""));
    if (!answer.ok) REQUIRE(contents_of(project) == files);
    resized += contents_of(project) != files ? 1 : 0;
    const auto after = cells_by_seed(project, 6);
    for (size_t i = 0; i < before.size(); ++i)
      REQUIRE((before[i].empty() || after[i] == before[i]));
  }
  CHECK(resized > 25);
}

TEST_CASE("A resize that would change a roll is refused", "[edit]") {
  const auto refusal = [](Project project, const std::string& box) {
    const std::string files = contents_of(project);
    std::string error = project.resize(R"("id": "room", "box": )" + box).error;
    CHECK((error.empty() || contents_of(project) == files));
    return error;
  };
  CHECK_THAT(refusal(two_rooms(""), "[3, 3, 4, 3]"),
             has("would no longer give the same cell at (3,4,1)"));
  CHECK_THAT(refusal(two_rooms(""), "[3, 3, 7, 4]"), has("the new box of the site at (7,3,1)"));
  CHECK_THAT(refusal(two_rooms(""), "[1, 1, 2, 2]"), has("its first is --box 3,3,4,4"));
  CHECK_THAT(refusal(two_rooms(R"(, "mirror": "x")"), "[3, 3, 5, 4]"),
             has("as many cells on each side"));
  CHECK_THAT(refusal(two_rooms(R"(, "rotate": true)"), "[2, 3, 5, 4]"),
             has("as many cells on each side"));
  CHECK(refusal(two_rooms(R"(, "rotate": true)"), "[2, 2, 5, 5]").empty());
  Project shared = two_rooms("");
  shared.add("other.dmm", shared.read("map.dmm")).add("other.jsonc", shared.read("map.jsonc"));
  CHECK_THAT(refusal(shared, "[3, 3, 5, 4]"), has("serves other.dmm too"));
}

TEST_CASE("A resize stays out of another pool's box, even if that is all noop", "[edit]") {
  const Legend legend = {
      {'i', "/obj/i"}, {'j', "/obj/j"}, {'x', "/obj/x,/obj/a"}, {'y', loose("/obj/y")}};
  const std::string other =
      insertion(R"("marker_insert": "/obj/j", "marker_extract": "/obj/y", "submap_size_x": 4)");
  Project project({{"map.dmm", draw({"i.j..."}, legend)}, {"pool.dmm", draw({"y    x"}, legend)}});
  const bool is_of_another_map = GENERATE(false, true);
  project.config(insertion(R"("id": "room")") + (is_of_another_map ? "" : "," + other));
  if (is_of_another_map)
    project.add("other.dmm", project.read("map.dmm")).add("other.jsonc", "[" + other + "]");
  const char* const map = is_of_another_map ? "other.dmm" : "map.dmm";
  const auto before = cells_of(project.run(R"("seed": 1)", map).map());
  REQUIRE(project.resize(R"("id": "room", "box": [1, 1, 2, 1])").error.empty());
  CHECK(cells_of(project.run(R"("seed": 1)", map).map()) == before);
}

TEST_CASE("A resize does not cut off a rare variant's inner site", "[edit]") {
  const Legend legend = {{'i', "/obj/i"}, {'x', "/obj/x"}, {'j', loose("/obj/j")}};
  Project project({{"map.dmm", draw({"i."}, legend)},
                   {"pool.dmm", draw({"xj"}, legend)},
                   {"inner.dmm", pool_of({""})}});
  project.config(
      insertion(R"("id": "room", "submap_size_x": 2)") + "," +
      insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j", "chance": 0)"));
  CHECK_THAT(project.resize(R"("id": "room", "box": [1, 1, 1, 1])").error,
             has("would no longer give the same cell at (2,1,1)"));
}

TEST_CASE("A resize needs rolls to compare, and makes them past optional failures", "[edit]") {
  const auto beside = [](const std::string& keys) {
    Project project = two_rooms("");
    project.config(insertion(R"("id": "room", "submap_size_x": 2, "submap_size_y": 2)") + "," +
                   R"({"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "/obj/pen", )" +
                   R"("when": "1 / 0")" + keys + "}");
    return project.resize(R"("id": "room", "box": [3, 3, 5, 4])").error;
  };
  CHECK_THAT(beside(""), has("every roll that was tried fails"));
  CHECK(beside(R"(, "optional": true)").empty());
}

TEST_CASE("A variant's warnings are not new after its corner has moved", "[edit]") {
  const Legend legend = {{'i', "/obj/i"},
                         {'t', "/obj/structure/table"},
                         {'x', loose("/obj/x")},
                         {'T', loose("/obj/structure/table")}};
  Project project(
      {{"map.dmm", draw({".....", "..it.", "....."}, legend)}, {"pool.dmm", draw({"xT"}, legend)}});
  project.config(insertion(R"("id": "room", "submap_size_x": 2)"));
  Project old;
  for (const auto& [name, text] : project.texts) old.add(name, text);
  REQUIRE(project.resize(R"("id": "room", "box": [2, 1, 4, 2])").error.empty());
  REQUIRE_THAT(project.check().text, has("[duplicate]"));
  const Answer change(
      mapgraft_check_change(nullptr, old.files(), "map.dmm", project.files(), "map.dmm", nullptr));
  CHECK(change.found().empty());
}

}  // namespace mapgraft::test
