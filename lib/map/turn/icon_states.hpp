// Directions in the names of sprites and of their types.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/type_rules.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// The state for the turned direction; "" if the rule lacks one; or nothing if it does not fit.
std::optional<std::string> turn_state(const StateRule& rule, std::string_view state, Turn turn);

bool fits_a_rule(std::string_view state, std::span<const StateRule> rules);

// Such as "caution_north" or "E-NW".
bool state_names_a_direction(std::string_view state);

// Such as "tile_corner", but not "tile_fourcorners".
bool names_a_corner(std::string_view state);

// For a type's path: whether it has the name "horizontal" or "vertical"; or one such as "ne".
bool names_an_axis(std::string_view path);
bool names_a_diagonal(std::string_view path);

}  // namespace mapgraft
