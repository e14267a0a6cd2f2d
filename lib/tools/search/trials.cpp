#include "tools/search/trials.hpp"

#include <algorithm>
#include <utility>

#include "base/union_find.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

// The drawn sites whose variants can meet, where there is more to that than one pick at one site.
std::vector<std::vector<Coord>> find_neighbourhoods(const ScopeAnalysis& map,
                                                    const std::vector<std::set<Coord>>& related) {
  UnionFind groups;
  std::map<size_t, Box> reach;  // by site
  std::set<size_t> are_complex;
  for (const PlanStep& step : map.steps) {
    for (const ServedSite& served : step.sites) {
      if (reach.contains(served.site)) are_complex.insert(served.site);
      if (const std::optional<Box> here = served.reach()) {
        Box& box = reach.try_emplace(served.site, *here).first->second;
        box = box.united(*here);
      }
      for (const SiteOption& option : served.options) {
        if (!option.fault.empty()) continue;
        if (option.inner != nullptr && !option.inner->steps.empty())
          are_complex.insert(served.site);
        for (const size_t brought : option.brings) groups.join(served.site, brought);
      }
    }
  }
  Grid<uint32_t> claims(reach.size() > 1 ? map.drawn.size() : Size{});  // 1 + a site
  for (const auto& [site, box] : reach) {
    if (reach.size() == 1 || map.sites[site].parent) continue;
    box.widened(1).intersected(claims.box()).for_each([&, &site = site](Coord at) {
      if (claims[at] != 0) groups.join(site, claims[at] - 1);
    });
    box.for_each([&, &site = site](Coord at) { claims[at] = static_cast<uint32_t>(site + 1); });
  }
  std::map<Coord, size_t> by_cell;
  for (const auto& [site, box] : reach) {
    if (!map.sites[site].parent) by_cell.emplace(map.sites[site].site.at, site);
  }
  for (const std::set<Coord>& cells : related) {
    std::optional<size_t> first;
    for (const Coord cell : cells) {
      const auto site = by_cell.find(cell);
      if (site != by_cell.end())
        groups.join(site->second, first.emplace(first.value_or(site->second)));
    }
  }
  std::map<size_t, std::vector<size_t>> members;
  for (const auto& [site, box] : reach) members[groups.leader_of(site)].push_back(site);
  std::vector<std::vector<Coord>> found;
  for (const auto& [leader, sites] : members) {
    if (sites.size() == 1 && !are_complex.contains(sites[0])) continue;
    std::vector<Coord> drawn;
    for (const size_t site : sites) {
      if (map.sites[site].origin == PossibleSite::Origin::drawn)
        drawn.push_back(map.sites[site].site.at);
    }
    if (!drawn.empty()) found.push_back(std::move(drawn));
  }
  return found;
}

// Whether what a site is offered can depend on what other sites have picked, or on the host.
bool has_changing_offers(const Plan& plan) {
  return !plan.singletons.empty() || !conditions_of(plan).empty() ||
         !std::ranges::all_of(plan.insertions, &Insertion::can_repeat);
}

// Whether a variant that has a site, and that a `when` may let through, is not among these.
bool has_unseen_variant(const Analysis& analysis, const std::set<const Variant*>& seen) {
  const std::set<std::string> tags = tags_of(analysis.project.plan);
  bool found = false;
  analysis.map.for_each_step([&](const ScopeAnalysis& /*scope*/, const PlanStep& step) {
    if (found || step.sites.empty() || is_never_true(step.op->info.when, tags)) return;
    found = std::ranges::any_of(step.insertion->pool.variants(), [&](const Variant& variant) {
      return (variant.when || step.op->info.when) && !seen.contains(&variant) &&
             !is_never_true(variant.when, tags);
    });
  });
  return found;
}

bool throws_dice(const Operation* op) {
  const std::optional<Targets>& targets = std::get<Paints>(op->effect).targets;
  return !targets || !targets->has_one_outcome();
}

}  // namespace

TrialChooser::Setting Trials::next_setting(const Situation& situation, const Values& values) {
  return {{std::to_string(++seed_), tracker_.analysis.request.map_file_name()},
          risks_,
          tracker_,
          situation.skipped,
          values};
}

TrackedRoll Trials::roll(Chooser& chooser, const Values& values) {
  TrackedRoll made = tracker_.roll(chooser, std::to_string(seed_), values, effort);
  if (made.roll.error) return made;
  ++rolls;
  for (const Placed& placed : made.placed) seen_.insert(placed.choice.variant);
  visit_(made);
  return made;
}

bool Trials::try_each_variant(const Situation& situation, const Values& values, Untried& untried) {
  // What was never offered may yet be: after another tag, or with other dice.
  const bool is_first = &values == situation.value_sets[0];
  const int patience =
      is_first && (has_dice_ || has_changing_offers(tracker_.analysis.project.plan)) ? 12 : 1;
  for (int in_vain = 0; in_vain < (untried.count() > 0 && is_first ? 32 : patience);) {
    // Many sites make a roll slow. The pool of any one operation is still tried to its end.
    const bool is_owed =
        seed_ < untried.largest_site && effort.has_memory() && effort.spent() < 3 * Effort::budget;
    if (!has_budget() && !is_owed) return false;
    NoveltyChooser chooser(next_setting(situation, values), untried, in_vain % 2 == 1);
    const TrackedRoll made = roll(chooser, values);
    effort.add(chooser.effort);
    const bool has_tried_any = !made.roll.error && untried.strike(made);
    in_vain = has_tried_any && (untried.count() > 0 || patience > 1) ? 0 : in_vain + 1;
  }
  return true;
}

void Trials::try_each_variant() {
  const Plan& plan = tracker_.analysis.project.plan;
  has_dice_ = std::ranges::any_of(plan.uses_own_dice, throws_dice) ||
              std::ranges::any_of(conditions_of(plan), &Expression::has_dice);
  bool has_untried = false;
  for (const Situation& situation : situations_.all) {
    Untried untried;
    for (const Values* values : situation.value_sets) {
      if (try_each_variant(situation, *values, untried)) continue;
      why_sampled = "there are too many variants to try each one";
      return;
    }
    has_untried = has_untried || untried.count() > 0;
  }
  has_tried_each = !has_untried && rolls > 0 && !has_unseen_variant(tracker_.analysis, seen_);
  if (!situations_.is_complete) why_sampled = "its operations can be skipped in too many ways";
  if (!has_tried_each) why_sampled = "some variants came in no roll that succeeds";
  if (has_dice_) why_sampled = "an operation or a \"when\" throws dice";
}

bool Trials::try_groups(const Situation& situation, const std::vector<std::vector<Coord>>& groups) {
  constexpr int most_rolls = 256;
  constexpr int samples = 16;
  std::vector<Odometer> odometers(groups.size());
  std::set<size_t> turning;  // the groups that are still going through their combinations
  std::map<Coord, Odometer*> by_site;
  for (size_t group = 0; group < groups.size(); ++group) {
    turning.insert(group);
    for (const Coord site : groups[group]) by_site[site] = &odometers[group];
  }
  const Values& values = *situation.value_sets[0];
  bool is_sampled = false;
  for (int made = 0; !turning.empty() || (is_sampled && made < samples); ++made) {
    if (made == most_rolls || !has_budget()) return false;
    NeighbourChooser chooser(next_setting(situation, values), by_site);
    is_sampled = roll(chooser, values).roll.error || is_sampled;
    std::erase_if(turning, [&](size_t group) {
      const bool is_hopeless = odometers[group].estimated_count() > most_rolls;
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
  const std::vector<std::vector<Coord>> groups = find_neighbourhoods(map, related);
  if (groups.empty()) return;
  // If one group has all the sites, its odometer sees every offer that can be made.
  const auto drawn_sites =
      std::ranges::count(map.sites, PossibleSite::Origin::drawn, &PossibleSite::origin);
  bool has_all = (groups.size() == 1 && std::cmp_equal(groups[0].size(), drawn_sites)) ||
                 !has_changing_offers(plan);
  for (const Situation& situation : situations_.all) {
    // Under each set of values, if those are few.
    constexpr size_t few = 8;
    const size_t sets = situation.value_sets.size();
    for (size_t i = 0; i < (sets <= few ? sets : 1); ++i)
      has_all = try_groups({situation.skipped, {situation.value_sets[i]}}, groups) && sets <= few &&
                has_all;
  }
  if (why_sampled.empty() && !has_all)
    why_sampled = "sites that bear on each other have too many combinations";
}

void Trials::try_together(const std::vector<const Placed*>& wanted, const Values& values) {
  for (const Situation& situation : situations_.all) {
    if (!has_budget()) return;
    Values both = *situation.value_sets[0];
    both.insert(values.begin(), values.end());
    RepeatChooser chooser(next_setting(situation, both), wanted);
    roll(chooser, both);
  }
}

}  // namespace mapgraft
