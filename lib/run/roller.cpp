#include "run/roller.hpp"

#include "engine/singletons/solver.hpp"
#include "engine/singletons/stepwise_search.hpp"
#include "run/pick_chooser.hpp"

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

}  // namespace

Roller::Roller(const Project& project, Map map, bool is_for_one_roll)
    : map_(std::move(map)),
      editor_(map_, project.plan, project.rules.types, project.dialect),
      is_for_one_roll_(is_for_one_roll) {}

Roll Roller::roll(Chooser& chooser, const Values& values) {
  editor_.budgets = {};
  editor_.tiles.reset_budget();
  Roll roll;
  // Singletons may need several attempts, each of which starts from the drawn map.
  const bool may_take_grid = is_for_one_roll_ && editor_.plan.singletons.empty();
  const auto attempt = [&](SingletonSearch& search) {
    if (may_take_grid) {
      roll.grid = std::move(map_.grid);
    } else {
      roll.grid = map_.grid;
    }
    roll.choices.clear();
    chooser.restart();
    RollState state{editor_, chooser, search, roll.choices, values};
    Scope scope{roll.grid};
    run_operations(editor_.plan.operations, state, scope, {});
    roll.turn = scope.last_turn;
  };
  try {
    solve_singletons(editor_, map_.grid.size(), roll.choices, attempt);
  } catch (Error& error) {
    roll.error = std::move(error);
  }
  return roll;
}

Roll Roller::roll(Request& request) {
  const Replay* replay = request.replay ? &*request.replay : nullptr;
  Roll roll;
  try {
    PickChooser chooser({request.seed, request.map_file_name()}, request.options.picks, replay,
                        editor_.plan);
    roll = this->roll(chooser, request.options.values);
    if (roll.error) return roll;
    chooser.require_all_used(request.warnings());
    for (const Choice& choice : roll.choices) {
      if (!choice.warning.empty()) request.warnings().add(choice.variant->where(), choice.warning);
    }
  } catch (Error& error) {
    roll.error = std::move(error);
    return roll;
  }
  if (replay != nullptr) replay->compare_choices(roll.choices, request.warnings());
  return roll;
}

void Roller::force(const Operation& op, Scope& scope, const LabelPrefix& prefix,
                   const Request& request, std::optional<uint64_t> dice_state) {
  editor_.budgets = {};
  AlwaysRunChooser chooser(request, dice_state);
  StepwiseSearch unused;
  std::vector<Choice> choices;
  RollState state{editor_, chooser, unused, choices, request.options.values};
  run_operation(op, state, scope, prefix);
}

Map Roller::finish(Roll& roll, Warnings& warnings) {
  map_.grid = std::move(roll.grid);
  editor_.finish(map_.grid);
  Map map = roll.turn.is_none() ? std::move(map_) : editor_.turn_whole_map(roll.turn);
  add_turn_warnings(editor_.turn_warnings, warnings);
  return map;
}

}  // namespace mapgraft
