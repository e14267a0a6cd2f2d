#include "base/json_writer.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

std::string replay_of(const std::string& line) {
  return R"("replay": )" + JsonWriter().value(line).take();
}

std::string line_of(const Answer& answer) { return (answer.report / "log").text; }

Project armoury() {
  return Project({{"map.dmm", draw({"ii"}, {{'i', "/obj/i"}})},
                  {"pool.dmm", pool_of({"name = \"gun\"", "name = \"mop\""})}})
      .config(insertion(
          R"("id": "room", "variants": {"gun": {"when": "@players >= 40", "weight": 1000}})"));
}

}  // namespace

TEST_CASE("A log line has the values, and repeats its roll alone", "[run]") {
  const Project project = armoury();
  const Answer first = project.run(R"("seed": 4711, "values": {"players": 50}, "log": true)");
  CHECK(line_of(first).starts_with(
      "mapgraft: map.dmm, seed 4711: room@1,1,1=gun room@2,1,1=gun, values players=50, "
      "dialect paradise, files map.dmm="));
  CHECK(project.roll(4711).chosen() == "mop mop");
  CHECK(project.roll(4711).report.find("log") == nullptr);
  for (const std::string& line : {line_of(first), "[12:00:01] GAME: " + line_of(first) + "\r\n",
                                  replaced(line_of(first), " room", "\n  room"),
                                  line_of(first) + "\n[12:00:01] mapgraft: warning: a, b"}) {
    CHECK(project.run(replay_of(line) + R"(, "log": true)").report_text == first.report_text);
  }
  CHECK(Project(project).add("log.txt", line_of(first)).run(R"("replay": "log.txt")").text ==
        first.text);
  CHECK(Answer(mapgraft_logged_map(line_of(first).c_str())).text == "map.dmm");
}

TEST_CASE("A log line keeps any text, in characters that a shell leaves alone", "[run]") {
  Project project(
      {{"a b, c/-m.dmm", draw({"iiii"}, {{'i', "/obj/i"}})},
       {"p'.dmm",
        pool_of({"name = \"none\"", "name = \"$(x), y\"", "name = \"run/1\"", "name = \"ж+90\""})},
       {"c!.jsonc",
        "[" +
            insertion(R"("id": "-a b", "submaps_dmm": "../p'.dmm", "submaps_can_repeat": false)") +
            "]"},
       {"r;.jsonc", R"({"dialect": "aurora"})"}});
  const char* const map = "a b, c/-m.dmm";
  const Answer first =
      project.run(R"("seed": "#1 %41:", "config": "c!.jsonc", "rules": "r;.jsonc", "log": true,
      "values": {"a": "1", "b": 1, "c": "true", "d": true, "e": "", "f": -5, "g": "-5", "h=": "x\n,\" "})",
                  map);
  REQUIRE(first.error.empty());
  CHECK(line_of(first).find_first_of("\"'`$!;&|<>()*?[]{}\\~#\n") == nowhere);
  CHECK_FALSE(contains(line_of(first), " -"));
  CHECK(project.run(replay_of(line_of(first)) + R"(, "log": true)", map).report_text ==
        first.report_text);
  CHECK(Answer(mapgraft_logged_map(line_of(first).c_str())).text == map);
}

TEST_CASE("A log line says what has changed, and what is wrong with it", "[run]") {
  Project project = armoury();
  const std::string line = line_of(project.run(R"("seed": 1, "log": true)"));
  project.add("pool.dmm", pool_of({"name = \"mop\"", "name = \"gun\""}));
  const Answer again = project.run(replay_of(line));
  CHECK(again.chosen() + again.warnings() ==
        R"(mop mop["pool.dmm: this file has changed since the run that is replayed"])");

  const std::pair<std::string, std::string> cases[] = {
      {line + "\n" + line, "more than one log line"},
      {replaced(line, " room@2,1,1=mop", ""), "no choice for the site (2,1,1)"},
      {line.substr(0, line.find(" room@2")), "cut short"},
      {replaced(line, "@2,1,1", "@2"), "names no site"},
      {replaced(line, "@2,1,1", "@1,1,1"), "comes twice"},
      {replaced(line, "=mop", "=run/x"), "damaged"},
      {replaced(line, "=mop", ""), "has no \"=\""},
      {replaced(line, "paradise", "goon"), "the part \"dialect goon\" is unknown"},
      {"mapgraft: no seed here", "does not start with a map and a seed"}};
  for (const auto& [damaged, error] : cases)
    CHECK_THAT(project.run(replay_of(damaged)).error, has(error));
  CHECK_THAT(Answer(mapgraft_logged_map("hello")).error, has("not a log line"));
}

TEST_CASE("Any roll's log line gives the same bytes, or the same failure", "[run]") {
  Dice dice(13);
  std::map<bool, int> counts;
  for (int round = 0; round < 400; ++round) {
    const Project project = random_project(below_by(dice), Scope::everything);
    const Answer first =
        project.run(fmt::format(R"("seed": {}, "values": {{"n": 4}}, "log": true)", round));
    CAPTURE(project.texts.at("map.jsonc"), line_of(first));
    ++counts[first.ok];
    const Answer again =
        project.run(replay_of(line_of(first)) + (first.ok ? R"(, "seed": "other")" : ""));
    REQUIRE(again.ok == first.ok);
    REQUIRE(again.text == first.text);
    if (first.ok) CHECK(dump(again.report / "choices") == dump(first.report / "choices"));
  }
  CHECK(counts[true] > 100);
  CHECK(counts[false] > 50);
}

}  // namespace mapgraft::test
