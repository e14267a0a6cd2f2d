// A chooser that gives every combination of answers, with no reasoning at all.
#pragma once

#include <map>

#include "base/text.hpp"
#include "roll/engine/chooser.hpp"

namespace mapgraft::test {

class BruteForce final : public Chooser {
 public:
  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override {
    const std::vector<Offer> open = offers.open();
    std::string name = fmt::format("{} {} {} {}", decision.key, decision.local.text(),
                                   static_cast<int>(purpose), retry_of(decision, purpose));
    for (const Offer& offer : open) name += fmt::format(" {}", offer.id);
    const auto [place, is_new] = places_.try_emplace(name, places_.size());
    if (place->second == digits_.size()) digits_.emplace_back(0, open.size());
    const Offer& taken = open[digits_[place->second].first];
    if (is_new) chance *= static_cast<double>(taken.weight) / static_cast<double>(offers.total());
    return taken.id;
  }
  uint64_t dice_state(const Decision& /*decision*/, Purpose /*purpose*/) override { return 0; }

  bool next() {
    places_.clear();
    chance = 1;
    while (!digits_.empty() && ++digits_.back().first == digits_.back().second) digits_.pop_back();
    return !digits_.empty();
  }

  double chance = 1;  // of this combination

 private:
  std::map<std::string, size_t> places_;
  std::vector<std::pair<size_t, size_t>> digits_;
};

}  // namespace mapgraft::test
