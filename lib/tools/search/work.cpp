// Whether some roll might do more work than one run may.
#include "tools/search/risks.hpp"

#include <algorithm>
#include <array>

namespace mapgraft {
namespace {

enum Measure { operations, choices, written, searched, tile_bytes, measure_count };
constexpr std::array<uint64_t, measure_count> most_allowed = {
    limits::steps, limits::choices, limits::cells_written, limits::cells_searched,
    limits::tile_bytes};

// The most work that a scope can do in one measure, if every site gets its costliest variant.
class WorkBound {
 public:
  explicit WorkBound(Measure measure) : measure_(measure) {}

  uint64_t of(const ScopeAnalysis& scope) {
    if (const auto known = known_.find(&scope); known != known_.end()) return known->second;
    uint64_t total = measure_ == operations && scope.steps.empty() ? 1 : 0;
    for (const PlanStep& step : scope.steps) {
      total += of_step_itself(scope, step);
      for (const ServedSite& served : step.sites) total += of_site(step, served);
    }
    return known_[&scope] = std::min(total, most_allowed.at(measure_) + 1);
  }

  Route route() const {
    return list_of(costliest_, [](const auto& it) { return it.second.second; });
  }

 private:
  static uint64_t cost_of(const std::optional<Expression>& when) { return when ? when->cost() : 0; }

  uint64_t of_step_itself(const ScopeAnalysis& scope, const PlanStep& step) const {
    const Repeats* repeats = std::get_if<Repeats>(&step.op->effect);
    switch (measure_) {
      case operations: return repeats != nullptr && repeats->what->empty() ? step.op->steps() : 1;
      case choices: return step.insertion == nullptr && !is_left_out_of_reports(*step.op) ? 1 : 0;
      case written: return step.cells_written;
      case searched: {
        const bool sweeps = step.insertion != nullptr && !step.insertion->only_site &&
                            step.insertion->module_key.empty();
        return step.cells_searched + cost_of(step.op->info.when) +
               (sweeps ? scope.drawn.size().cells() : 0);
      }
      default: return 0;
    }
  }

  uint64_t of_site(const PlanStep& step, const ServedSite& served) {
    uint64_t most = 0;
    uint64_t conditions = 0;
    for (const SiteOption& option : served.options) {
      if (measure_ == searched) conditions += cost_of(option.variant->when);
      if (!option.fault.empty()) continue;
      const uint64_t cost = of_option(option) + (option.inner != nullptr ? of(*option.inner) : 0);
      most = std::max(most, cost);
      const size_t number = numbers_.try_emplace(step.insertion, numbers_.size()).first->second;
      auto& [highest, pick] = costliest_[number];
      if (const uint64_t rank = (cost + 1) * (option.brings.size() + 1); rank > highest) {
        highest = rank;
        pick = {step.insertion, std::nullopt, option.variant, option.turn};
      }
    }
    return most + conditions + (measure_ == choices ? 1 : 0);
  }

  uint64_t of_option(const SiteOption& option) {
    // It is cut, perhaps turned, and pasted.
    const uint64_t copies = option.placement.turn.is_none() && option.inner == nullptr ? 2 : 3;
    if (measure_ == written) return copies * option.variant->box.size.cells();
    if (measure_ != tile_bytes) return 0;
    // An estimate: each of its cells makes a new tile, of its own text and a usual tile's.
    return cached(bytes_, option.variant, [&] {
      constexpr uint64_t usual_tile = 256;
      const Map& file = option.variant->source->map;
      uint64_t sum = 0;
      option.variant->box.for_each([&](Coord at) { sum += file.tile_at(at).size() + usual_tile; });
      return sum;
    });
  }

  Measure measure_;
  std::map<const ScopeAnalysis*, uint64_t> known_;
  std::map<const Variant*, uint64_t> bytes_;
  std::map<const Insertion*, size_t> numbers_;  // as met, so that no address decides an order
  std::map<size_t, std::pair<uint64_t, RoutePick>> costliest_;
};

}  // namespace

std::optional<Route> find_route_past_limits(const Analysis& analysis) {
  for (const Measure measure : {operations, choices, written, searched, tile_bytes}) {
    WorkBound bound(measure);
    if (bound.of(analysis.map) > most_allowed.at(measure)) return bound.route();
  }
  return std::nullopt;
}

}  // namespace mapgraft
