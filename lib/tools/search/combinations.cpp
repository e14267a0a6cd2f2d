#include "tools/search/combinations.hpp"

#include <algorithm>

namespace mapgraft {

namespace {

std::vector<Offer> worth_trying(const Decision& decision, Purpose purpose,
                                std::vector<Offer> offers, const Risks* risks) {
  if (risks == nullptr || !risks->relevant_variants.contains(decision.op)) return offers;
  const std::set<size_t>& relevant = risks->relevant_variants.at(decision.op);
  if (relevant.empty()) return {offers[0]};
  // The first of the variants that make no difference stands for them all.
  bool has_one = false;
  std::erase_if(offers, [&](const Offer& offer) {
    return purpose == Purpose::variant && !relevant.contains(offer.id) &&
           std::exchange(has_one, true);
  });
  return offers;
}

}  // namespace

size_t Combinations::enter(const Operation* op, std::optional<Coord> site) {
  if (!site || !groups_.outermost.contains(op)) return group_;
  const auto found = groups_.by_site.find({op, *site});
  do_groups_meet_ = do_groups_meet_ || found == groups_.by_site.end();
  return group_ = found == groups_.by_site.end() ? 0 : found->second;
}

size_t Combinations::answer(const Decision& decision, Purpose purpose, const Offers& offers) {
  const bool is_outermost = groups_.outermost.contains(decision.op);
  if (is_outermost && purpose == Purpose::order && !groups_.joined.contains(decision.op))
    return offers.id_at(0);
  // Whether the map's turn is exact can depend on the variants of every group.
  if (is_outermost && !decision.site && decision.retry > 0) do_groups_meet_ = true;
  Odometer& odometer =
      is_outermost && !decision.site ? map_ : odometers_[enter(decision.op, decision.site)];
  return odometer.answer(decision, purpose, worth_trying(decision, purpose, offers.open(), risks_));
}

bool Combinations::advance_groups() {
  for (size_t group = 0; group < odometers_.size(); ++group) {
    if (!odometers_[group].advance()) is_done_[group] = true;
  }
  if (std::ranges::find(is_done_, false) != is_done_.end()) return true;
  odometers_.assign(groups_.count, {});
  is_done_.assign(groups_.count, false);
  return false;
}

double Combinations::estimated_rolls() const {
  double most = 1;
  for (const Odometer& odometer : odometers_) most = std::max(most, odometer.estimated_count());
  return most * map_.estimated_count();
}

bool Combinations::has_true_chances() const {
  return std::ranges::none_of(odometers_, &Odometer::has_reused_dice);
}

}  // namespace mapgraft
