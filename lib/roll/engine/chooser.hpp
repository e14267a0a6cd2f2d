// Choosing is kept apart from applying: an operation lists its options, and a chooser answers.
// Seeds, picks, replays and the test rolls of `check` are all choosers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/dice.hpp"
#include "map/tile_table.hpp"
#include "roll/engine/offers.hpp"
#include "roll/engine/operation.hpp"

namespace mapgraft {

struct Choice;
struct Placement;

// Names one thing that an operation has to decide: for one of its sites, or for all of it.
struct Decision {
  const Operation* op;
  std::string_view label;  // the operation's name in reports: "2", "vault", "1#3/2"
  std::string_view key;    // its name for the dice. With an id, that stays the same if it is moved
  std::string_view
      outer_positions;          // the start of the label with positions in place of ids: "1#3/"
  std::optional<Coord> site{};  // on the map as it was drawn
  Coord local{};                // the same site on the grid that is being worked on
  size_t retry = 0;             // how many draws of this kind came before this one
};

// What a draw is for. The names go into the key of its dice, so they can never change.
enum class Purpose { chance, variant, turn, roll, when, order, branch };

// Only a variant, a turn or a branch is drawn anew. A variant's `when` must give the same answer.
inline size_t retry_of(const Decision& decision, Purpose purpose) {
  return purpose == Purpose::variant || purpose == Purpose::turn || purpose == Purpose::branch
             ? decision.retry
             : 0;
}

// The dice of a `when`, from a chooser's state. `salt` is 0 for an operation's, and for a variant's
// it is 1 more than the variant's index.
inline Dice dice_of_condition(uint64_t state, uint64_t salt) {
  return Dice(Dice(state + salt).next());
}

// An answer that a pick or a replay demands.
struct ForcedChoice {
  enum class Source { pick, report, log_line };

  Source source = Source::pick;
  std::string choice{};          // a variant, an angle, branches, "run" or "none"
  bool is_for_any_site = false;  // a pick that names no site

  // Only a replay has these.
  std::string skipped{};
  std::string file{};
  std::optional<Coord> from{};
  std::optional<Turn> turn{};
  std::optional<uint64_t> dice_state{};
  std::string type{};  // only a report has these two
  std::string outcome{};

  bool is_pick() const { return source == Source::pick; }

  // Throws the error for a pick or a replay that does not fit the files.
  [[noreturn]] void fail(const std::string& cause, std::string advice = {}) const;
};

class Chooser {
 public:
  virtual ~Chooser() = default;

  // Called before each attempt at a roll. There are several only when singletons compete.
  virtual void restart() {}

  // Called as each variant is about to be pasted, with where it will lie on the map.
  virtual void note_placed(const Choice& /*choice*/, const Placement& /*on_map*/) {}

  // Called when an operation takes its own dice, before it has changed the grid.
  virtual void note_dice(const Decision& /*decision*/, uint64_t /*state*/,
                         const TileGrid& /*grid*/) {}

  // The answer that this decision must have, or null if it is free.
  virtual const ForcedChoice* forced(const Decision& /*decision*/) { return nullptr; }

  // The id of one of the offers, which are never empty.
  virtual size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) = 0;

  // The starting state of fresh dice, for an operation that makes many draws of its own.
  virtual uint64_t dice_state(const Decision& decision, Purpose purpose) = 0;
};

// Passes every question on to another chooser. A subclass takes the notes.
class WatchingChooser : public Chooser {
 public:
  explicit WatchingChooser(Chooser& chooser) : chooser_(chooser) {}

  void restart() override { chooser_.restart(); }
  const ForcedChoice* forced(const Decision& decision) override {
    return chooser_.forced(decision);
  }
  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override {
    return chooser_.draw(decision, purpose, offers);
  }
  uint64_t dice_state(const Decision& decision, Purpose purpose) override {
    return chooser_.dice_state(decision, purpose);
  }

 private:
  Chooser& chooser_;
};

// The chooser that answers by dice.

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
