#include "tools/search/odometer.hpp"

#include "base/text.hpp"

namespace mapgraft {

size_t Odometer::answer(const Decision& decision, Purpose purpose,
                        const std::vector<Offer>& offers) {
  if (offers.size() == 1) return offers[0].id;
  auto& by_offers =
      answered_[fmt::format("{} {} {} {}", decision.key, decision.site ? decision.local.text() : "",
                            static_cast<int>(purpose), retry_of(decision, purpose))];
  const auto [known, is_new] = by_offers.try_emplace(offers);
  if (!is_new) return known->second;
  has_reused_dice_ = has_reused_dice_ || by_offers.size() > 1;
  if (depth_ == branches_.size()) branches_.push_back({0, offers.size()});
  // A draw's offers can change from roll to roll, if choices that are made elsewhere bear on them.
  Branch& branch = branches_[depth_++];
  branch = {std::min(branch.current, offers.size() - 1), offers.size()};
  const Offer& taken = offers[branch.current];
  double total = 0;
  for (const Offer& offer : offers) total += offer.weight;
  chance_ *= taken.weight / total;
  return known->second = taken.id;
}

bool Odometer::advance() {
  answered_.clear();
  depth_ = 0;
  chance_ = 1;
  while (!branches_.empty() && ++branches_.back().current == branches_.back().count)
    branches_.pop_back();
  return !branches_.empty();
}

double Odometer::estimated_count() const {
  double count = 1;
  for (const Branch& branch : branches_) count *= static_cast<double>(branch.count);
  return count;
}

}  // namespace mapgraft
