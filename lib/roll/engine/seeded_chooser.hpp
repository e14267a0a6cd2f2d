// The chooser that answers by dice.
#pragma once

#include <string>

#include "base/dice.hpp"
#include "roll/engine/chooser.hpp"

namespace mapgraft {

// Each draw is keyed by the seed, the map's file name, the operation, the site and the purpose. So
// two maps roll independently under one seed, and editing one operation does not change the others.
class SeededChooser : public Chooser {
 public:
  SeededChooser(std::string seed, std::string map_name)
      : seed_(std::move(seed)), map_name_(std::move(map_name)) {}

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override;
  uint64_t dice_state(const Decision& decision, Purpose purpose) override;

 private:
  Dice dice_for(const Decision& decision, Purpose purpose) const;

  std::string seed_;
  std::string map_name_;
};

}  // namespace mapgraft
