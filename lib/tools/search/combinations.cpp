#include "tools/search/combinations.hpp"

#include <algorithm>

namespace mapgraft {

size_t CombinationChooser::enter(const Operation* op, std::optional<Coord> site) {
  if (!site || !groups_.outermost.contains(op)) return group_;
  const auto found = groups_.by_site.find({op, *site});
  do_groups_meet_ = do_groups_meet_ || found == groups_.by_site.end();
  return group_ = found == groups_.by_site.end() ? 0 : found->second;
}

size_t CombinationChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  const bool is_outermost = groups_.outermost.contains(decision.op);
  if (is_outermost && purpose == Purpose::order && !groups_.joined.contains(decision.op))
    return offers.id_at(0);
  // Whether the map's turn is exact can depend on the variants of every group.
  if (is_outermost && !decision.site && decision.retry > 0) do_groups_meet_ = true;
  Odometer& odometer =
      is_outermost && !decision.site ? map_ : odometers_[enter(decision.op, decision.site)];
  return odometer.answer(decision, purpose, offers.open());
}

uint64_t CombinationChooser::dice_state(const Decision& decision, Purpose purpose) {
  why_incomplete =
      purpose == Purpose::when ? "its \"when\"s throw dice" : why_unproved(*decision.op);
  return SeededChooser::dice_state(decision, purpose);
}

bool CombinationChooser::advance_groups() {
  for (size_t group = 0; group < odometers_.size(); ++group) {
    if (!odometers_[group].advance()) is_done_[group] = true;
  }
  if (std::ranges::find(is_done_, false) != is_done_.end()) return true;
  odometers_.assign(groups_.count, {});
  is_done_.assign(groups_.count, false);
  return false;
}

double CombinationChooser::estimated_rolls() const {
  double most = 1;
  for (const Odometer& odometer : odometers_) most = std::max(most, odometer.estimated_count());
  return most * map_.estimated_count();
}

bool CombinationChooser::has_true_chances() const {
  return std::ranges::none_of(odometers_, &Odometer::has_reused_dice);
}

}  // namespace mapgraft
