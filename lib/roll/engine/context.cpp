#include "roll/engine/context.hpp"

#include "base/text.hpp"

namespace mapgraft {

void RollState::set_name(std::string_view name, const Value& value) {
  if (std::exchange(names[std::string(name)], value) != value) names_changed.push_back(name);
}

void run_operation(const Operation& op, RollState& state, Scope& scope, const LabelPrefix& prefix) {
  OperationContext context(op, state, scope, prefix);
  try {
    state.editor.budgets.steps.charge(1);
    if (state.failed.has(op, context.label)) {
      state.record({&op, context.label, std::string(skipped_as_failed)});
      return;
    }
    if (op.error) throw Error(*op.error);
    const bool decides_each_site = std::holds_alternative<Inserts>(op.effect);
    if (decides_each_site || context.decide_whole()) op.apply(context);
  } catch (Error& error) {
    op.info.explain(error, "running", context.label);
    throw;
  }
}

void run_operations(const Operations& operations, RollState& state, Scope& scope,
                    const LabelPrefix& prefix) {
  require_within(++state.depth, limits::nesting, "levels of repeats and nested configs");
  if (operations.empty()) state.editor.budgets.steps.charge(1);
  for (const auto& op : operations) run_operation(*op, state, scope, prefix);
  --state.depth;
}

bool is_left_out_of_reports(const Operation& op) {
  return (std::holds_alternative<Repeats>(op.effect) || std::holds_alternative<Sets>(op.effect)) &&
         as_choice(&op) == nullptr && op.info.always_runs();
}

Decision OperationContext::decision(std::optional<Coord> site) const {
  if (!site) return {&op_, label, key_, prefix.positions};
  return {&op_, label, key_, prefix.positions, scope.on_map(*site), *site};
}

bool OperationContext::is_true(const Expression& condition, const Decision& decision,
                               uint64_t salt) const {
  editor.budgets.searched.charge(condition.cost());
  Dice dice = condition.has_dice()
                  ? dice_of_condition(state.chooser.dice_state(decision, Purpose::when), salt)
                  : Dice(0);
  return mapgraft::is_true(condition.evaluate(state.names, dice));
}

void OperationContext::evaluate_when() {
  if (!when_is_true_) when_is_true_ = !op_.info.when || is_true(*op_.info.when, decision());
}

std::string_view OperationContext::reason_to_skip(const Decision& decision) {
  evaluate_when();
  if (when_is_true_ == false) return "when";
  if (op_.info.chance == 100) return "";
  const auto chance = static_cast<uint32_t>(op_.info.chance);
  const bool runs =
      chance != 0 && draw(decision, Purpose::chance, Offers({{1, chance}, {0, 100 - chance}})) == 1;
  return runs ? "" : "chance";
}

bool OperationContext::decide_whole() {
  forced_ = state.chooser.forced(decision());
  std::string skipped;
  if (forced_ == nullptr) {
    skipped = reason_to_skip(decision());
  } else if (forced_->source == ForcedChoice::Source::report || !forced_->skipped.empty()) {
    skipped = forced_->skipped;
  } else if (forced_->choice == "none") {
    skipped = "pick";
  } else if (forced_->choice != "run" && !std::holds_alternative<TurnsMap>(op_.effect) &&
             as_choice(&op_) == nullptr) {
    forced_->fail(fmt::format("{} has no choice {}", op_.info.type, in_quotes(forced_->choice)),
                  "it takes \"run\" or \"none\"");
  }
  choice_ = state.choices.size();
  if (!is_left_out_of_reports(op_) || !skipped.empty()) state.record({&op_, label, skipped});
  return skipped.empty();
}

Dice OperationContext::dice() {
  const uint64_t roll = forced_ != nullptr && forced_->dice_state
                            ? *forced_->dice_state
                            : state.chooser.dice_state(decision(), Purpose::roll);
  state.chooser.note_dice(decision(), roll, grid);
  choice().dice_state = roll;
  return Dice(roll);
}

}  // namespace mapgraft
