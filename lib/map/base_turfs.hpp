// /tg/'s base turfs: the stack under a turf, which a blast or a crowbar lays bare.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/type_rules.hpp"

namespace mapgraft {

constexpr std::string_view base_turfs_var = "baseturfs";

// The paths in a value of that var: one, or a list. Any other value has none.
std::vector<std::string> turfs_in(std::string_view value);

// A module's tile, with the base turfs that the game's load_on_top gives its turf over the map's
// tile: the old turf's own, the old turf unless it is closed, and the new turf's own.
std::string stacked_on(std::string_view module_tile, std::string_view map_tile,
                       const TypeRules& types, TypeRules::Memo& memo);

}  // namespace mapgraft
