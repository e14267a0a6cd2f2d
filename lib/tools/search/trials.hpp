// Real rolls that between them try every variant, for the checks that look at a finished map. One
// roll tries a variant at every site at once, so there are about as many as a site has variants.
#pragma once

#include <functional>

#include "tools/search/risks.hpp"
#include "tools/search/situations.hpp"
#include "tools/search/tracked_roll.hpp"
#include "tools/search/trial_choosers.hpp"

namespace mapgraft {

class Trials {
 public:
  // It is called for each roll that succeeds.
  using Visit = std::function<void(const TrackedRoll&)>;

  Trials(RollTracker& tracker, const Risks& risks, const std::vector<Values>& value_sets,
         Visit visit)
      : effort(tracker.analysis.roller),
        tracker_(tracker),
        risks_(risks),
        situations_(find_situations(tracker.analysis, value_sets)),
        visit_(std::move(visit)) {}

  // Each variant, in each turn, at each drawn site; and at each site that a variant brings, once
  // for that variant.
  void try_each_variant();

  // The combinations of sites that touch, that lie in one another, or that are in one of these
  // sets.
  void try_neighbours(const std::vector<std::set<Coord>>& related);

  // One roll that has these variants, as far as it can.
  void try_together(const std::vector<const Placed*>& wanted, const Values& values);

  bool has_budget() const { return effort.has_budget(); }

  Effort effort;
  uint64_t rolls = 0;  // that succeeded
  bool has_tried_each = false;
  std::string why_sampled;  // why these are not all that could differ, or ""

 private:
  // Both return false if they had to leave something out.
  bool try_each_variant(const Situation& situation, const Values& values, Untried& untried);
  bool try_groups(const Situation& situation, const std::vector<std::vector<Coord>>& groups);

  TrialChooser::Setting next_setting(const Situation& situation, const Values& values);
  TrackedRoll roll(Chooser& chooser, const Values& values);

  RollTracker& tracker_;
  const Risks& risks_;
  Situations situations_;
  Visit visit_;
  uint64_t seed_ = 0;
  bool has_dice_ = false;
  std::set<const Variant*> seen_;
};

}  // namespace mapgraft
