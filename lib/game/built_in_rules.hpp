// Built-in knowledge of the type names of Paradise, Aurora, /tg/ and Goonstation.
#pragma once

#include <string>
#include <string_view>

#include "game/type_rule.hpp"

namespace mapgraft {

// The rule for exactly this path, or null.
const TypeRule* built_in_rule(std::string_view path);

// The type that a flip, or a quarter turn, swaps exactly this path for; or "".
std::string built_in_mirror(std::string_view path);
std::string built_in_quarter_turn(std::string_view path);

// For a window's type: whether it fills its cell. Its `dir` and this var outrank its name.
constexpr std::string_view full_window_var = "fulltile";
bool is_full_window(std::string_view path, const TypeFacts& facts);
bool is_named_as_full_window(std::string_view path);

}  // namespace mapgraft
