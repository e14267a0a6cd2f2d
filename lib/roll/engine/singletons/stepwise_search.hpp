// Searches by trial: at a dead end it goes back to the latest pick that took a singleton that the
// site wanted, and bans that singleton there. This is conflict-directed backjumping.
//
// Going back means starting the roll again, and the number of attempts can grow exponentially. But
// it assumes nothing about the config, and its result is the definition of a seed's roll.
#pragma once

#include <map>
#include <set>

#include "roll/engine/singletons/search.hpp"

namespace mapgraft {

class StepwiseSearch final : public SingletonSearch {
 public:
  // Call it before each attempt. The bans stay.
  void restart();

  // Whether a dead end was left with no earlier pick to change.
  bool is_exhausted() const { return is_exhausted_; }

  std::vector<size_t> begin_pick(const PendingDraw& pick) override;
  bool try_take(const Variant& variant) override;
  void take_forced(const Variant& /*variant*/) override {}
  bool may_pass_dead_end(const std::vector<const Variant*>& blocked) override;

 private:
  struct Retries {
    std::vector<size_t> banned;  // singletons
    std::set<size_t> blamed;     // the earlier picks that helped to cause those bans
  };

  size_t pick_ = 0;                    // picks are numbered from 1 in each attempt
  std::map<size_t, size_t> drawn_by_;  // from a singleton to the pick that drew it
  std::map<size_t, Retries> retries_;  // by pick
  bool is_exhausted_ = false;
};

}  // namespace mapgraft
