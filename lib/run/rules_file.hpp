// mapgraft.jsonc: what a codebase says about its own types and maps.
#pragma once

#include <string>

#include "policy/warning_policy.hpp"
#include "run/request.hpp"
#include "types/type_rules.hpp"

namespace mapgraft {

struct Rules {
  std::string path{};  // "" if there is no rules file, and all the rest is built in
  Dialect dialect = Dialect::paradise;
  TypeRules types{};
  WarningPolicy policy{};
};

// Reads the file that the option `rules` names, or else the nearest one above the map.
Rules load_rules(Request& request);

// The map's path as the policy's patterns see it: from the rules file's folder, or else absolute.
std::string map_name_in(const Rules& rules, const Request& request);

}  // namespace mapgraft
