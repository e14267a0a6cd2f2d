// The options `rules` and `types`, for a turn of a map's handle.
#pragma once

#include <string>

#include "base/fields.hpp"
#include "base/files.hpp"
#include "game/type_rules.hpp"

namespace mapgraft {

struct TurnOptions {
  explicit TurnOptions(Fields& fields);

  // Reads the files that they name. If the map came from a file, `origin` is its path, and what
  // they do not name is found from there, as for a roll.
  TypeRules load(const Files& files, const std::string& origin, Warnings& warnings) const;

  std::string rules;
  std::string types;
};

}  // namespace mapgraft
