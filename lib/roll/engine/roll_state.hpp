// Everything that changes during one attempt at a roll, apart from the grid.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/expr/value.hpp"
#include "roll/engine/available_variants.hpp"
#include "roll/engine/choice.hpp"
#include "roll/engine/copy_ids.hpp"
#include "roll/engine/grid_editor.hpp"
#include "roll/engine/singletons/search.hpp"
#include "roll/engine/turn_draws.hpp"

namespace mapgraft {

struct RollState {
  // The reference lasts until the next choice is recorded.
  Choice& record(Choice choice) {
    if (choices.size() == limits::choices) {
      require_within(choices.size() + 1, limits::choices, "choices in one run");
    }
    return choices.emplace_back(std::move(choice));
  }

  GridEditor& editor;
  Chooser& chooser;
  SingletonSearch& search;
  TurnDraws& turns;
  std::vector<Choice>& choices;
  Values names;  // what a `when` can read: the host's values, and the tags set so far

  std::vector<std::string_view> tags_set{};  // in order, each once
  TakenSingletons singletons{};
  CopyIds copies{editor.tiles, editor.types};
  std::map<const Insertion*, AvailableVariants> pools{};
  size_t depth = 0;  // of repeats and nested configs
};

}  // namespace mapgraft
