#include "roll/engine/singletons/solver.hpp"

#include "roll/engine/singletons/backjumping.hpp"
#include "roll/engine/singletons/dependence.hpp"
#include "roll/engine/singletons/matching_search.hpp"

namespace mapgraft {
namespace {

class Solver {
 public:
  Solver(GridEditor& editor, Size map, const std::vector<Choice>& choices,
         const std::function<void(SingletonSearch&)>& attempt)
      : editor_(editor),
        budgets_(editor.budgets),
        map_(map),
        choices_(choices),
        attempt_(attempt) {}

  void solve() {
    if (try_stepwise()) return;

    const SiteDependence dependence(editor_.plan);
    MatchingSearch matching(editor_.plan, dependence.changing(), budgets_.searched);
    matching.are_sites_fixed =
        !try_matching(matching, true) && dependence.are_sites_fixed(choices_, map_);

    const uint64_t stop = budgets_.searched.used() + limits::stepwise_search;
    while (!matching.are_sites_fixed && !stepwise_.is_exhausted() &&
           budgets_.searched.used() < stop) {
      pay_for_last_attempt();
      if (try_stepwise()) return;
    }
    try {
      solve_by_matching(matching, dependence);
    } catch (const Error& error) {
      if (error.code != ErrorCode::pool || matching.are_sites_fixed) throw;
      if (solve_thoroughly(dependence)) return;
      // So that the choices are those that led to the error.
      matching.restart();
      try_matching(matching, false);
      throw;
    }
  }

 private:
  // False at a dead end.
  bool try_stepwise() {
    try {
      stepwise_.restart();
      attempt_(stepwise_);
      return true;
    } catch (const StartAgain&) {
      return false;
    }
  }

  // Returns whether an error cut the attempt short. Such an error is passed over if this was not a
  // real roll, since the real one may not have it.
  bool try_matching(MatchingSearch& matching, bool is_only_a_forecast) {
    pay_for_last_attempt();
    try {
      attempt_(matching);
      return false;
    } catch (const Error& error) {
      const bool is_real =
          matching.is_last_attempt || !(is_only_a_forecast || matching.has_met_dead_end());
      if (is_real || error.code == ErrorCode::limit) throw;
      return true;
    }
  }

  // While all the known sites can be served, each attempt either succeeds or adds a site to them.
  void solve_by_matching(MatchingSearch& matching, const SiteDependence& dependence) {
    constexpr int most_shortages = 8;
    int shortages = 0;
    do {
      const bool is_stuck = !matching.has_learnt() && has_matched_;
      if (!matching.match()) {
        // Sites that only other picks would have brought may be the cause.
        if (!matching.are_sites_fixed) matching.avoided = &dependence.site_bringers();
        matching.forget_absent_sites();
        matching.match();
        matching.is_last_attempt = matching.are_sites_fixed || ++shortages == most_shortages;
      }
      matching.is_last_attempt = matching.is_last_attempt || is_stuck;
      has_matched_ = true;
      matching.restart();
      try_matching(matching, false);
    } while (matching.has_met_dead_end());
  }

  // Most picks cannot change the sites, so those are left alone at first. One that seems not to may
  // still paint over a marker.
  bool solve_thoroughly(const SiteDependence& dependence) {
    std::set<const Insertion*> shapers;
    for_each_variant(editor_.plan, [&](const Insertion* insertion, const Variant& variant) {
      if (!variant.tags.empty() || dependence.site_bringers().contains(&variant))
        shapers.insert(insertion);
    });
    const uint64_t stop = budgets_.searched.used() + limits::stepwise_search;
    for (const bool blames_all : {false, true}) {
      ThoroughSearch search(
          [&](const Insertion& it) { return blames_all || shapers.contains(&it); });
      while (!search.is_exhausted() && budgets_.searched.used() < stop) {
        pay_for_last_attempt();
        search.restart();
        try {
          attempt_(search);
          return true;
        } catch (const StartAgain&) {
          continue;
        } catch (const Error& error) {
          if (error.code == ErrorCode::limit) throw;
          return false;
        }
      }
    }
    return false;
  }

  void pay_for_last_attempt() { budgets_.pay_for_attempt(map_, choices_.size()); }

  GridEditor& editor_;
  Budgets& budgets_;
  Size map_;
  const std::vector<Choice>& choices_;
  const std::function<void(SingletonSearch&)>& attempt_;
  StepwiseSearch stepwise_;
  bool has_matched_ = false;
};

}  // namespace

void solve_singletons(GridEditor& editor, Size map, const std::vector<Choice>& choices,
                      const std::function<void(SingletonSearch&)>& attempt) {
  Solver(editor, map, choices, attempt).solve();
}

}  // namespace mapgraft
