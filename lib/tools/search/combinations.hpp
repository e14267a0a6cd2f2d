// Takes each group of sites through all its combinations, all groups at once. Decisions about the
// whole map, such as its turn, are the outer loop. `Search::enumerate` makes the rolls.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "roll/engine/chooser.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/site_groups.hpp"

namespace mapgraft {

// Goes through every combination of answers to a roll's draws, one combination for each roll. Which
// draws there are may depend on the answers before them.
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

class Combinations {
 public:
  // With `risks`, the choices that cannot cause a failure are tried with one value only.
  explicit Combinations(const SiteGroups& groups, const Risks* risks = nullptr)
      : groups_(groups), risks_(risks), odometers_(groups.count), is_done_(groups.count) {}

  size_t answer(const Decision& decision, Purpose purpose, const Offers& offers);

  // Call one after each roll. Each is false after its last combination.
  bool advance_groups();
  bool advance_map() { return map_.advance(); }

  // The chance of this roll's combination. It is 0 for a group that has had all of its own.
  double chance_of_group(size_t group) const {
    return is_done_[group] ? 0 : odometers_[group].chance();
  }
  double chance_of_map() const { return map_.chance(); }

  // A roll's choices must be given in order, since a nested one belongs to the site before it.
  size_t group_of(const Choice& choice) { return enter(choice.op, choice.site); }

  // Whether the groups were found to affect each other. They do if a roll fails.
  bool has_spoilt_groups(const Roll& roll) const {
    return groups_.count > 1 && (roll.error || do_groups_meet_);
  }

  // A guess, from this roll, at how many there will be.
  double estimated_rolls() const;

  std::string why_incomplete;  // why these are not all the rolls that there are, or ""
  // Whether the dice that an operation throws for itself are such a reason. By default they are.
  std::function<bool(const Operation&)> dice_matter;
  bool has_true_chances() const;

 private:
  size_t enter(const Operation* op, std::optional<Coord> site);

  const SiteGroups& groups_;
  const Risks* risks_;
  Odometer map_;
  std::vector<Odometer> odometers_;  // by group
  std::vector<bool> is_done_;
  size_t group_ = 0;  // of the site that is being filled
  bool do_groups_meet_ = false;
};

}  // namespace mapgraft
