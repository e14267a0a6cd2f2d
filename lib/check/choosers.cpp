#include "check/choosers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {

size_t SteeringChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  if (purpose == Purpose::chance) return 1;
  if (purpose == Purpose::order) return SeededChooser::draw(decision, purpose, offers);
  std::vector<Offer> open = offers.items();
  std::erase_if(open, [](const Offer& offer) { return offer.weight == 0; });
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
    const auto avoid_if_possible = [&](auto unwanted) {
      if (!std::all_of(open.begin(), open.end(), unwanted)) std::erase_if(open, unwanted);
    };
    avoid_if_possible([&](const Offer& offer) {
      return risks_.failing_variants.contains({decision.op, decision.local, offer.id});
    });
    // A variant that the route needs at a later site must not be used up here.
    avoid_if_possible([&](const Offer& offer) {
      return std::any_of(route_.begin(), route_.end(), [&](const RoutePick& pick) {
        return pick.insertion->op == decision.op && pick.variant->index == offer.id;
      });
    });
  }
  return SeededChooser::draw(decision, purpose, Offers(std::move(open)));
}

std::vector<size_t> ExhaustiveChooser::worth_trying(const Decision& decision, Purpose purpose,
                                                    const Offers& offers) const {
  std::vector<size_t> ids = offers.ids();
  const auto relevant = risks_.relevant_variants.find(decision.op);
  if (relevant == risks_.relevant_variants.end()) return ids;
  if (relevant->second.empty()) return {ids[0]};
  if (purpose != Purpose::variant) return ids;
  // The first of the variants that make no difference stands for them all.
  bool has_one = false;
  std::erase_if(ids, [&](size_t id) {
    return !relevant->second.contains(id) && std::exchange(has_one, true);
  });
  return ids;
}

size_t ExhaustiveChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  const std::vector<size_t> ids = worth_trying(decision, purpose, offers);
  if (ids.size() == 1) return ids[0];
  const auto [answer, is_new] = answered_.try_emplace(
      fmt::format("{} {} {} {} {}", decision.key, decision.local.text(), static_cast<int>(purpose),
                  purpose == Purpose::variant ? decision.retry : 0, joined(ids, ",")));
  if (is_new) {
    if (depth_ == branches_.size()) branches_.push_back({0, ids.size()});
    answer->second = ids.at(branches_[depth_++].current);
  }
  return answer->second;
}

bool ExhaustiveChooser::advance() {
  answered_.clear();
  depth_ = 0;
  while (!branches_.empty() && ++branches_.back().current == branches_.back().count)
    branches_.pop_back();
  return !branches_.empty();
}

}  // namespace mapgraft
