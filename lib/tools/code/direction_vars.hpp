// Finds the vars, other than `dir`, that hold a direction.
#pragma once

#include <map>
#include <string_view>

#include "tools/code/codebase.hpp"

namespace mapgraft {

enum class VarHolds {
  direction,         // a type gives it a compass constant, or a proc uses it as a direction
  likely_direction,  // only its name says so, and no type gives it a value
  vague,  // only its name says so, and types give it numbers, which may be counts or flags
  other   // its name says so, but its values are those of a switch, or are no numbers
};

// By the entries that declare them. A var of which nothing suggests a direction is left out.
std::map<const dm::VarEntry*, VarHolds> find_direction_vars(const Codebase& codebase);

}  // namespace mapgraft
