#include "tools/search/risks.hpp"

#include <algorithm>

#include "tools/search/turns.hpp"

namespace mapgraft {
namespace {

constexpr size_t most_routes = 4;  // to one risk

bool can_fail(const std::optional<Expression>& when) { return when && when->has_arithmetic(); }

Route joined_routes(Route first, const Route& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class RiskFinder {
 public:
  explicit RiskFinder(Analysis& analysis)
      : dry_pools_(find_pools_that_may_run_dry(analysis.map, analysis.project.plan)) {
    examine_scope(analysis.map, {}, false);
    examine_turns(analysis);
    if (std::optional<Route> route = find_route_past_limits(analysis)) {
      risks.all.push_back({nullptr, std::move(*route)});
      risks.relevant_variants.clear();
    }
  }

  Risks risks;

 private:
  // An operation can have many risks, which `variant` and `site` tell apart. Each keeps a few
  // routes.
  void add_risk(const Operation& op, const Variant* variant, std::optional<Coord> site,
                Route route) {
    if (++route_counts_[{&op, variant, site}] <= most_routes)
      risks.all.push_back({&op, std::move(route)});
  }

  void examine_scope(const ScopeAnalysis& scope, const Route& way_in, bool is_nested) {
    for (size_t index = 0; index < scope.steps.size(); ++index) {
      const PlanStep& step = scope.steps[index];
      const OperationInfo& info = step.op->info;
      if (can_fail(info.when)) add_risk(*step.op, nullptr, std::nullopt, way_in);
      if (info.chance == 0 || is_never_true(info.when)) continue;
      if (step.fails) add_risk(*step.op, nullptr, std::nullopt, way_in);
      if (step.sites.empty()) continue;

      const auto dry = dry_pools_.find(&step);
      const std::vector<Variant>& variants = step.insertion->pool.variants();
      if (dry != dry_pools_.end() ||
          std::ranges::any_of(variants, [](const Variant& it) { return can_fail(it.when); })) {
        const Route route = dry != dry_pools_.end() ? joined_routes(way_in, dry->second) : way_in;
        add_risk(*step.op, nullptr, std::nullopt,
                 joined_routes(route, scope.sites[step.sites.back().site].route));
      }
      for (const ServedSite& served : step.sites) examine_site(scope, step, served, way_in);
      note_erased_sites(scope, index, is_nested);
    }
  }

  void examine_site(const ScopeAnalysis& scope, const PlanStep& step, const ServedSite& served,
                    const Route& way_in) {
    const PossibleSite& site = scope.sites[served.site];
    std::set<size_t>& relevant = risks.relevant_variants[step.op];
    // Two roots with one key on a cell are an error.
    if (step.insertion->takes_marker && site.other_route) {
      add_risk(*step.op, nullptr, served.on_map,
               joined_routes(joined_routes(way_in, site.route), *site.other_route));
    }
    for (const SiteOption& option : served.options) {
      const Variant& variant = *option.variant;
      if (!is_always_available(variant) || !variant.tags.empty() || option.inner != nullptr ||
          !option.brings.empty() || !option.fault.empty()) {
        relevant.insert(variant.index);
      }
      if ((option.fault.empty() && option.inner == nullptr) ||
          !why_never_picked(*step.insertion, variant, step.sites.size()).empty()) {
        continue;
      }

      // A generated site moves with the seed, so the pick is for every site.
      const bool is_fixed = site.origin != PossibleSite::Origin::generated;
      Route route = joined_routes(way_in, site.route);
      route.push_back({step.insertion, is_fixed ? std::optional(site.site.at) : std::nullopt,
                       &variant, option.turn});
      if (option.inner != nullptr) {
        if (++visits_[option.inner] <= most_routes) examine_scope(*option.inner, route, true);
        continue;
      }
      risks.failing_variants.emplace(step.op, site.site.at, variant.index);
      // A box that runs off the map is the site's fault, and any other fault is the variant's.
      const bool is_off_the_map = !option.placement.box.lies_in(scope.drawn.size());
      add_risk(*step.op, is_off_the_map ? nullptr : &variant,
               is_off_the_map && is_fixed ? std::optional(served.on_map) : std::nullopt,
               std::move(route));
    }
  }

  // A turn of the map or of a nested variant is judged by all that the roll has put there.
  void examine_turns(Analysis& analysis) {
    const Plan& plan = analysis.project.plan;
    if (plan.first_turner == nullptr || may_turn_nothing(plan)) return;
    for (const auto& [obstacle, blocked] : find_turn_obstacles(analysis)) {
      const Variant* variant = blocked;  // a lambda cannot capture a binding in older clangs
      Route route;
      for_each_variant(plan, [&](const Insertion* insertion, const Variant& it) {
        if (&it == variant) route.push_back({insertion, std::nullopt, &it, {}});
      });
      add_risk(*plan.first_turner, variant, std::nullopt, std::move(route));
      risks.relevant_variants.clear();
    }
  }

  // If a site's box covers a marker that is served later, any variant may keep or erase that
  // marker.
  void note_erased_sites(const ScopeAnalysis& scope, size_t index, bool is_nested) {
    const PlanStep& step = scope.steps[index];
    const std::vector<Variant>& variants = step.insertion->pool.variants();
    std::set<size_t>& relevant = risks.relevant_variants[step.op];
    if (relevant.size() == variants.size()) return;
    std::set<Coord> later;
    for (const PossibleSite& site : scope.sites) {
      if (is_nested || site.last_served > index) later.insert(site.site.at);
    }
    const auto covers_any = [&](const ServedSite& served) {
      if (later.empty() || served.options.empty()) return false;
      // The set is in the order of rows, so each row of the box takes one look.
      const Box reach = served.reach_with_faults();
      return Box{reach.corner, {1, reach.size.y, reach.size.z}}
          .find([&](Coord west) {
            const auto next = later.lower_bound(west);
            return next != later.end() && reach.holds(*next);
          })
          .has_value();
    };
    if (std::ranges::none_of(step.sites, covers_any)) return;
    for (const Variant& variant : variants) relevant.insert(variant.index);
  }

  const std::map<const PlanStep*, Route> dry_pools_;
  std::map<std::tuple<const Operation*, const Variant*, std::optional<Coord>>, size_t>
      route_counts_;
  std::map<const ScopeAnalysis*, size_t> visits_;
};

}  // namespace

std::string_view why_never_picked(const Insertion& insertion, const Variant& variant,
                                  uint64_t most_sites) {
  if (insertion.op->info.chance == 0) return "its operation's chance is 0";
  if (insertion.op->info.weight == 0) return "its operation's weight is 0";
  if (is_never_true(insertion.op->info.when)) return "its operation's \"when\" is never true";
  if (is_never_true(variant.when)) return "its \"when\" is never true";
  if (variant.weight > 0) return "";
  const auto& variants = insertion.pool.variants();
  const auto ahead = static_cast<uint64_t>(std::ranges::count_if(
      variants, [](const Variant& it) { return it.weight > 0 && is_always_available(it); }));
  return ahead >= (insertion.can_repeat ? 1 : std::max<uint64_t>(most_sites, 1))
             ? "its weight is 0 or less, and the other variants never run out"
             : "";
}

Risks find_risks(Analysis& analysis) { return std::move(RiskFinder(analysis).risks); }

}  // namespace mapgraft
