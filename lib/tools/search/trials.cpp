#include "tools/search/trials.hpp"

#include <algorithm>
#include <utility>

#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

// Whether what a site is offered can depend on what other sites have picked, or on the host.
bool has_changing_offers(const Plan& plan) {
  // A situation settles what the map's own Set operations do.
  ConfigValues settled = config_values(plan);
  for (const std::string& tag : tags_of(plan)) settled.erase(tag);
  const auto is_settled = [&](const Expression* when) {
    const std::vector<std::string> names = when->names();
    return !names.empty() && !when->has_dice() &&
           std::ranges::all_of(names, [&](const std::string& it) { return settled.contains(it); });
  };
  return !plan.singletons.empty() || !plan.counted_variants.empty() ||
         !std::ranges::all_of(conditions_of(plan), is_settled) ||
         (!plan.nested.empty() && has_branches(plan)) ||
         !std::ranges::all_of(plan.insertions, &Insertion::can_repeat);
}

// Whether a variant that has a site, and that a `when` may let through, is not among these.
bool has_unseen_variant(const Analysis& analysis, const std::set<const Variant*>& seen) {
  const ConfigValues tags = config_values(analysis.project.plan);
  bool found = false;
  const bool branches = has_branches(analysis.project.plan);
  analysis.map.for_each_step([&](const ScopeAnalysis& scope, const PlanStep& step) {
    if (found || step.sites.empty() || is_never_true(step.op->info.when, tags)) return;
    found = std::ranges::any_of(step.insertion->pool.variants(), [&](const Variant& variant) {
      return (variant.when || step.op->info.when || (branches && &scope != &analysis.map)) &&
             !seen.contains(&variant) && !is_never_true(variant.when, tags);
    });
  });
  return found;
}

// The outermost sites in which a variant of one of these files can come to lie.
std::set<Coord> sites_leading_to(const ScopeAnalysis& map, const std::set<const Submap*>& files) {
  std::set<Coord> sites;
  map.for_each_site([&](const PlanStep&, const ServedSite& served) {
    const auto may_hold_one = [&](const SiteOption& option) {
      return option.inner != nullptr || files.contains(option.variant->source);
    };
    if (std::ranges::any_of(served.options, may_hold_one))
      sites.insert(map.outermost_of(served).site.at);
  });
  return sites;
}

// Most choices of branches make no difference to any one group of sites.
class NewToGroups {
 public:
  NewToGroups(const ScopeAnalysis& map, const std::vector<std::vector<Coord>>& groups)
      : groups_(groups) {
    std::map<Coord, size_t> by_site;
    for (size_t group = 0; group < groups.size(); ++group) {
      for (const Coord site : groups[group]) by_site[site] = group;
    }
    map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      const auto group = by_site.find(map.outermost_of(served).site.at);
      if (group != by_site.end()) serves_.emplace(step.op, group->second);
    });
  }

  // The groups to which this situation is unlike any before it.
  std::vector<std::vector<Coord>> in(const Situation& situation) {
    if (situation.branching.may_run.empty()) return groups_;
    std::vector<std::vector<Coord>> found;
    for (size_t group = 0; group < groups_.size(); ++group) {
      std::vector<const Operation*> own = situation.branching.may_run;
      std::erase_if(own, [&](const Operation* op) {
        return std::holds_alternative<Inserts>(op->effect) && !serves_.contains({op, group});
      });
      if (seen_.emplace(group, own, situation.branching.values_in_use, situation.value_sets[0])
              .second)
        found.push_back(groups_[group]);
    }
    return found;
  }

 private:
  const std::vector<std::vector<Coord>>& groups_;
  std::set<std::pair<const Operation*, size_t>> serves_;
  std::set<std::tuple<size_t, std::vector<const Operation*>, std::vector<Value>, const Values*>>
      seen_;
};

}  // namespace

TrackedRoll Trials::roll(const Situation& situation, const Values& values, const Choose& choose,
                         Steering steering) {
  steering.narrow = [&](const Decision& decision, Purpose purpose,
                        const Offers& offers) -> std::vector<Offer> {
    if (purpose == Purpose::order) return {};
    if (purpose == Purpose::chance && !decision.site && !tracker_.holder_of(decision.label))
      return {situation.skipped.contains(decision.op) ? is_skipped : goes_ahead};
    if (purpose == Purpose::branch && situation.branching.chosen.contains(decision.op))
      return situation.branching.answer(decision);
    std::vector<Offer> left = search.even_offers(decision, purpose, offers);
    choose(decision, purpose, left);
    return left;
  };
  TrackedRoll made = search.track(std::to_string(++seed_), values, steering);
  if (made.roll.error) return made;
  ++proof.rolls;
  for (const Placed& placed : made.placed) seen_.insert(placed.choice.variant);
  visit_(made);
  return made;
}

bool Trials::try_each_variant(const Situation& situation, const Values& values, Untried& untried) {
  // What was never offered may yet be: after another tag, or with other dice.
  const bool is_first = &values == situation.value_sets[0];
  const int patience =
      is_first && (has_dice_ || has_changing_offers_) ? budgets::patience_for_offers : 1;
  for (int in_vain = 0;
       in_vain < (untried.count() > 0 && is_first ? budgets::patience_for_untried : patience);) {
    // Many sites make a roll slow. The pool of any one operation is still tried to its end.
    const bool is_owed = seed_ < untried.largest_site && search.has_memory() &&
                         search.spent < budgets::first_variants;
    if (!search.has_budget() && !is_owed) return false;
    uint64_t effort = 0;
    const auto dice = [&](const Decision& decision, Purpose purpose, uint64_t state) {
      return purpose == Purpose::when ? untried.load(decision, values, state, effort) : state;
    };
    const TrackedRoll made =
        roll(situation, values, std::bind_front(&Untried::narrow, &untried),
             {.dice = dice, .restart = [&] { untried.restart(in_vain % 2 == 1); }});
    search.spent += effort;
    const bool has_tried_any = !made.roll.error && untried.strike(made);
    in_vain = has_tried_any && (untried.count() > 0 || patience > 1) ? 0 : in_vain + 1;
  }
  return true;
}

void Trials::try_each_variant() {
  const Plan& plan = tracker_.analysis.project.plan;
  const auto varies = [](const Operation* op) { return std::get<Paints>(op->effect).varies(); };
  has_dice_ = std::ranges::any_of(plan.uses_own_dice, varies) ||
              std::ranges::any_of(conditions_of(plan), &Expression::has_dice);
  has_changing_offers_ = has_changing_offers(plan);
  bool has_untried = false;
  for (const Situation& situation : situations_.all) {
    Untried untried(tracker_);
    for (const Values* values : situation.value_sets) {
      if (try_each_variant(situation, *values, untried)) continue;
      return proof.doubt("there are too many variants to try each one");
    }
    has_untried = has_untried || untried.count() > 0;
  }
  has_tried_each = !has_untried && proof.rolls > 0 && !has_unseen_variant(tracker_.analysis, seen_);
  if (has_dice_) proof.doubt("an operation or a \"when\" throws dice");
  if (!has_tried_each) proof.doubt("some variants came in no roll that succeeds");
  if (!situations_.is_complete)
    proof.doubt("its operations can be skipped or chosen in too many ways");
}

bool Trials::try_groups(const Situation& situation, const std::vector<std::vector<Coord>>& groups) {
  std::vector<Odometer> odometers(groups.size());
  std::set<size_t> turning;  // the groups that are still going through their combinations
  std::map<Coord, Odometer*> by_site;
  for (size_t group = 0; group < groups.size(); ++group) {
    turning.insert(group);
    for (const Coord site : groups[group]) by_site[site] = &odometers[group];
  }
  const auto choose = [&](const Decision& decision, Purpose purpose, std::vector<Offer>& offers) {
    const std::optional<size_t> parent =
        decision.site ? tracker_.origin_of(*decision.op, decision.label, *decision.site).parent
                      : tracker_.holder_of(decision.label);
    if (!parent && !decision.site) return;
    const std::vector<Placed>& placed = tracker_.placed();
    const auto odometer = by_site.find(parent ? placed[placed[*parent].root].site()
                                              : decision.site.value_or(Coord{}));
    if (odometer != by_site.end())
      keep_only(odometer->second->answer(decision, purpose, offers), offers);
  };
  const Values& values = *situation.value_sets[0];
  bool is_sampled = false;
  for (uint64_t made = 0; !turning.empty() || (is_sampled && made < budgets::play_samples);
       ++made) {
    if (made == budgets::play_combinations || !search.has_budget()) return false;

    is_sampled = roll(situation, values, choose).roll.error || is_sampled;
    std::erase_if(turning, [&](size_t group) {
      const bool is_hopeless = odometers[group].estimated_count() > budgets::play_combinations;
      is_sampled = is_sampled || is_hopeless;
      if (!is_hopeless && odometers[group].advance()) return false;
      for (const Coord site : groups[group]) by_site.erase(site);
      return true;
    });
  }
  return !is_sampled;
}

void Trials::try_neighbours(const std::vector<std::set<Coord>>& related) {
  const ScopeAnalysis& map = tracker_.analysis.map;
  const Plan& plan = tracker_.analysis.project.plan;
  std::vector<std::vector<Coord>> groups = find_neighbourhoods(map, related);
  if (!search.open.focus.empty()) {
    const std::set<Coord> sites = sites_leading_to(map, search.open.focus);
    std::erase_if(groups, [&](const std::vector<Coord>& group) {
      return std::ranges::none_of(group, [&](Coord site) { return sites.contains(site); });
    });
    proof.doubt("only some sites were combined");
  }
  if (groups.empty()) return;
  // If one group has all the sites, its odometer sees every offer that can be made.
  const auto drawn_sites =
      std::ranges::count(map.sites, PossibleSite::Origin::drawn, &PossibleSite::origin);
  bool has_all = (groups.size() == 1 && std::cmp_equal(groups[0].size(), drawn_sites)) ||
                 !has_changing_offers(plan);
  NewToGroups new_groups(map, groups);
  for (const Situation& situation : situations_.all) {
    const std::vector<std::vector<Coord>> its_groups = new_groups.in(situation);
    // Under each set of values, if those are few.
    constexpr size_t few = 8;
    const size_t sets = situation.value_sets.size();
    for (size_t i = 0; i < (sets <= few ? sets : 1); ++i)
      has_all = try_groups({situation.skipped, {situation.value_sets[i]}, situation.branching},
                           its_groups) &&
                sets <= few && has_all;
  }
  if (!has_all) proof.doubt("sites that bear on each other have too many combinations");
}

void Trials::try_together(const std::vector<const Placed*>& wanted, const Values& values) {
  std::map<std::pair<const Operation*, std::optional<Coord>>, const Choice*> choices;
  for (const Placed* placed : wanted)
    choices[{placed->choice.op, placed->choice.site}] = &placed->choice;
  const auto choose = [&](const Decision& decision, Purpose purpose, std::vector<Offer>& offers) {
    if (purpose == Purpose::chance) return keep_only(goes_ahead.id, offers);
    if (purpose == Purpose::branch) return;
    const auto found = choices.find({decision.op, decision.site});
    if (found == choices.end()) return;
    const Choice& choice = *found->second;
    keep_only(
        purpose == Purpose::variant ? choice.variant->index : choice.turn.value_or(Turn{}).number(),
        offers);
  };

  for (const Situation& situation : situations_.all) {
    if (!search.has_budget()) return;
    Values both = *situation.value_sets[0];
    both.insert(values.begin(), values.end());
    roll(situation, both, choose);
  }
}

}  // namespace mapgraft
