#include <numeric>

#include "roll/engine/chooser.hpp"
#include "roll/engine/singletons/backjumping.hpp"
#include "roll/engine/singletons/matching.hpp"
#include "roll/run/roller.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

// One operation: its number of sites, and each variant's singleton, or -1 for none.
struct Contestant {
  int sites;
  std::vector<int> singletons;
  bool can_repeat = true;
};

std::vector<int> numbers_below(int count) {
  std::vector<int> numbers(static_cast<size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// The operations are named a, b, c and so on, and have their sites in one row.
Project contest(const std::vector<Contestant>& contestants) {
  Project project;
  std::string row;
  Legend legend;
  std::vector<std::string> operations;
  char name = 'a';
  for (const auto& [sites, singletons, can_repeat] : contestants) {
    std::vector<std::string> vars;
    vars.reserve(singletons.size());
    for (const int id : singletons) {
      vars.push_back(id < 0 ? "" : fmt::format("singleton_id = {}; weight = {}", id, id % 4));
    }
    project.add(fmt::format("{}.dmm", name), pool_of(vars));
    row.append(static_cast<size_t>(sites), name);
    legend[name] = fmt::format("/obj/{}", name);
    operations.push_back(insertion(fmt::format(
        R"("id": "{0}", "submaps_dmm": "{0}.dmm", "marker_insert": "/obj/{0}", "submaps_can_repeat": {1})",
        name++, can_repeat)));
  }
  return project.add("map.dmm", draw({row}, legend)).config(joined(operations, ","));
}

// Tries every variant at every site.
bool has_solution(const std::vector<Contestant>& all, size_t op, int site, uint32_t used,
                  uint32_t taken) {
  if (op == all.size()) return true;
  if (site == all[op].sites) return has_solution(all, op + 1, 0, 0, taken);
  for (size_t variant = 0; variant < all[op].singletons.size(); ++variant) {
    const uint32_t singleton =
        all[op].singletons[variant] < 0 ? 0 : 1U << all[op].singletons[variant];
    const uint32_t self = all[op].can_repeat ? 0 : 1U << variant;
    if ((taken & singleton) == 0 && (used & self) == 0 &&
        has_solution(all, op, site + 1, used | self, taken | singleton)) {
      return true;
    }
  }
  return false;
}

// The variants that the stepwise search picks when it is left to run to its end.
std::string stepwise_roll(const Project& project, int seed) {
  MemoryFiles files;
  for (const auto& [path, text] : project.texts) files.add(path, text);
  Request request(files, "map.dmm", {});
  const mapgraft::Project loaded(request, Lines::skip);
  Roller roller(loaded);
  SeededChooser chooser(std::to_string(seed), "map.dmm");
  for (StepwiseSearch search; !search.is_exhausted();) {
    TileGrid cells = loaded.map.grid;
    mapgraft::Scope scope{cells};
    std::vector<Choice> choices;
    TurnDraws turns(chooser, choices);
    const FailedOperations none;
    RollState state{roller.editor(), chooser, search, turns, choices, {}, none};
    try {
      roller.editor().budgets = {};
      search.restart();
      run_operations(loaded.plan.operations, state, scope, {});
    } catch (const StartAgain&) {
      continue;
    }
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const Choice& choice : choices) names.push_back(choice.variant->name);
    return joined(names, " ");
  }
  return "no solution";
}

size_t count_distinct(const std::string& words) {
  const std::vector<std::string_view> all = split(words, ' ');
  return std::set(all.begin(), all.end()).size();
}

}  // namespace

TEST_CASE("The search for singletons agrees with brute force, and with the stepwise search",
          "[ops]") {
  Dice dice(11);
  std::map<bool, int> counts;
  for (int round = 0; round < 600; ++round) {
    std::vector<Contestant> contestants(2 + dice.index(3));
    for (Contestant& contestant : contestants) {
      contestant = {dice.between(1, 3), std::vector<int>(2 + dice.index(5)), dice.percent(50)};
      for (int& id : contestant.singletons) id = dice.percent(8) ? -1 : dice.between(0, 6);
    }
    const Project project = contest(contestants);
    const bool is_solvable = has_solution(contestants, 0, 0, 0, 0);
    ++counts[is_solvable];
    const Answer answer = project.roll(round);
    CAPTURE(round, answer.error);
    REQUIRE(answer.ok == is_solvable);
    if (is_solvable) REQUIRE(answer.chosen() == stepwise_roll(project, round));
    const Answer checked = project.check();
    REQUIRE(((checked.report / "faults").text == "0") == is_solvable);
    CHECK((checked.report / "checked" / 0 / "basis").text == "proved");
  }
  CHECK(counts[true] > 150);
  CHECK(counts[false] > 150);
}

TEST_CASE("40 singletons over 65 sites are settled, and proved in a few rolls", "[ops]") {
  // The first 40 sites have a plain variant to fall back on, and the last 25 need 25 singletons.
  std::vector<int> with_plain = numbers_below(40);
  with_plain.push_back(-1);
  const Project solvable = contest({{40, with_plain}, {25, numbers_below(25)}});
  for (int seed = 0; seed < 20; ++seed) {
    const std::string chosen = solvable.roll(seed).chosen();
    const std::vector<std::string_view> names = split(chosen, ' ');
    REQUIRE(names.size() == 65);
    // Variant N has the same singleton in both pools, and variant 41 is the plain one.
    const auto plain = static_cast<size_t>(std::ranges::count(names, "41"));
    CHECK(count_distinct(chosen) - 1 == names.size() - plain);
  }
  CHECK_THAT(dump(solvable.check().report / "checked" / 0),
             has(R"({"path":"map.dmm","basis":"proved","placements":2265,"rolls":1,)"));

  const Project hopeless =
      contest({{24, with_plain}, {20, numbers_below(40)}, {21, numbers_below(40)}});
  CHECK_THAT(hopeless.run().error,
             has("no choice of singletons serves every site: 41 sites compete for 40 singletons") &&
                 has("operation b at (25,1,1) (26,1,1)") && has("operation c at (45,1,1)") &&
                 !has("operation a"));
  const Answer checked = hopeless.check();
  CHECK((checked.report / "faults").text == "1");
  CHECK((checked.report / "findings" / 0 / "op").text == "c");
  CHECK((checked.report / "checked" / 0 / "basis").text == "proved");
  CHECK((checked.report / "checked" / 0 / "rolls").text == "2");
}

TEST_CASE("Thousands of singletons are settled within the limit on work", "[ops]") {
  const Answer answer = contest({{1500, numbers_below(3000)}, {1500, numbers_below(1500)}}).run();
  CHECK(answer.error.empty());
  CHECK(count_distinct(answer.chosen()) == 3000);
}

TEST_CASE("Singletons are settled when their variants bring sites that need singletons too",
          "[ops]") {
  std::vector<int> with_plain = numbers_below(20);
  with_plain.push_back(-1);
  Project project = contest({{20, with_plain}, {15, numbers_below(20)}});
  project.add("a.dmm", replaced(project.texts["a.dmm"], "/obj/v2,", "/obj/b,"));
  for (int seed = 0; seed < 3; ++seed) CHECK(project.roll(seed).error.empty());
  project = contest({{20, with_plain}, {21, numbers_below(20)}});
  project.add("a.dmm", replaced(project.texts["a.dmm"], "/obj/v2,", "/obj/b,"));
  CHECK_THAT(project.run().error, has("no choice of singletons was found that serves every site"));
}

TEST_CASE("A pick that is drawn again does not bring more sites than can be served", "[ops]") {
  // Of the two plain variants, the second brings a site that needs a singleton.
  std::vector<int> with_plain = numbers_below(40);
  with_plain.insert(with_plain.end(), {-1, -1});
  Project project = contest({{40, with_plain}, {25, numbers_below(40)}});
  project.add("a.dmm", replaced(project.texts["a.dmm"], "/obj/v42,", "/obj/b,"));
  for (int seed = 0; seed < 3; ++seed) CHECK(project.roll(seed).error.empty());
}

TEST_CASE("A site that another pick can erase does not count as a shortage", "[ops]") {
  // The site b is served twice from one singleton, unless a's second variant has covered it.
  Project project = contest({{1, {0}}, {1, {0}}});
  project.add("a.dmm", draw({"x y."}, {{'x', loose("/obj/x{singleton_id = 0}")},
                                       {'y', "/obj/x{singleton_id = 1}"}}));
  project.config(
      insertion(R"("submaps_dmm": "a.dmm", "marker_insert": "/obj/a", "submap_size_x": 2)") + "," +
      insertion(R"("submaps_dmm": "b.dmm", "marker_insert": "/obj/b")") + "," +
      insertion(R"("submaps_dmm": "b.dmm", "marker_insert": "/obj/b")"));
  for (int seed = 0; seed < 20; ++seed) CHECK(project.roll(seed).chosen() == "2");
}

TEST_CASE("A matching refuses an item exactly when the other sites need it", "[ops]") {
  Budget budget(1'000'000, "steps");
  Matching matching(budget);
  const size_t wide = matching.add_group({0, 1, 2, 3});
  const size_t pair = matching.add_group({0, 1});
  const size_t single = matching.add_group({1});
  CHECK((matching.add_site(wide) && matching.add_site(pair) && matching.add_site(single)));
  CHECK_FALSE(matching.add_site(pair));
  CHECK(std::set(matching.competing_groups().begin(), matching.competing_groups().end()) ==
        std::set{pair, single});
  CHECK_FALSE(matching.take(0, wide));
  CHECK_FALSE(matching.take(1, pair));
  CHECK(matching.take(3, std::nullopt));
  CHECK_FALSE(matching.take(2, std::nullopt));
  matching.remove_site(single);
  CHECK(matching.take(0, wide));
  CHECK_FALSE(matching.take(0, pair));
}

TEST_CASE("A roll is found even where only some variants bring no further site", "[ops]") {
  const Legend legend = {{'a', loose("/obj/x{singleton_id = 1}")},
                         {'b', loose("/obj/x{singleton_id = 2},/obj/j")},
                         {'c', loose("/obj/x{singleton_id = 3},/obj/j")}};
  Project project({{"map.dmm", draw({"ii"}, {{'i', "/obj/i"}})},
                   {"pool.dmm", draw({"abc"}, legend)},
                   {"inner.dmm", pool_of({"singleton_id = 4"})}});
  project.config(insertion() + "," +
                 insertion(R"("submaps_dmm": "inner.dmm", "marker_insert": "/obj/j")"));
  for (int seed = 0; seed < 30; ++seed) CHECK(project.roll(seed).error.empty());
  CHECK((project.check().report / "faults").text == "0");
  CHECK_FALSE(project.add("map.dmm", draw({"iii"}, {{'i', "/obj/i"}})).run().ok);
}

}  // namespace mapgraft::test
