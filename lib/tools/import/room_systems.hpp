// The entry to the readers of other families' room systems.
#pragma once

#include "roll/run/game_rooms.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

// The same options, for a call that reads the game's code and its room system where it needs them.
// The cache must outlive them. The second form has a cache of its own.
Options reading_game_into(Options options, CodebaseCache& cache);
Options reading_game(Options options);

// What the game's own loader adds to a map, whatever its config and its options. The request is
// left as it is.
GameRooms game_rooms_of(const Request& request, const Rules& rules, const Map& map);

// Whether a map with no connector could be a room of some map of this game.
bool may_have_room_files(const Codebase& codebase);

}  // namespace mapgraft
