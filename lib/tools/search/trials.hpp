// Real rolls that between them try every variant, for the checks that look at a finished map. One
// roll tries a variant at every site at once, so there are about as many as a site has variants.
#pragma once

#include <functional>

#include "tools/search/risks.hpp"
#include "tools/search/situations.hpp"
#include "tools/search/tracked_roll.hpp"
#include "tools/search/untried.hpp"

namespace mapgraft {

class Trials {
 public:
  // It is called for each roll that succeeds.
  using Visit = std::function<void(const TrackedRoll&)>;

  Trials(OpenProject& open, Visit visit)
      : search(open),
        tracker_(open.tracker()),
        situations_(find_situations(open.analysis(), open.value_sets())),
        visit_(std::move(visit)) {
    open.risks();  // they cannot be worked out in the middle of a roll
  }

  // Each variant, in each turn, at each drawn site; and at each site that a variant brings, once
  // for that variant.
  void try_each_variant();

  // The combinations of sites that touch, that lie in one another, or that are in one of these
  // sets.
  void try_neighbours(const std::vector<std::set<Coord>>& related);

  // One roll that has these variants, as far as it can.
  void try_together(const std::vector<const Placed*>& wanted, const Values& values);

  Search search;
  Proof proof;  // over the rolls that succeeded
  bool has_tried_each = false;

 private:
  // Both return false if they had to leave something out.
  bool try_each_variant(const Situation& situation, const Values& values, Untried& untried);
  bool try_groups(const Situation& situation, const std::vector<std::vector<Coord>>& groups);

  // It keeps away from the variants that are known to fail, skips what the situation does, and
  // leaves the rest to `choose`. That gets offers of the weight 1, and may take some out.
  using Choose = std::function<void(const Decision&, Purpose, std::vector<Offer>&)>;
  TrackedRoll roll(const Situation& situation, const Values& values, const Choose& choose,
                   Steering steering = {});

  const RollTracker& tracker_;
  Situations situations_;
  Visit visit_;
  uint64_t seed_ = 0;
  bool has_dice_ = false;
  std::set<const Variant*> seen_;
};

}  // namespace mapgraft
