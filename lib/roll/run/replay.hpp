// An earlier roll, from its report or its log line, as the choices that repeat it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/expr/value.hpp"
#include "base/fields.hpp"
#include "roll/engine/choice.hpp"
#include "roll/engine/input_files.hpp"
#include "roll/engine/optional.hpp"

namespace mapgraft {

// An operation's label, and its site if it has one.
using DecisionName = std::pair<std::string, std::optional<Coord>>;

struct Replay {
  // Warns of each file that differs from the one that the earlier roll read. `ignored` is the name
  // of a file that cannot have affected the roll, or "".
  void compare_files(InputFiles& inputs, const std::string& ignored) const;

  // Fails if the files have changed in such a way that the same answer may now mean something else.
  void require_same_room(const Choice& choice, const ForcedChoice& earlier,
                         const InputFiles& inputs, const std::string& map_path) const;

  FailedOperations failed_operations() const;

  // `name` is a path from the map's folder. A report that lists no files is trusted.
  bool has_changed(const std::string& name, const InputFiles& inputs) const;

  std::string seed;

  std::map<std::string_view, std::string> options;  // a path is from the map's folder
  Values values;
  std::map<DecisionName, ForcedChoice> choices;
  std::map<std::string, std::string> files;  // each with its hash, or the start of its hash
  bool is_of_a_failure = false;              // its choices then stop early
};

Replay read_report(const Setting& report);

}  // namespace mapgraft
