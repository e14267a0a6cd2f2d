#include "board/board.hpp"

namespace mapgraft {

void Board::find_doors() {
  const Size size = tiles.size();
  const auto is_doorway = [&](Coord at) { return size.holds(at) && tiles[at].has(doorway_code); };
  for (const Step outward : four_ways) {
    Door door{{outward.x > 0 ? size.x : 1, outward.y > 0 ? size.y : 1, 1}, outward};
    for (; size.holds(door.second()); door.first = door.second()) {
      if (!is_doorway(door.first) || !is_doorway(door.second())) continue;
      doors.push_back(door);
      door.first = door.second();  // a tile belongs to one door of a side
    }
  }
}

Board Board::turned(Turn turn) const {
  Board result{name, sub_type, unique, where, tiles.turned(turn)};
  for (const Step outward : four_ways) {
    const auto first = static_cast<ptrdiff_t>(result.doors.size());
    for (const Door& door : doors) {
      if (turn.of(door.outward) == outward) result.doors.push_back(door.turned(turn, tiles.size()));
    }
    std::ranges::sort(result.doors.begin() + first, result.doors.end(), {}, &Door::first);
  }
  return result;
}

}  // namespace mapgraft
