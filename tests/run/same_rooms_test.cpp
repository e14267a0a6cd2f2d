// A replay gives the same rooms, or it fails.
#include "base/json_writer.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

// The options that replay a roll from its report, and from its log line.
std::array<std::string, 2> replays_of(const Answer& answer) {
  return {R"("replay": )" + answer.report_text, R"("replay": )" + dump(answer.report / "log")};
}

Project two_sites(const std::string& pool) {
  return Project(
             {{"map.dmm", draw({"i.j"}, {{'i', "/obj/i"}, {'j', "/obj/j"}})}, {"pool.dmm", pool}})
      .config(insertion());
}

}  // namespace

TEST_CASE("Variants that have swapped places are found by name, or the replay fails", "[run]") {
  for (const bool are_named : {false, true}) {
    const Legend legend = {{'a', are_named ? R"(/obj/x{name = "a"},/obj/gun)" : "/obj/x,/obj/gun"},
                           {'b', are_named ? R"(/obj/x{name = "b"},/obj/mop)" : "/obj/x,/obj/mop"}};
    Project project = two_sites(draw({"ab"}, legend));
    const Answer first = project.run(R"("seed": 1, "log": true)");
    project.add("pool.dmm", draw({"ba"}, legend));
    for (const std::string& replay : replays_of(first)) {
      if (are_named) {
        CHECK(project.run(replay).cell(1, 1) == first.cell(1, 1));
      } else {
        CHECK_THAT(project.run(replay).error, has("pool.dmm has changed"));
      }
    }
  }
}

TEST_CASE("A skipped operation with no id is not taken for another", "[run]") {
  const auto fill = [](const char* atom) {
    return fmt::format(
        R"({{"type": "Fill", "from": [1, 1], "to": [1, 1], "with": "{}", "chance": 50}})", atom);
  };
  Project project = two_sites("").config(fill("/obj/gun") + "," + fill("/obj/mop"));
  const Answer first = project.run(R"("pick": {"1": "none", "2": "run"}, "log": true)");
  project.config(fill("/obj/mop") + "," + fill("/obj/gun"));
  for (const std::string& replay : replays_of(first))
    CHECK_THAT(project.run(replay).error, has("map.jsonc has changed"));
}

TEST_CASE("A log line that is cut anywhere gives the same map, or fails", "[run]") {
  Project project = two_sites(pool_of({"name = \"a\"", "name = \"ab\""}));
  project.config(
      insertion(R"("rotate": true)") +
      R"(, {"type": "Fill", "id": "f", "from": [2, 1], "to": [2, 1], "with": "/obj/pen"})");
  const Answer first = project.run(R"("pick": {"1": "ab+180", "f": "none"}, "log": true)");
  const std::string line = (first.report / "log").text;
  REQUIRE_THAT(line, has("f=none"));
  size_t failures = 0;
  for (size_t length = 1; length <= line.size(); ++length) {
    CAPTURE(line.substr(0, length));
    const Answer again =
        project.run(R"("replay": )" + JsonWriter().value(line.substr(0, length)).take());
    CHECK((!again.ok || again.text == first.text));
    failures += again.ok ? 0 : 1;
  }
  CHECK(failures > line.find(", files"));
  CHECK(failures < line.size());
}

TEST_CASE("A roll that lacks a dialect fails again in its replay", "[run]") {
  Project project({{"map.dmm", draw({"...", ".i.", "..."}, {{'i', "/obj/i{dir = 10}"}})},
                   {"pool.dmm", draw({"x."}, {{'x', "/obj/x"}})}});
  const Answer first(mapgraft_attempt_in(project.config(insertion(R"("submap_size_x": 2)")).files(),
                                         "map.dmm", R"({"log": true})"));
  for (const std::string& replay : replays_of(first))
    CHECK_THAT(project.run(replay).error, has("aurora"));
}

}  // namespace mapgraft::test
