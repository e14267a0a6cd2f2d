// The input is DM that declares BeeStation's random rooms.
#include "room_systems.hpp"

namespace mapgraft::test {

void fuzz_random_rooms(const std::string& input) {
  require_importable(random_room_game(input, {"s.l", "lss"}));
}

const FuzzTarget random_rooms_target("random_rooms", fuzz_random_rooms);

}  // namespace mapgraft::test
