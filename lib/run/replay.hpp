// An earlier roll, from its report or its log line, as the choices that repeat it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/fields.hpp"
#include "engine/choice.hpp"
#include "engine/input_files.hpp"
#include "expr/value.hpp"

namespace mapgraft {

// An operation's label, and its site if it has one.
using DecisionName = std::pair<std::string, std::optional<Coord>>;

struct Replay {
  // Warns of each file that differs from the one that the earlier roll read. `ignored` is the name
  // of a file that cannot have affected the roll, or "".
  void compare_files(InputFiles& inputs, const std::string& ignored) const;

  // Warns of each variant that has only a number for a name, and now lies elsewhere in its file.
  void compare_choices(const std::vector<Choice>& made, Warnings& warnings) const;

  std::string seed;

  // These three are paths from the map's folder, or "" if the option was not given.
  std::string config;
  std::string rules;
  std::string types;

  std::optional<Dialect> dialect;
  std::optional<bool> modules;
  Values values;
  std::map<DecisionName, ForcedChoice> choices;
  std::map<std::string, std::string> files;  // each with its hash, or the start of its hash
  bool is_of_a_failure = false;              // its choices then stop early
};

Replay read_report(const Setting& report);

}  // namespace mapgraft
