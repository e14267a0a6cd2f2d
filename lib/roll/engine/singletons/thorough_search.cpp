#include "roll/engine/singletons/thorough_search.hpp"

#include <algorithm>

namespace mapgraft {

void ThoroughSearch::restart() {
  pick_ = 0;
  taken_.clear();
}

std::vector<size_t> ThoroughSearch::begin_pick(const PendingDraw& pick) {
  ++pick_;
  does_pick_shape_sites_ = shapes_sites_(pick.insertion);
  return {};
}

bool ThoroughSearch::try_take(const Variant& variant) {
  const auto retries = retries_.find(pick_);
  if (retries != retries_.end() && retries->second.banned.contains(&variant)) return false;
  taken_[pick_] = {&variant, does_pick_shape_sites_};
  return true;
}

bool ThoroughSearch::may_pass_dead_end(const std::vector<const Variant*>& blocked) {
  std::set<size_t> wanted;
  for (const Variant* variant : blocked) {
    if (variant->singleton) wanted.insert(*variant->singleton);
  }
  std::set<size_t> blamed = retries_[pick_].blamed;
  for (const auto& [pick, taken] : taken_) {
    const std::optional<size_t> singleton = taken.variant->singleton;
    if (taken.shapes_sites || (singleton && wanted.contains(*singleton))) blamed.insert(pick);
  }
  std::erase_if(blamed, [&](size_t pick) { return !taken_.contains(pick); });
  is_exhausted_ = blamed.empty();
  if (is_exhausted_) throw StartAgain{};

  const size_t latest = blamed.extract(std::prev(blamed.end())).value();
  retries_.erase(retries_.upper_bound(latest), retries_.end());
  retries_[latest].blamed.merge(blamed);
  retries_[latest].banned.insert(taken_.at(latest).variant);
  throw StartAgain{};
}

}  // namespace mapgraft
