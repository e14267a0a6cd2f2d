#include "roll/engine/singletons/backjumping.hpp"

#include <algorithm>

namespace mapgraft {

void BackjumpingSearch::restart() {
  pick_ = 0;
  taken_.clear();
}

void BackjumpingSearch::go_back(const std::vector<const Variant*>& blocked) {
  std::set<std::optional<size_t>> wanted;
  for (const Variant* variant : blocked) wanted.insert(variant->singleton);
  wanted.erase(std::nullopt);
  std::set<size_t> blamed = retries_[pick_].blamed;
  for (const auto& [pick, taken] : taken_) {
    if (taken.is_always_blamed || wanted.contains(taken.variant->singleton)) blamed.insert(pick);
  }
  std::erase_if(blamed, [&](size_t pick) { return !taken_.contains(pick); });
  is_exhausted_ = blamed.empty();
  if (is_exhausted_) throw StartAgain{};
  const size_t latest = blamed.extract(std::prev(blamed.end())).value();
  retries_.erase(retries_.upper_bound(latest), retries_.end());
  retries_[latest].blamed.merge(blamed);
  retries_[latest].banned.push_back(taken_.at(latest).variant);
  throw StartAgain{};
}

std::vector<size_t> StepwiseSearch::begin_pick(const PendingDraw& /*pick*/) {
  const auto found = retries_.find(++pick_);
  if (found == retries_.end()) return {};
  return list_of(found->second.banned, [](const Variant* it) { return it->singleton.value_or(0); });
}

bool StepwiseSearch::try_take(const Variant& variant) {
  if (variant.singleton) taken_[pick_] = {&variant, false};
  return true;
}

bool StepwiseSearch::may_pass_dead_end(const std::vector<const Variant*>& blocked) {
  if (blocked.empty()) return false;  // singletons are not the cause
  go_back(blocked);
}

std::vector<size_t> ThoroughSearch::begin_pick(const PendingDraw& pick) {
  ++pick_;
  does_pick_shape_sites_ = shapes_sites_(pick.insertion);
  return {};
}

bool ThoroughSearch::try_take(const Variant& variant) {
  const auto retries = retries_.find(pick_);
  if (retries != retries_.end() && is_among(&variant, retries->second.banned)) return false;
  taken_[pick_] = {&variant, does_pick_shape_sites_};
  return true;
}

}  // namespace mapgraft
