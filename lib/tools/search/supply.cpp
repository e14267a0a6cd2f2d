// Whether the pools have enough variants for their sites in every roll.
#include "tools/search/risks.hpp"

#include <algorithm>

#include "roll/engine/singletons/matching.hpp"

namespace mapgraft {
namespace {

// The most sites that a step can have in one roll. It adds the picks that aim for that to `route`.
// It works back from the step, counting for each site how many of the step's sites it can lead to.
uint64_t most_sites(const ScopeAnalysis& scope, size_t target, Route& route) {
  const uint64_t all = scope.steps[target].sites.size();
  std::vector<uint64_t> leads_to(scope.sites.size());
  for (const ServedSite& served : scope.steps[target].sites) leads_to[served.site] = 1;
  for (size_t index = target; index-- > 0;) {
    const PlanStep& step = scope.steps[index];
    std::vector<std::pair<size_t, uint64_t>> gains;
    for (const ServedSite& served : step.sites) {
      const auto gain = [&](const SiteOption& option) {
        uint64_t sum = 0;
        for (const size_t site : option.brings) sum += leads_to[site];
        return sum;
      };
      const auto best = std::ranges::max_element(served.options, {}, gain);
      if (best == served.options.end() || gain(*best) == 0) continue;
      gains.emplace_back(served.site, gain(*best));
      route.push_back(
          {step.insertion, scope.sites[served.site].site.at, best->variant, best->turn});
    }
    for (const auto& [site, gain] : gains) leads_to[site] = std::min(leads_to[site] + gain, all);
  }
  uint64_t most = 0;
  for (size_t i = 0; i < leads_to.size(); ++i) {
    if (!scope.sites[i].parent || scope.sites[i].origin == PossibleSite::Origin::generated) {
      most += leads_to[i];
    }
  }
  // A painted site and a brought one on the same cell are recorded as one brought site. So if
  // anything paints, the count above may be too low.
  return std::ranges::any_of(scope.steps, &PlanStep::paints) ? all : std::min(most, all);
}

bool can_run(const PlanStep& step) {
  return !step.sites.empty() && step.op->info.chance != 0 && !is_never_true(step.op->info.when);
}

// For each singleton, the number of steps that could take it. A step that can be reached in several
// ways counts as two.
std::map<size_t, size_t> count_takers(const ScopeAnalysis& map) {
  std::map<size_t, size_t> takers;
  map.for_each_step([&](const ScopeAnalysis& scope, const PlanStep& step) {
    if (step.sites.empty() || !step.insertion->pool.has_singletons()) return;
    std::set<size_t> singletons;
    for (const Variant& variant : step.insertion->pool.variants()) {
      if (variant.singleton && singletons.insert(*variant.singleton).second)
        takers[*variant.singleton] += scope.uses > 1 ? 2 : 1;
    }
  });
  return takers;
}

// The number of sites that a pool can serve in every roll, without any singleton that another step
// wants.
uint64_t own_supply(const Insertion& insertion, const std::map<size_t, size_t>& takers) {
  uint64_t count = 0;
  std::set<size_t> own;
  for (const Variant& variant : insertion.pool.variants()) {
    if (variant.when) continue;
    if (!variant.singleton && insertion.can_repeat) return UINT64_MAX;
    if (!variant.singleton ||
        (takers.at(*variant.singleton) == 1 && own.insert(*variant.singleton).second))
      ++count;
  }
  return count;
}

// Gives every possible site of the pools with singletons a variant of its own, all at once and with
// no help from variants that have a `when`. If that can be done, the search for singletons succeeds
// in every roll, since the sites that it meets are among these.
class SingletonSupply {
 public:
  explicit SingletonSupply(const Plan& plan) : item_count_(plan.singletons.size()) {}

  // False if some site of this step is left with nothing.
  bool serve(const PlanStep& step, uint64_t uses, bool is_nested) {
    const Insertion& insertion = *step.insertion;
    // Each pass of a repeat has its own supply of plain variants. Nested steps share one, since the
    // search cannot tell apart two steps that different variants bring to one site.
    const void* owner = is_nested ? static_cast<const void*>(&insertion) : &step;
    const auto [known, is_new] = groups_.try_emplace(owner);
    try {
      if (is_new) known->second = add_group(insertion);
      const std::optional<size_t> group = known->second;
      for (uint64_t i = 0; group && i < uses * step.sites.size(); ++i) {
        if (!matching_.add_site(*group)) return false;
      }
      return true;
    } catch (const Error&) {
      return false;  // too much work to tell
    }
  }

 private:
  // Nothing if the pool has a variant that any number of sites can have.
  std::optional<size_t> add_group(const Insertion& insertion) {
    std::vector<size_t> items;
    for (const Variant& variant : insertion.pool.variants()) {
      if (variant.when) continue;
      if (!variant.singleton && insertion.can_repeat) return std::nullopt;
      items.push_back(variant.singleton ? *variant.singleton : item_count_++);
    }
    return matching_.add_group(std::move(items));
  }

  Budget budget_{limits::stepwise_search, "steps of matching"};
  Matching matching_{budget_};
  std::map<const void*, std::optional<size_t>> groups_;
  size_t item_count_;
};

}  // namespace

std::map<const PlanStep*, Route> find_pools_that_may_run_dry(const ScopeAnalysis& map,
                                                             const Plan& plan) {
  const std::map<size_t, size_t> takers = count_takers(map);
  std::map<const PlanStep*, Route> found;
  std::vector<std::pair<const PlanStep*, Route>>
      competing;  // they need singletons that others want
  SingletonSupply singletons(plan);
  const PlanStep* unserved = nullptr;
  map.for_each_step([&](const ScopeAnalysis& scope, const PlanStep& step) {
    if (!can_run(step)) return;
    const bool has_singletons = step.insertion->pool.has_singletons();
    if (has_singletons && unserved == nullptr &&
        !singletons.serve(step, scope.uses, &scope != &map))
      unserved = &step;

    const uint64_t supply = own_supply(*step.insertion, takers);
    const auto index = static_cast<size_t>(&step - scope.steps.data());
    Route route;
    if (step.sites.size() <= supply || most_sites(scope, index, route) <= supply) return;
    if (has_singletons) {
      competing.emplace_back(&step, std::move(route));
    } else {
      found.emplace(&step, std::move(route));
    }
  });
  if (unserved == nullptr || competing.empty()) return found;
  const auto first =
      std::ranges::find_if(competing, [&](const auto& it) { return it.first == unserved; });
  found.insert(first == competing.end() ? competing.front() : *first);
  return found;
}

}  // namespace mapgraft
