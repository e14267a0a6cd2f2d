#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

std::string fill_with(const std::string& id, const std::string& keys = "") {
  return fmt::format(
      R"({{"type": "Fill", "id": "{0}", "from": [1, 1], "to": [1, 1], "with": "/obj/{0}"{1}}})", id,
      keys);
}

Project choice_of_three(const std::string& keys) {
  return Project({{"map.dmm", draw({"."})}})
      .config(fmt::format(R"({{"type": "Choose", "id": "one", "from": [{}, {}, {}, {}]{}}})",
                          fill_with("a", R"(, "weight": 3)"), fill_with("b"),
                          fill_with("c", R"(, "weight": 2)"), fill_with("d", R"(, "weight": 0)"),
                          keys));
}

// A row of sites, and the files a.dmm and b.dmm.
Project row_of_sites(const std::vector<std::string>& rows, const std::string& operations) {
  return Project({{"map.dmm", draw(rows, {{'i', "/obj/i"}, {'j', "/obj/j"}})},
                  {"a.dmm", draw({"a"}, {{'a', loose("/obj/a")}})},
                  {"b.dmm", draw({"b"}, {{'b', loose("/obj/b")}})}})
      .config(operations);
}

std::string at_sites(const std::string& keys, const char* marker = "/obj/i") {
  return fmt::format(R"({{"type": "SubmapExtractInsert", "marker_insert": "{}", {}}})", marker,
                     keys);
}

}  // namespace

TEST_CASE("A Choose draws by weight, with no operation twice, and runs them in that order",
          "[ops]") {
  const Project project = choice_of_three(R"(, "count": 2)");
  constexpr int rolls = 1500;
  std::map<std::string, int> counts;
  for (int seed = 0; seed < rolls; ++seed) {
    const Answer roll = project.roll(seed);
    const std::string chosen = (roll.report / "choices" / 0 / "chosen").text;
    REQUIRE(roll.cell(1, 1) ==
            fmt::format("/obj/{},/obj/{},/turf/floor,/area/hall", chosen[0], chosen[2]));
    ++counts[chosen];
  }
  CHECK(counts.size() == 6);
  CHECK(chi_squared(counts,
                    {{"a+b", 1. / 6},
                     {"a+c", 1. / 3},
                     {"b+a", 1. / 10},
                     {"b+c", 1. / 15},
                     {"c+a", 1. / 4},
                     {"c+b", 1. / 12}},
                    rolls) < 20.5);
  const Answer odds = project.odds(R"("count": ["/obj/a", "/obj/d"])");
  CHECK((odds.report / "exact").text == "true");
  CHECK((odds.report / "counts" / 0 / "mean").text == "0.85");
  CHECK((odds.report / "counts" / 1 / "max").text == "0");
  CHECK(choice_of_three(R"(, "count": 9)").run().chosen("type") == "Choose Fill Fill Fill");
}

TEST_CASE("A Choose can be picked, and replayed from its report or its log line", "[ops]") {
  const Project project = choice_of_three(R"(, "count": 2)");
  const Answer picked = project.run(R"("pick": {"one": "d+b"}, "log": true)");
  CHECK(picked.cell(1, 1) == "/obj/d,/obj/b,/turf/floor,/area/hall");
  CHECK(project.run(R"("replay": )" + picked.report_text).text == picked.text);
  CHECK(project.run(R"("replay": )" + dump(picked.report / "log")).text == picked.text);
  CHECK(project.run(R"("pick": {"one": "none"})").cell(1, 1) == "/turf/floor,/area/hall");
  CHECK_THAT(project.run(R"("pick": {"one": "a+a"})").error, has("has no operation \"a\""));
  CHECK_THAT(project.run(R"("pick": {"one": "a+b+c"})").error, has("runs only 2 operations"));
}

TEST_CASE("A Choose that could not be told apart or drawn is refused", "[ops]") {
  const auto error_with = [](const std::string& inner) {
    return Project({{"map.dmm", draw({"."})}})
        .config(R"({"type": "Choose", "from": [)" + inner + "]}")
        .run()
        .error;
  };
  CHECK_THAT(error_with(""), has("a weight above 0"));
  CHECK_THAT(error_with(fill_with("a", R"(, "weight": 0)")), has("a weight above 0"));
  CHECK_THAT(error_with(fill_with("none")), has("map.jsonc:2"));
  CHECK_THAT(Project({{"map.dmm", draw({"."})}})
                 .config(fill_with("a", R"(, "weight": 2)"))
                 .run()
                 .warnings(),
             has("weight"));
}

TEST_CASE("A Set gives values to every later when, and a later one overwrites", "[ops]") {
  const std::string pool = at_sites(
      R"("submaps_dmm": ["a.dmm", "b.dmm"], "variants": {"a": {"when": "@story == 'calm'"}, "b": {"when": "not @story == 'calm'"}})");
  const Project project =
      row_of_sites({"i"}, R"({"type": "Set", "values": {"story": "calm"}},
{"type": "RepeatManipulations", "times": 2, "what": [)" +
                              pool + R"(, {"type": "Set", "values": {"@story": null}}]})");
  const Answer roll = project.run(R"("values": {"story": "riot"})");
  CHECK(roll.chosen() == "a b");
  CHECK(project.run(R"("replay": )" + roll.report_text).text == roll.text);
  CHECK_THAT(row_of_sites({"i"}, R"({"type": "Set", "values": {"a-b": 1}})").run().error,
             has("letters, digits and _"));
}

TEST_CASE("check, odds and a cover follow what a Choose sets", "[ops]") {
  const auto story = [](const std::string& second) {
    return row_of_sites({"i"}, R"({"type": "Choose", "id": "story", "from": [
{"type": "Set", "weight": 999, "values": {"story": "calm"}}, {"type": "Set", "values": {"story": "riot"}}]},
)" + at_sites(R"("submaps_dmm": "a.dmm", "when": "@story == 'calm'")") +
                                   ",\n" + at_sites(second));
  };
  const Project project = story(R"("submaps_dmm": "b.dmm", "when": "@story == 'riot'")");
  const Answer check = project.check();
  CHECK(check.found().empty());
  CHECK_THAT(check.text, has("play: proved"));
  CHECK_THAT(project.odds().text, has("0.1%  b"));
  CHECK((project.cover().report / "rolls").items.size() == 2);
  CHECK(story(R"("submaps_dmm": "b.dmm", "when": "@story == 'roit'")").check().found() ==
        "variant-never-picked");

  Project failing = story(R"("submaps_dmm": "wide.dmm", "when": "@story == 'riot'")");
  const Answer fault = failing.add("wide.dmm", draw({".."})).check();
  REQUIRE(fault.found() == "bounds");
  CHECK_FALSE(failing.run(options_of((fault.report / "findings" / 0 / "command").text)).ok);
}

TEST_CASE("A variant's stock is counted over the whole run, and then a site stays as drawn",
          "[ops]") {
  const std::string keys =
      R"("submaps_dmm": ["a.dmm", "b.dmm"], "stock": 1, "variants": {"a": {"stock": 2}})";
  const Project project = row_of_sites({"iijj"}, at_sites(keys) + "," + at_sites(keys, "/obj/j"));
  for (int seed = 0; seed < 30; ++seed) {
    const Answer roll = project.roll(seed);
    REQUIRE(is_among(roll.chosen(), std::array{"a a b none", "a b a none", "b a a none"}));
    CHECK((roll.report / "choices" / 3 / "skipped").text == "stock");
    CHECK(project.run(R"("replay": )" + roll.report_text).text == roll.text);
    // An earlier site leaves to a pick what that wants.
    CHECK(project.run(fmt::format(R"("seed": {}, "pick": {{"1@2,1": "b"}})", seed)).chosen() ==
          "a b a none");
  }
  CHECK(project.run(R"("pick": {"1": "b"})").chosen() == "b a a none");
  CHECK_THAT(project.check().text, has("proved: no roll fails"));
  CHECK_THAT(Project({{"map.dmm", draw({"."})}, {"pool.dmm", pool_of({"singleton_id = 1"})}})
                 .config(insertion(R"("stock": 1)"))
                 .run()
                 .error,
             has("both a stock and a singleton_id"));
}

TEST_CASE("Each use takes the falloff from a variant's weight", "[ops]") {
  const Project project = row_of_sites(
      {"iii"},
      at_sites(R"("submaps_dmm": ["a.dmm", "b.dmm"], "variants": {"a": {"falloff": 50}})"));
  const Answer odds = project.odds();
  // The third site: 1/2 * (1/3 * 1/5 + 2/3 * 1/3) + 1/2 * (1/2 * 1/3 + 1/2 * 1/2).
  for (const char* share : {"50%  a", "41.67%  a", "35.28%  a"}) CHECK_THAT(odds.text, has(share));
}

TEST_CASE("Sites are served by columns, or as they are listed", "[ops]") {
  const auto order = [](const std::string& keys) {
    const Answer roll =
        row_of_sites({"ii", "ii"}, at_sites(R"("submaps_dmm": "a.dmm", )" + keys)).run();
    if (!roll.ok) return roll.error;
    return joined(
        list_of((roll.report / "choices").items, [](const Json& it) { return dump(it / "site"); }),
        "");
  };
  CHECK(order(R"("site_order": "rows")") == "[1,1,1][2,1,1][1,2,1][2,2,1]");
  CHECK(order(R"("site_order": "columns")") == "[1,2,1][1,1,1][2,2,1][2,1,1]");
  CHECK(order(R"("sites": [[2, 2], [9, 9], [1, 1, 1]])") == "[2,2,1][1,1,1]");
  CHECK_THAT(order(R"("sites": [[2, 2], [2, 2]])"), has("listed twice"));
  CHECK(row_of_sites({"ii"}, at_sites(R"("submaps_dmm": "a.dmm", "sites": [[1, 1]])"))
            .check()
            .found() == "site-unserved");
}

TEST_CASE("A variant can name its own file, or none, and the cell that lands on the site",
          "[ops]") {
  Project project = row_of_sites(
      {".i."},
      at_sites(
          R"("variants": {"left": {"file": "pair.dmm", "anchor": [2, 1]}, "right": {"file": "pair.dmm"}, "empty": {"file": null}})"));
  project.add("pair.dmm", draw({"ab"}, {{'a', loose("/obj/a")}, {'b', loose("/obj/b")}}));
  const auto row = [&](const char* name) {
    const Answer roll = project.run(fmt::format(R"("pick": {{"1": "{}"}})", name));
    return replaced(roll.cell(1, 1) + " " + roll.cell(2, 1) + " " + roll.cell(3, 1),
                    "/turf/floor,/area/hall", ".");
  };
  CHECK(row("left") == "/obj/a,. /obj/i,/obj/b,. .");
  CHECK(row("right") == ". /obj/i,/obj/a,. /obj/b,.");
  CHECK(row("empty") == ". /obj/i,. .");
  CHECK(project.check().found().empty());
  CHECK_THAT(
      project.config(at_sites(R"("variants": {"a": {"file": "pair.dmm", "anchor": [3, 1]}})"))
          .run()
          .error,
      has("a cell of the variant"));
  CHECK_THAT(project.config(insertion(R"("variants": {"a": {"file": "a.dmm"}})")).run().error,
             has("marker_extract"));
}

}  // namespace mapgraft::test
