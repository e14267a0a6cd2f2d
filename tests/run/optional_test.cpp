#include "support/random_project.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

const char* const fill_last_cell =
    R"({"type": "Fill", "from": [3, 1], "to": [3, 1], "with": "/obj/later"})";

Project with_optional(const std::string& operation) {
  Project project({{"map.dmm", draw({"ii."}, {{'i', "/obj/i"}})},
                   {"pool.dmm", pool_of({""})},
                   {"torn.dmm", "\"a\" = ("}});
  return project.config(operation + "," + fill_last_cell);
}

}  // namespace

TEST_CASE("An optional operation that fails is left out whole, and is still a fault", "[run]") {
  const std::pair<std::string, std::string> failures[] = {
      {R"("submaps_can_repeat": false)", "run dry"},
      {R"("submaps_dmm": "gone.dmm")", "gone.dmm"},
      {R"("submaps_dmm": "torn.dmm")", "torn.dmm"},
      {R"("marker_extract": "/obj/y")", "the pool is empty"},
      {R"("submap_size_x": 9)", "edge"},
      {R"("when": "1 / 0")", "zero"}};
  for (const auto& [keys, cause] : failures) {
    CAPTURE(keys);
    CHECK_FALSE(with_optional(insertion(keys)).run().ok);
    Project project = with_optional(insertion(keys + R"(, "id": "room", "optional": true)"));
    const Answer roll = project.run(R"("seed": 1, "log": true)");
    REQUIRE(roll.error.empty());
    CHECK(roll.cell(1, 1) == "/obj/i,/turf/floor,/area/hall");
    CHECK_THAT(roll.cell(3, 1), has("/obj/later"));
    CHECK_THAT(roll.warnings(), has("optional operation \\\"room\\\" failed") && has(cause));
    CHECK_THAT((roll.report / "log").text, has("room=none/failed"));
    CHECK((project.check().report / "faults").text == "1");

    // Its replay gives the same map, even once the operation is mended.
    project.config(insertion(R"("id": "room", "optional": true)") + "," + fill_last_cell);
    CHECK(project.run(R"("replay": )" + roll.report_text).text == roll.text);
    CHECK(project.run(R"("replay": )" + dump(roll.report / "log")).text == roll.text);
  }
}

TEST_CASE("A replay fails if an optional operation that it had now fails", "[run]") {
  Project project = with_optional(insertion(R"("optional": true)"));
  const Answer roll = project.run();
  CHECK_THAT(roll.cell(2, 1), has("/obj/v1"));
  CHECK_THAT(project.add("pool.dmm", "torn").run(R"("replay": )" + roll.report_text).error,
             has("pool.dmm"));
}

TEST_CASE("The innermost optional operation is the one that is left out", "[run]") {
  const auto repeat = [](const std::string& own, const std::string& inner) {
    return with_optional(
               fmt::format(
                   R"({{"type": "RepeatManipulations", "times": 1, "optional": {}, "what": [{}, {}]}})",
                   own, insertion(R"("rotate": true)"),
                   insertion(R"("submaps_dmm": "gone.dmm", "optional": )" + inner)))
        .run();
  };
  CHECK_THAT(repeat("true", "true").cell(1, 1), has("/obj/v1"));
  CHECK_THAT(repeat("true", "false").cell(1, 1), !has("/obj/v1"));
  CHECK_FALSE(repeat("false", "false").ok);
}

TEST_CASE("Too many optional failures, and a wrong pick, still fail the run", "[run]") {
  const std::string broken = insertion(R"("submaps_dmm": "gone.dmm", "optional": true)");
  CHECK_THAT(with_optional(joined(std::vector(101, broken), ",")).run().error,
             has("optional operations that fail"));
  CHECK_FALSE(with_optional(insertion(R"("optional": true)")).run(R"("pick": {"1": "x"})").ok);
  CHECK(with_optional(insertion(R"("optional": true, "submap_size_x": 9)"))
            .run(R"("pick": {"1@1,1,1": 1})")
            .ok);
}

TEST_CASE("With every operation optional, a roll that was right is the same, and any other replays",
          "[run]") {
  int saved = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Project project = random_project(below_by(dice), Scope::everything);
    const Answer strict = project.run();
    project.add("map.jsonc",
                replaced(project.read("map.jsonc"), "\"type\"", "\"optional\": true, \"type\""));
    const Answer roll = project.run();
    REQUIRE(roll.error.empty());
    if (strict.ok) REQUIRE(roll.text == strict.text);
    saved += strict.ok ? 0 : 1;
    REQUIRE(project.run(R"("replay": )" + roll.report_text).text == roll.text);
  }
  CHECK(saved > 30);
}

TEST_CASE("An optional operation that fails on many passes is one failure", "[run]") {
  const Project project =
      with_optional(fmt::format(R"({{"type": "RepeatManipulations", "times": 150, "what": [{}]}})",
                                insertion(R"("submaps_dmm": "gone.dmm", "optional": true)")));
  const Answer roll = project.run();
  REQUIRE(roll.error.empty());
  CHECK((roll.report / "warnings").items.size() == 1);
  CHECK(project.run(R"("replay": )" + roll.report_text).text == roll.text);
}

TEST_CASE("An operation that is left out removes no markers", "[run]") {
  const std::string removes = R"("remove_markers": ["/obj/later"])";
  const auto in_repeat = [&](const std::string& failing) {
    return fmt::format(
        R"({{"type": "RepeatManipulations", "times": 1, "optional": true, "what": [{}, {}]}})",
        insertion(removes), insertion(failing));
  };
  for (const std::string& operation :
       {insertion(removes + R"(, "optional": true, "submaps_can_repeat": false)"),
        in_repeat(R"("submaps_dmm": "gone.dmm")"), in_repeat(R"("when": "1 / 0")")}) {
    CAPTURE(operation);
    const Answer roll = with_optional(operation).run();
    CHECK_THAT(roll.cell(1, 1), has("/obj/i,"));
    CHECK_THAT(roll.cell(3, 1), has("/obj/later"));
  }
  CHECK_THAT(with_optional(insertion(removes + R"(, "optional": true)")).run().cell(3, 1),
             !has("/obj/later"));
}

TEST_CASE("The roots in the files of an operation that cannot be read are not followed", "[run]") {
  Project project = with_optional(insertion(R"("optional": true, "marker_extract": "/obj/y")") +
                                  R"(, {"type": "ModularMaps"})");
  project.add("pool.dmm", draw({"r"}, {{'r', "/obj/modular_map_root"}}));
  CHECK(project.run().error.empty());
}

}  // namespace mapgraft::test
