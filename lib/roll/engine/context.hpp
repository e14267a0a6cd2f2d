// Runs operations, and gives each one what it needs while it is applied.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/dice.hpp"
#include "base/expr/value.hpp"
#include "roll/engine/available_variants.hpp"
#include "roll/engine/choice.hpp"
#include "roll/engine/copy_ids.hpp"
#include "roll/engine/grid_editor.hpp"
#include "roll/engine/optional.hpp"
#include "roll/engine/scope.hpp"
#include "roll/engine/singletons/search.hpp"
#include "roll/engine/turn_draws.hpp"

namespace mapgraft {

// Everything that changes during one attempt at a roll, apart from the grid.
struct RollState {
  void set_name(std::string_view name, const Value& value);

  // The reference lasts until the next choice is recorded.
  Choice& record(Choice choice) {
    require_room_for(1);
    return choices.emplace_back(std::move(choice));
  }
  void require_room_for(size_t more_choices) const {
    require_within(choices.size() + more_choices, limits::choices, "choices in one run");
  }

  GridEditor& editor;
  Chooser& chooser;
  SingletonSearch& search;
  TurnDraws& turns;
  std::vector<Choice>& choices;
  Values names;  // what a `when` can read: the host's values, and those set so far
  const FailedOperations& failed;

  std::vector<std::string_view> names_changed{};  // in order
  std::vector<size_t> counted_uses{};  // the `counter` of each variant that is used, in order
  TakenSingletons singletons{};
  CopyIds copies{editor.tiles, editor.types};
  std::map<const Insertion*, AvailableVariants> pools{};
  size_t depth = 0;  // of repeats and nested configs
};

// These handle `when`, `chance` and picks for an operation that is decided as a whole, and add the
// operation's place to any error.
void run_operations(const Operations& operations, RollState& state, Scope& scope,
                    const LabelPrefix& prefix);
void run_operation(const Operation& op, RollState& state, Scope& scope, const LabelPrefix& prefix);

// One application of one operation.
class OperationContext {
 public:
  OperationContext(const Operation& op, RollState& its_state, Scope& its_scope,
                   const LabelPrefix& its_prefix)
      : state(its_state),
        editor(its_state.editor),
        scope(its_scope),
        grid(its_scope.grid),
        prefix(its_prefix),
        label(its_prefix.label_of(op.info)),
        op_(op),
        key_(its_prefix.key_of(op.info)) {}

  // The decision for a site on `grid`, or with no site, for the whole operation.
  Decision decision(std::optional<Coord> site = std::nullopt) const;
  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) const {
    return state.chooser.draw(decision, purpose, offers);
  }

  // `salt` gives different dice to several conditions of one decision.
  bool is_true(const Expression& condition, const Decision& decision, uint64_t salt = 0) const;

  // Evaluates the operation's `when` and keeps the answer, so that tags that the operation itself
  // goes on to set cannot change it.
  void evaluate_when();

  // "when" or "chance" if that key skips this decision, or "" if it goes ahead.
  std::string_view reason_to_skip(const Decision& decision);

  // For an operation that is decided as a whole. This says whether it runs, and records that as a
  // choice.
  bool decide_whole();

  // For the `apply` of such an operation.
  const ForcedChoice* forced() const { return forced_; }
  Choice& choice() { return state.choices[choice_]; }
  Dice dice();  // its own dice, which a replay restores

  RollState& state;
  GridEditor& editor;
  Scope& scope;
  TileGrid& grid;
  const LabelPrefix& prefix;
  const std::string label;

 private:
  const Operation& op_;
  std::string key_;
  std::optional<bool> when_is_true_;
  const ForcedChoice* forced_ = nullptr;
  size_t choice_ = 0;
};

// A repeat or a Set that always runs decides nothing, so reports have no choice for it.
bool is_left_out_of_reports(const Operation& op);

}  // namespace mapgraft
