// Makes rolls of a project. It owns the caches and the budgets, and every command rolls through it.
#pragma once

#include <optional>
#include <vector>

#include "roll/engine/context.hpp"
#include "roll/run/pick_chooser.hpp"
#include "roll/run/project.hpp"

namespace mapgraft {

struct Roll {
  TileGrid grid;  // not yet finished or turned. After a failure, as far as the roll got
  Turn turn{};    // the turn of the whole map that is still to be made
  std::vector<Choice> choices{};
  std::optional<Error> error{};
  Values names{};  // what a `when` would read at its end
};

class Roller {
 public:
  // For any number of rolls. The project must outlive it.
  explicit Roller(const Project& project) : Roller(project, project.map.shallow_copy(), false) {}

  // For a single roll. It takes the map out of the project, which saves a server a copy of it.
  Roller(Project& project, Request& request);

  Roller(const Roller&) = delete;
  Roller& operator=(const Roller&) = delete;

  // The roll that the request's seed, values, picks and replay ask for. It leaves out the optional
  // operations that fail.
  Roll roll(Request& request);

  // The roll that a chooser asks for. Any operation's failure is the roll's.
  Roll roll(Chooser& chooser, const Values& values, const FailedOperations& failed = {});

  // The same, but an optional operation that fails is added to `failed`, and the roll goes on.
  Roll roll_past_failures(PickChooser& chooser, const Values& values, FailedOperations& failed);

  // Applies one operation that has no sites, whatever its `when` and `chance`, with the request's
  // seed, or with these dice.
  void force(const Operation& op, Scope& scope, const LabelPrefix& prefix, const Request& request,
             std::optional<uint64_t> dice_state = std::nullopt);

  // The finished map of its last roll, which must have succeeded. The roller cannot be used after
  // this.
  Map finish(Roll& roll);

  // Its tiles are those that the grids of all rolls refer to.
  GridEditor& editor() { return editor_; }

 private:
  Roller(const Project& project, Map map, bool is_for_one_roll);

  Roll roll_without(const FailedOperations& failed, Chooser& chooser, const Values& values);
  void attempt(Roll& roll, Chooser& chooser, const Values& values, TurnDraws& turns,
               const FailedOperations& failed);
  void require_exact_turn(const Roll& roll, TurnDraws& turns);

  Map map_;
  GridEditor editor_;
  bool is_for_one_roll_;
  std::optional<Map> turned_;  // for one roll, the turn that was found to be exact
};

}  // namespace mapgraft
