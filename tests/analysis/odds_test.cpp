#include <cmath>

#include "roll/run/roller.hpp"
#include "support/brute_force.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {
namespace {

using Chances = std::map<std::string, double>;  // by "op site file variant"

constexpr std::array counted_types = {"/obj/chair", "/turf/wall", "/obj"};

struct Truth {
  Chances chances;
  std::map<std::string, std::map<int, double>> counts;  // by type, the chance of each number
  std::set<std::string> variants;                       // "file variant"
  double failure = 0;
  int rolls = 0;
};

int count_in(const Map& map, std::string_view type) {
  int count = 0;
  for (const TileId tile : map.grid.cells())
    for_each_atom(map.tiles.text(tile),
                  [&](const Atom& atom) { count += is_a(atom.path, type) ? 1 : 0; });
  return count;
}

// Finishes every roll, one after another. It gives nothing if the project does not load or has too
// many.
std::optional<Truth> truth_of(const Project& project) {
  MemoryFiles files;
  for (const auto& [path, text] : project.texts) files.add(path, text);
  Request request(files, "map.dmm", {});
  std::optional<mapgraft::Project> loaded;
  try {
    loaded.emplace(request, Lines::skip);
  } catch (const Error&) {
    return std::nullopt;
  }
  Truth truth;
  BruteForce chooser;
  for (; ++truth.rolls < 600;) {
    Roller roller(*loaded);
    Roll roll = roller.roll(chooser, {});
    const Map map = roll.error ? loaded->map.shallow_copy() : roller.finish(roll);
    for (const char* type : counted_types)
      truth.counts[type][count_in(map, type)] += chooser.chance;
    if (roll.error) truth.failure += chooser.chance;
    for (const Choice& choice : roll.choices) {
      if (roll.error || !choice.site) continue;
      const std::string variant = choice.variant != nullptr
                                      ? choice.variant->source->name + " " + choice.variant->name
                                      : " none";
      truth.chances[fmt::format("{} [{}] {}", choice.label, choice.site->text(), variant)] +=
          chooser.chance;
      if (choice.variant != nullptr) truth.variants.insert(variant);
    }
    if (!chooser.next()) return truth;
  }
  return std::nullopt;
}

double number(const Json& json) { return parse_decimal(json.text).value_or(-1); }

std::string variant_in(const Json& item) {
  return (item.find("file") != nullptr ? (item / "file").text : "") + " " + (item / "variant").text;
}

Chances chances_in(const Answer& odds) {
  Chances chances;
  for (const Json& item : (odds.report / "variants").items) {
    if (number(item / "chance") == 0) continue;
    chances[fmt::format("{} {} {}", (item / "op").text, dump(item / "site"), variant_in(item))] +=
        number(item / "chance");
  }
  return chances;
}

void require_equal(const Answer& odds, const Truth& truth) {
  const Chances chances = chances_in(odds);
  REQUIRE(chances.size() == truth.chances.size());
  for (const auto& [name, chance] : truth.chances)
    REQUIRE(std::abs(chances.at(name) - chance) < 1e-9);
  REQUIRE(std::abs(number(odds.report / "failure") - truth.failure) < 1e-9);
  REQUIRE((odds.report / "counts").items.size() == counted_types.size());
  for (const Json& count : (odds.report / "counts").items) {
    const std::map<int, double>& spread = truth.counts.at((count / "type").text);
    double mean = 0;
    for (const auto& [amount, chance] : spread) mean += amount * chance;
    REQUIRE(number(count / "min") == spread.begin()->first);
    REQUIRE(number(count / "max") == spread.rbegin()->first);
    REQUIRE(std::abs(number(count / "mean") - mean) < 1e-9);
  }
}

Project row_of_sites(int count, const std::string& pool, const std::string& keys = "") {
  return Project(
             {{"map.dmm", draw({std::string(static_cast<size_t>(count), 'i')}, {{'i', "/obj/i"}})},
              {"pool.dmm", pool}})
      .config(insertion(keys));
}

}  // namespace

TEST_CASE("Exact odds are those of brute force", "[analysis]") {
  int exact = 0;
  int in_groups = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Project project = random_project(below_by(dice), Scope::countable);
    const std::optional<Truth> truth = truth_of(project);
    if (!truth) continue;
    const Answer odds = project.odds(R"("count": ["/obj/chair", "/turf/wall", "/obj"])");
    REQUIRE(odds.ok == (truth->failure < 1 - 1e-9));
    if (!odds.ok || (odds.report / "exact").text == "false") continue;
    ++exact;
    in_groups += number(odds.report / "rolls") < truth->rolls ? 1 : 0;
    require_equal(odds, *truth);
  }
  CHECK(exact > 700);
  CHECK(in_groups > 40);
}

TEST_CASE("Sampled odds pass a chi-squared test against brute force", "[analysis]") {
  constexpr int rolls = 400;
  double sum = 0;
  int tests = 0;
  for (uint64_t seed = 0; tests < 100; ++seed) {
    REQUIRE(seed < 1000);
    Dice dice(seed);
    const Project project = random_project(below_by(dice), Scope::countable);
    const std::optional<Truth> truth = truth_of(project);
    if (!truth) continue;
    // One cell of each project, so that the terms of the sum are independent.
    const auto cell = std::ranges::find_if(
        truth->chances, [](const auto& it) { return it.second > 0.05 && it.second < 0.95; });
    if (cell == truth->chances.end()) continue;
    const Answer odds = project.odds(fmt::format(R"("rolls": {}, "seed": {})", rolls, seed));
    CHECK((odds.report / "exact").text == "false");
    const auto seen = static_cast<int>(std::lround(chances_in(odds)[cell->first] * rolls));
    sum += chi_squared({{"in", seen}, {"out", rolls - seen}},
                       {{"in", cell->second}, {"out", 1 - cell->second}}, rolls);
    ++tests;
  }
  CHECK(sum < 149.4);
  CHECK(sum > 61.9);
}

TEST_CASE("Many independent sites are exact, and a pool that cannot repeat is sampled",
          "[analysis]") {
  const Answer free =
      row_of_sites(300, pool_of({"weight = 3", "", "weight = 0"}), R"("chance": 80)")
          .odds(R"("count": "/obj/v1")");
  CHECK(dump(free.report / "counts" / 0) == R"({"type":"/obj/v1","min":0,"mean":180,"max":300})");
  CHECK_THAT(
      free.text,
      has("exact\n  1@1,1,1\n        60%  1\n        20%  2\n         0%  3\n        20%  none\n"));

  const Answer bound =
      row_of_sites(12, pool_of(std::vector<std::string>(20)), R"("submaps_can_repeat": false)")
          .odds();
  CHECK_THAT(bound.text,
             has("sampled from 10000 rolls, since too many of its sites depend on each other"));
  std::map<std::string, int> counts;
  std::map<std::string, double> shares;
  for (const auto& [name, chance] : chances_in(bound)) {
    if (!contains(name, "[12,")) continue;
    counts[name] = static_cast<int>(std::lround(chance * 10'000));
    shares[name] = 1.0 / 20;
  }
  CHECK(shares.size() == 20);
  CHECK(chi_squared(counts, shares, 10'000) < 43.8);
}

TEST_CASE("Odds say what they rest on", "[analysis]") {
  const std::string pool = pool_of({"name = \"a\"", "name = \"b\""});
  const Project gated = row_of_sites(1, pool, R"("variants": {"a": {"when": "@players > 9"}})");
  CHECK_THAT(gated.odds().warnings(), has("does not set @players"));
  CHECK(chances_in(gated.odds()).size() == 1);
  CHECK(chances_in(gated.odds(R"("values": {"players": 10})")).size() == 2);
  CHECK_THAT(row_of_sites(1, pool, R"("when": "1d2 = 1")").odds().text, has("throw dice"));
  CHECK_THAT(
      row_of_sites(3, pool, R"("submaps_can_repeat": false, "chance": 50)").odds().warnings(),
      has("12.5% of rolls fail"));
  CHECK_THAT(row_of_sites(3, pool, R"("submaps_can_repeat": false)").odds().error, has("run dry"));
  CHECK_THAT(gated.odds(R"("pick": {"1": "a"})").error, has("takes no pick"));
}

TEST_CASE("A cover has every variant that brute force finds, and each roll replays", "[analysis]") {
  int with_nesting = 0;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Project project = random_project(below_by(dice), Scope::countable);
    const std::optional<Truth> truth = truth_of(project);
    if (!truth) continue;
    const Answer cover = project.cover(R"("values": {"tag": false})");
    REQUIRE(cover.ok == (truth->failure < 1 - 1e-9));
    if (!cover.ok) continue;
    std::set<std::string> variants;
    for (const Json& roll : (cover.report / "rolls").items) {
      const Answer again = project.run(R"("replay": )" + dump(roll));
      REQUIRE(again.error.empty());
      with_nesting += contains(again.chosen("op"), "/") ? 1 : 0;
      for (const Json& choice : (again.report / "choices").items) {
        if (choice.find("file") != nullptr) variants.insert(variant_in(choice));
      }
    }
    REQUIRE(variants == truth->variants);
    REQUIRE((cover.report / "rolls").items.size() <=
            std::max<size_t>(1, static_cast<size_t>(number(cover.report / "variants"))));
  }
  CHECK(with_nesting > 100);
}

TEST_CASE("A cover takes few rolls, tries the host's values, and lists what it misses",
          "[analysis]") {
  CHECK_THAT(row_of_sites(10, pool_of(std::vector<std::string>(40)), R"("chance": 1)").cover().text,
             has("40 variants in 4 rolls"));
  const Answer cover =
      row_of_sites(1, pool_of({"name = \"a\"", "name = \"b\"", "name = \"c\"; weight = 0", ""}),
                   R"("variants": {"a": {"when": "@players > 9"}, "b": {"when": "1d50 = 1"}})")
          .cover();
  CHECK(cover.text ==
        "map.dmm: 3 variants in 3 rolls\n  missed c from pool.dmm: no roll that succeeds has it\n");
}

TEST_CASE("The dice of a Replace make the odds sampled only where they bear on them",
          "[analysis]") {
  const auto is_exact = [](const std::string& path, const std::string& options = "") {
    Project project({{"map.dmm", draw({"ic"}, {{'i', "/obj/i"}, {'c', "/obj/chair"}})},
                     {"pool.dmm", pool_of({"", ""})}});
    project.config(fmt::format(
        R"({{"type": "Replace", "path": "{0}", "with": ["{0}", null]}}, {1})", path, insertion()));
    return (project.odds(options).report / "exact").text == "true";
  };
  CHECK(is_exact("/obj/chair"));
  CHECK(!is_exact("/obj/chair", R"("count": "/obj/chair")"));
  CHECK(!is_exact("/obj/i"));
}

}  // namespace mapgraft::test
