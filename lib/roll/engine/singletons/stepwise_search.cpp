#include "roll/engine/singletons/stepwise_search.hpp"

namespace mapgraft {

void StepwiseSearch::restart() {
  pick_ = 0;
  drawn_by_.clear();
}

std::vector<size_t> StepwiseSearch::begin_pick(const PendingDraw& /*pick*/) {
  const auto found = retries_.find(++pick_);
  return found == retries_.end() ? std::vector<size_t>() : found->second.banned;
}

bool StepwiseSearch::try_take(const Variant& variant) {
  if (variant.singleton) drawn_by_[*variant.singleton] = pick_;
  return true;
}

bool StepwiseSearch::may_pass_dead_end(const std::vector<const Variant*>& blocked) {
  if (blocked.empty()) return false;  // singletons are not the cause
  std::set<size_t> blamed = retries_[pick_].blamed;
  for (const Variant* variant : blocked) {
    const auto holder = variant->singleton ? drawn_by_.find(*variant->singleton) : drawn_by_.end();
    if (holder != drawn_by_.end()) blamed.insert(holder->second);
  }
  is_exhausted_ = blamed.empty();
  if (is_exhausted_) throw StartAgain{};

  const size_t latest = blamed.extract(std::prev(blamed.end())).value();
  retries_.erase(retries_.upper_bound(latest), retries_.end());
  retries_[latest].blamed.merge(blamed);
  for (const auto& [singleton, pick] : drawn_by_) {
    if (pick == latest) retries_[latest].banned.push_back(singleton);
  }
  throw StartAgain{};
}

}  // namespace mapgraft
