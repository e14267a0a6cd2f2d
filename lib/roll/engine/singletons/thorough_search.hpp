// The last resort, for when variants add or remove the very sites that need singletons. At a dead
// end it goes back to a pick that took a wanted singleton, as the stepwise search does, but also to
// one that may have brought the site, and tries each of that pick's other variants.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "roll/engine/singletons/search.hpp"

namespace mapgraft {

class ThoroughSearch final : public SingletonSearch {
 public:
  // `shapes_sites` says whether the picks of an insertion may change which sites there are.
  explicit ThoroughSearch(std::function<bool(const Insertion&)> shapes_sites)
      : shapes_sites_(std::move(shapes_sites)) {}

  // Call it before each attempt.
  void restart();
  bool is_exhausted() const { return is_exhausted_; }

  std::vector<size_t> begin_pick(const PendingDraw& pick) override;
  bool try_take(const Variant& variant) override;
  void take_forced(const Variant& /*variant*/) override {}
  bool may_pass_dead_end(const std::vector<const Variant*>& blocked) override;
  bool bans_by_singleton() const override { return false; }

 private:
  struct Retries {
    std::set<const Variant*> banned;
    std::set<size_t> blamed;  // the earlier picks that helped to cause those bans
  };
  struct Taken {
    const Variant* variant;
    bool shapes_sites;
  };

  std::function<bool(const Insertion&)> shapes_sites_;
  size_t pick_ = 0;  // picks are numbered from 1 in each attempt
  bool does_pick_shape_sites_ = false;
  std::map<size_t, Taken> taken_;  // by pick
  std::map<size_t, Retries> retries_;
  bool is_exhausted_ = false;
};

}  // namespace mapgraft
