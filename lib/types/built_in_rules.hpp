// Built-in knowledge of the type names of Paradise, Aurora, /tg/ and Goonstation.
#pragma once

#include <string_view>

#include "types/type_rules.hpp"

namespace mapgraft {

// The rule for exactly this path, or null.
const TypeRule* built_in_rule(std::string_view path);

// The type that a mirror swaps exactly this path for, or "".
std::string_view built_in_mirror(std::string_view path);

}  // namespace mapgraft
