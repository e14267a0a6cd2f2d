// Goes through every combination of answers to a roll's draws, one combination for each roll. Which
// draws there are may depend on the answers before them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "roll/engine/chooser.hpp"

namespace mapgraft {

class Odometer {
 public:
  // The id of one of `offers`, none of which has a weight of 0.
  size_t answer(const Decision& decision, Purpose purpose, const std::vector<Offer>& offers);

  // Moves on to the next combination, after a roll. After the last it starts again, and is false.
  bool advance();

  // The chance that dice would give this roll's answers.
  double chance() const { return chance_; }

  // How many combinations there would be if all had as many draws and offers as this one.
  double estimated_count() const;

  // True once the same dice have been used for two different lists of offers, as in the search for
  // singletons. The two draws are then not independent, and `chance` is wrong.
  bool has_reused_dice() const { return has_reused_dice_; }

 private:
  struct Branch {
    size_t current;
    size_t count;
  };

  std::vector<Branch> branches_;
  size_t depth_ = 0;
  double chance_ = 1;
  bool has_reused_dice_ = false;
  // One roll can take several attempts. Dice give the same answer in each, so this must too. It is
  // by the key of the dice, and then by the offers.
  std::map<std::string, std::map<std::vector<Offer>, size_t>> answered_;
};

}  // namespace mapgraft
