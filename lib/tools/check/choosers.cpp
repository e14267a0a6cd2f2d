#include "tools/check/choosers.hpp"

#include <algorithm>

#include "tools/search/host_values.hpp"

namespace mapgraft {

size_t SteeringChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  if (purpose == Purpose::chance) return 1;
  if (purpose == Purpose::order) return SeededChooser::draw(decision, purpose, offers);
  std::vector<Offer> open = offers.open();
  for (auto pick = route_.rbegin(); pick != route_.rend(); ++pick) {
    if (pick->insertion->op != decision.op || (pick->site && pick->site != decision.local))
      continue;
    const size_t wanted = purpose == Purpose::variant ? pick->variant->index : pick->turn.number();
    if (std::any_of(open.begin(), open.end(),
                    [&](const Offer& offer) { return offer.id == wanted; })) {
      return wanted;
    }
  }
  if (purpose == Purpose::variant) {
    avoid_if_possible(open, [&](const Offer& offer) {
      return risks_.failing_variants.contains({decision.op, decision.local, offer.id});
    });
    // A variant that the route needs at a later site must not be used up here.
    avoid_if_possible(open, [&](const Offer& offer) {
      return std::any_of(route_.begin(), route_.end(), [&](const RoutePick& pick) {
        return pick.insertion->op == decision.op && pick.variant->index == offer.id;
      });
    });
  }
  return SeededChooser::draw(decision, purpose, Offers(std::move(open)));
}

uint64_t SteeringChooser::dice_state(const Decision& decision, Purpose purpose) {
  const uint64_t first = SeededChooser::dice_state(decision, purpose);
  if (purpose != Purpose::when || !loads_dice) return first;
  // With a site it is asked for the variants' conditions, and without one for the operation's.
  const std::optional<Expression>* when = decision.site ? nullptr : &decision.op->info.when;
  uint64_t salt = 0;
  for (const RoutePick& pick : route_) {
    if (!decision.site || pick.insertion->op != decision.op) continue;
    when = &pick.variant->when;
    salt = pick.variant->index + 1;
  }
  return when == nullptr ? first : load_dice(*when, salt, values_, first, effort);
}

std::vector<Offer> ExhaustiveChooser::worth_trying(const Decision& decision, Purpose purpose,
                                                   const Offers& offers) const {
  std::vector<Offer> open = offers.open();
  const auto relevant = risks_.relevant_variants.find(decision.op);
  if (relevant == risks_.relevant_variants.end()) return open;
  if (relevant->second.empty()) return {open[0]};
  if (purpose != Purpose::variant) return open;
  // The first of the variants that make no difference stands for them all.
  bool has_one = false;
  std::erase_if(open, [&](const Offer& offer) {
    return !relevant->second.contains(offer.id) && std::exchange(has_one, true);
  });
  return open;
}

size_t ExhaustiveChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  return odometer_.answer(decision, purpose, worth_trying(decision, purpose, offers));
}

}  // namespace mapgraft
