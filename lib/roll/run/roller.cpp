#include "roll/run/roller.hpp"

#include "roll/engine/singletons/backjumping.hpp"
#include "roll/engine/singletons/solver.hpp"

namespace mapgraft {
namespace {

class AlwaysRunChooser final : public SeededChooser {
 public:
  AlwaysRunChooser(const Request& request, std::optional<uint64_t> dice_state)
      : SeededChooser(request.seed, request.map_file_name()) {
    run_.dice_state = dice_state;
  }
  const ForcedChoice* forced(const Decision& /*decision*/) override { return &run_; }

 private:
  ForcedChoice run_{ForcedChoice::Source::pick, "run"};
};

std::set<const Operation*> failed_in(const std::vector<Choice>& choices) {
  std::set<const Operation*> failed;
  for (const Choice& choice : choices) {
    if (choice.skipped == skipped_as_failed) failed.insert(choice.op);
  }
  return failed;
}

}  // namespace

Roller::Roller(const Project& project, Map map, bool is_for_one_roll)
    : map_(std::move(map)),
      editor_(map_, project.plan, project.rules.types, project.dialect),
      is_for_one_roll_(is_for_one_roll) {}

Roller::Roller(Project& project, Request& request) : Roller(project, std::move(project.map), true) {
  editor_.before_first_turn = [&] { project.learn_types(request); };
}

void Roller::attempt(Roll& roll, Chooser& chooser, const Values& values, TurnDraws& turns,
                     const FailedOperations& failed) {
  // Singletons, turns and optional operations may need several attempts, each of which starts from
  // the drawn map.
  const Plan& plan = editor_.plan;
  const bool may_take_grid =
      is_for_one_roll_ && plan.singletons.empty() && plan.first_turner == nullptr &&
      std::ranges::none_of(plan.all, [](const Operation* op) { return op->info.is_optional; });
  solve_singletons(editor_, map_.grid.size(), roll.choices, [&](SingletonSearch& search) {
    roll.grid = may_take_grid ? std::move(map_.grid) : TileGrid(map_.grid);
    roll.choices.clear();
    chooser.restart();
    RollState state{editor_, chooser, search, turns, roll.choices, values, failed};
    Scope scope{roll.grid};
    run_operations(plan.operations, state, scope, {});
    state.copies.finish(roll.grid);
    roll.turn = scope.last_turn;
    roll.names = std::move(state.names);
  });
  editor_.leave_out(failed_in(roll.choices));
  if (!roll.turn.is_none()) require_exact_turn(roll, turns);
}

void Roller::require_exact_turn(const Roll& roll, TurnDraws& turns) {
  TileGrid grid = roll.grid;
  editor_.finish(grid);
  if (!is_for_one_roll_) {
    if (const TurnObstacle* obstacle = editor_.trial_turner().find_obstacle(grid, roll.turn))
      turns.refuse(std::nullopt, "the map", roll.turn, *obstacle);
    return;
  }
  const TurnContext context = editor_.whole_map_context();
  std::swap(map_.grid, grid);
  auto turned = turn_map(map_, roll.turn, context);
  std::swap(map_.grid, grid);
  if (const auto* obstacle = std::get_if<TurnObstacle>(&turned))
    turns.refuse(std::nullopt, "the map", roll.turn, *obstacle);
  turned_ = std::get<Map>(std::move(turned));
}

Roll Roller::roll(Chooser& chooser, const Values& values, const FailedOperations& failed) {
  editor_.budgets = {};
  editor_.tiles.reset_budget();
  return roll_without(failed, chooser, values);
}

Roll Roller::roll_without(const FailedOperations& failed, Chooser& chooser, const Values& values) {
  Roll roll;
  TurnDraws turns(chooser, roll.choices);
  try {
    for (;;) {
      try {
        attempt(roll, chooser, values, turns, failed);
        return roll;
      } catch (const DrawTurnAgain&) {
        editor_.budgets.pay_for_attempt(map_.grid.size(), roll.choices.size());
      }
    }
  } catch (Error& error) {
    roll.error = std::move(error);
  }
  return roll;
}

Roll Roller::roll_past_failures(PickChooser& chooser, const Values& values,
                                FailedOperations& failed) {
  Budget failures{limits::failed_operations, "optional operations that fail"};
  Roll result = roll(chooser, values, failed);
  while (result.error && failed.add(*result.error)) {
    chooser.excuse_used();
    failures.charge(1);
    editor_.budgets.pay_for_attempt(map_.grid.size(), result.choices.size());
    result = roll_without(failed, chooser, values);
  }
  return result;
}

Roll Roller::roll(Request& request) {
  const Replay* replay = request.replay ? &*request.replay : nullptr;
  Roll roll;
  try {
    PickChooser chooser({request.seed, request.map_file_name()}, request.options.picks, replay,
                        editor_.plan);
    // A replay leaves out just those that its roll did.
    FailedOperations failed = replay != nullptr ? replay->failed_operations() : FailedOperations();
    roll = replay != nullptr && !replay->is_of_a_failure
               ? this->roll(chooser, request.options.values, failed)
               : roll_past_failures(chooser, request.options.values, failed);
    failed.warn(request.warnings());
    if (roll.error) return roll;
    chooser.require_all_used(request.warnings());
    for (const Choice& choice : roll.choices) {
      if (!choice.warning.empty()) request.warnings().add(choice.variant->where(), choice.warning);
      for (const std::string& cause : choice.refused_turns)
        request.warnings().add(choice.op->info.where, cause);
      if (const ForcedChoice* replayed = chooser.replayed(choice)) {
        ForcedChoice earlier = *replayed;
        if (!request.options.picks.empty())
          earlier.outcome.clear();  // a pick may rightly change it
        replay->require_same_room(choice, earlier, request.inputs, request.map_path);
      }
    }
  } catch (Error& error) {
    roll.error = std::move(error);
  }
  return roll;
}

void Roller::force(const Operation& op, Scope& scope, const LabelPrefix& prefix,
                   const Request& request, std::optional<uint64_t> dice_state) {
  editor_.budgets = {};
  AlwaysRunChooser chooser(request, dice_state);
  StepwiseSearch unused;
  std::vector<Choice> choices;
  TurnDraws turns(chooser, choices);
  const FailedOperations none;
  RollState state{editor_, chooser, unused, turns, choices, request.options.values, none};
  run_operation(op, state, scope, prefix);
}

Map Roller::finish(Roll& roll) {
  if (!turned_) {
    map_.grid = std::move(roll.grid);
    editor_.finish(map_.grid);
    if (roll.turn.is_none()) return std::move(map_);
    turned_ = std::get<Map>(turn_map(map_, roll.turn, editor_.whole_map_context()));
  }
  turned_->file = std::move(map_.file);  // so that the writer can reuse this buffer
  return std::move(*turned_);
}

}  // namespace mapgraft
