// One decision that a roll has made. The report is a list of these.
#pragma once

#include <optional>
#include <string>

#include "roll/engine/chooser.hpp"
#include "roll/engine/insertion.hpp"

namespace mapgraft {

struct Choice {
  const Operation* op = nullptr;
  std::string label{};
  std::string skipped{};  // "chance", "when", "stock" or "pick"; "" if it went ahead

  // For a site of an insertion.
  const Insertion* insertion = nullptr;
  std::optional<Coord> site{};
  const Variant* variant = nullptr;
  Box box{};              // where the variant went, or what a nested config turns
  std::string warning{};  // if some of the variant was left out

  std::optional<Turn> turn{};    // of a variant that may turn, or of the map
  bool has_other_turns = false;  // the turn was drawn, and could be drawn again
  bool is_nested = false;        // for a turn with no site: it is of a variant, and not of the map
  std::optional<ForcedChoice::Source> turn_forced_by{};
  std::vector<std::string> refused_turns{};  // a warning for each that was drawn and was not exact
  std::optional<uint64_t> dice_state{};      // the starting state of the operation's own dice
  std::string outcome{};                     // JSON that tells a reader what those dice gave
  std::vector<size_t> branches{};            // the operations that a Choose has drawn, in order
  bool has_met_targets = false;              // see Paints::targets
};

}  // namespace mapgraft
