// The rooms that a game's own loader adds: /tg/'s modules, and the other families' systems.
#pragma once

#include <vector>

#include "inputs.hpp"
#include "measure.hpp"

namespace bench {

// Rolls a map that has /tg/'s roots. `types` is the path of a types file, or "".
void modules_row(const std::string& map, const std::string& types);

// Of the maps that their game loads rooms into: rolls each from an imported config, and checks all.
void game_rooms_rows(const Inputs& inputs, const std::vector<std::string>& maps,
                     const std::string& types, const Work& read_codebase);

}  // namespace bench
