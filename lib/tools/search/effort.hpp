// Limits a search through many rolls to a few seconds. Effort is an estimate in nanoseconds, and
// not a clock, so that the result is the same on every machine.
#pragma once

#include "roll/run/roller.hpp"

namespace mapgraft {

class Effort {
 public:
  static constexpr uint64_t budget = 3'000'000'000;

  explicit Effort(Roller& roller) : roller_(roller) {}

  // Makes a roll, and counts what it cost.
  Roll roll(Chooser& chooser, const Values& values) {
    Roll made = roller_.roll(chooser, values);
    constexpr uint64_t per_roll = 30'000;
    constexpr uint64_t per_choice = 2000;
    constexpr uint64_t per_cell = 8;
    const Budgets& used = roller_.editor().budgets;
    spent_ += per_roll + per_choice * (made.choices.size() + used.steps.used()) +
              per_cell * used.written.used() + used.searched.used() + made.grid.size().cells();
    return made;
  }

  void add(uint64_t nanoseconds) { spent_ += nanoseconds; }
  uint64_t spent() const { return spent_; }
  void reset() { spent_ = 0; }

  // Every roll can add to the one table of tiles.
  bool has_memory() const {
    constexpr size_t most_tiles = 2'000'000;
    return roller_.editor().tiles.size() < most_tiles;
  }
  bool has_budget() const { return spent_ < budget && has_memory(); }

 private:
  Roller& roller_;
  uint64_t spent_ = 0;
};

}  // namespace mapgraft
