// The odds on the page's cards. They are those that `mapgraft odds` gives.
#include <numeric>

#include "tools/draw/page/page_dice.hpp"
#include "tools/draw/page/page_plan.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {
namespace {

// The chance of each variant of a pool, and last that of none, over all rolls.
using Chances = std::vector<double>;

struct SiteChances {
  const Insertion* insertion;
  std::string key;
  Chances chances;
};

// Sites with one key in different nested configs have different pools, and so are listed apart.
std::vector<SiteChances> by_site(const Odds& odds, const Plan& plan) {
  std::map<const Variant*, const Insertion*> owners;
  for_each_variant(plan, [&](const Insertion* owner, const Variant& it) { owners[&it] = owner; });
  std::vector<SiteChances> sites;
  for (const Odds::OfVariant& it : odds.variants) {
    const std::string key = Pick{std::string(it.label), it.site, ""}.key();
    if (it.variant == nullptr) {
      if (!sites.empty() && sites.back().key == key) sites.back().chances.back() = it.chance;
      continue;
    }
    const Insertion* insertion = owners[it.variant];
    if (it.variant->index == 0)
      sites.push_back({insertion, key, Chances(insertion->pool.variants().size() + 1)});
    sites.back().chances[it.variant->index] = it.chance;
  }
  return sites;
}

}  // namespace

// `bySite` gives a site its row of `rows`. A site that few sampled rolls have, as in a maze, has no
// figures of its own that mean anything. It gets those of `byOperation`, over all sites of its
// pool.
void write_odds(JsonWriter& json, DrawnProject& open) {
  constexpr size_t most_sites = 2000;
  constexpr double least_chance = 0.05;
  const Plan& plan = open.project.plan;
  const Odds odds =
      plan.insertions.empty() ? Odds{} : find_odds(open, {{}, open.request.options.values});
  json.key("odds").begin_object().field("isExact", odds.proof.is_proved());
  json.field("failure", odds.failure).key("bySite").begin_object();
  std::map<size_t, Chances> by_operation;
  std::map<Chances, size_t> numbers;
  std::vector<const Chances*> rows;
  size_t written = 0;
  const std::vector<SiteChances> sites = by_site(odds, plan);
  std::map<const Insertion*, size_t> site_counts;
  for (const SiteChances& site : sites) ++site_counts[site.insertion];
  for (const auto& [insertion, key, chances] : sites) {
    const size_t op = number_of(insertion->op, plan);
    Chances& all = by_operation.try_emplace(op, chances.size()).first->second;
    for (size_t i = 0; i < all.size(); ++i) all[i] += chances[i];
    const bool is_rare = !odds.proof.is_proved() && site_counts[insertion] > 1 &&
                         std::accumulate(chances.begin(), chances.end(), 0.0) < least_chance;
    if (is_rare || ++written > most_sites) continue;
    const auto [known, is_new] = numbers.try_emplace(list_of(chances, tidy_chance), rows.size());
    if (is_new) rows.push_back(&known->first);
    json.field(fmt::format("{} {}", op, key), known->second);
  }
  json.end_object().key("rows").begin_list();
  for (const Chances* row : rows) {
    json.begin_list();
    for (const double chance : *row) json.value(chance);
    json.end_list();
  }
  json.end_list().key("byOperation").begin_object();
  for (const auto& [op, chances] : by_operation)
    json.list(std::to_string(op), list_of(chances, tidy_chance));
  json.end_object().end_object();
}

}  // namespace mapgraft
