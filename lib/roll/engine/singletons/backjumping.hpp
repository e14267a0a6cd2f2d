// Searches by trial. At a dead end it goes back to the latest pick that is to blame, and bans there
// what that pick took. This is conflict-directed backjumping. Going back means starting the roll
// again, and the number of attempts can grow exponentially.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "roll/engine/singletons/search.hpp"

namespace mapgraft {

class BackjumpingSearch : public SingletonSearch {
 public:
  // Call it before each attempt. The bans stay.
  void restart();
  // Whether a dead end was left with no earlier pick to change.
  bool is_exhausted() const { return is_exhausted_; }
  void take_forced(const Variant& /*variant*/) override {}

 protected:
  struct Retries {
    std::vector<const Variant*> banned;
    std::set<size_t> blamed;  // the earlier picks that helped to cause those bans
  };
  struct Taken {
    const Variant* variant;
    bool is_always_blamed;
  };

  // It blames the picks that hold the singleton of one of these variants.
  [[noreturn]] void go_back(const std::vector<const Variant*>& blocked);

  size_t pick_ = 0;                // picks are numbered from 1 in each attempt
  std::map<size_t, Taken> taken_;  // by pick
  std::map<size_t, Retries> retries_;

 private:
  bool is_exhausted_ = false;
};

// It bans a variant's singleton with it. It assumes nothing about the config, and its result is the
// definition of a seed's roll.
class StepwiseSearch final : public BackjumpingSearch {
 public:
  std::vector<size_t> begin_pick(const PendingDraw& pick) override;
  bool try_take(const Variant& variant) override;
  bool may_pass_dead_end(const std::vector<const Variant*>& blocked) override;
};

// The last resort, for when variants add or remove the very sites that need singletons. It also
// blames the picks that may have brought the site, and tries each of their other variants.
class ThoroughSearch final : public BackjumpingSearch {
 public:
  // `shapes_sites` says whether the picks of an insertion may change which sites there are.
  explicit ThoroughSearch(std::function<bool(const Insertion&)> shapes_sites)
      : shapes_sites_(std::move(shapes_sites)) {}

  std::vector<size_t> begin_pick(const PendingDraw& pick) override;
  bool try_take(const Variant& variant) override;
  bool may_pass_dead_end(const std::vector<const Variant*>& blocked) override { go_back(blocked); }
  bool bans_by_singleton() const override { return false; }

 private:
  std::function<bool(const Insertion&)> shapes_sites_;
  bool does_pick_shape_sites_ = false;
};

}  // namespace mapgraft
