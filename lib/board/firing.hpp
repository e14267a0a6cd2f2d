// Firing an event on a tile, for a subject with a type and stats.
#pragma once

#include <string>
#include <vector>

#include "base/json_writer.hpp"
#include "base/limits.hpp"
#include "board/tile_file.hpp"

namespace mapgraft {

class Firing {
 public:
  Firing(const TileFile& tile, std::string subject, Values stats, Dice dice)
      : tile_(tile), subject_(std::move(subject)), stats_(std::move(stats)), dice_(dice) {}

  void fire(const std::string& event);

  const Values& stats() const { return stats_; }
  std::string text() const;

  // The keys `rolls`, `effects` and `stats`, into an open object.
  void describe(JsonWriter& json) const;

 private:
  struct Effect {
    std::string event;
    const Action* action;
    Value result;
  };

  void perform(const std::string& event, const Action& action);
  Value evaluate(const Expression& expression);

  const TileFile& tile_;
  std::string subject_;
  Values stats_;
  Dice dice_;
  std::vector<Throw> throws_;
  std::vector<Effect> effects_;
  size_t depth_ = 0;
  uint64_t actions_ = 0;
  Budget work_{limits::event_steps, "steps of arithmetic and dice in one chain of events"};
};

}  // namespace mapgraft
