// Takes each group of sites through all its combinations, all groups at once. Decisions about the
// whole map, such as its turn, are the outer loop. `Search::enumerate` makes the rolls.
#pragma once

#include <string>
#include <vector>

#include "tools/search/odometer.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/site_groups.hpp"

namespace mapgraft {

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
