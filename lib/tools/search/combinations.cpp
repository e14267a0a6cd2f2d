#include "tools/search/combinations.hpp"

#include <algorithm>

#include "base/text.hpp"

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
  if (is_outermost && !decision.site && purpose == Purpose::turn && decision.retry > 0)
    do_groups_meet_ = true;
  Odometer& odometer =
      is_outermost && !decision.site ? map_ : odometers_[enter(decision.op, decision.site)];
  return odometer.answer(decision, purpose, worth_trying(decision, purpose, offers.open(), risks_));
}

bool Combinations::advance_groups() {
  for (size_t group = 0; group < odometers_.size(); ++group) {
    if (!odometers_[group].advance()) is_done_[group] = true;
  }
  if (is_among(false, is_done_)) return true;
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
