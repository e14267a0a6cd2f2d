// Built-in knowledge of the type names of Paradise, Aurora, /tg/ and Goonstation.
#pragma once

#include <string>
#include <string_view>

#include "types/type_rule.hpp"

namespace mapgraft {

// The rule for exactly this path, or null.
const TypeRule* built_in_rule(std::string_view path);

// The type that a flip, or a quarter turn, swaps exactly this path for; or "".
std::string built_in_mirror(std::string_view path);
std::string built_in_quarter_turn(std::string_view path);

// For a window's type: whether it fills its cell, by its name or by its default `dir`.
bool is_full_window(std::string_view path, int dir);

}  // namespace mapgraft
