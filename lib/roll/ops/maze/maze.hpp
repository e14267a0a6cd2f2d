// Rooms and corridors on a grid of cells, by the method of Bob Nystrom's "Rooms and Mazes".
#pragma once

#include <string>
#include <vector>

#include "base/dice.hpp"
#include "map/grid.hpp"

namespace mapgraft {

struct RoomKind {
  std::string marker;
  Size size;  // in cells
  int min = 0;
  int max = 0;
  Location where;
};

struct MazeSettings {
  std::vector<RoomKind> rooms;
  int winding_percent = 0;
  int extra_connector_chance = 0;
};

enum class MazeCell : uint8_t { forbidden, wall, corridor, room };

struct MazeRoom {
  const RoomKind* kind;
  Box box;
};

// Carves into the cells that are `wall`, and returns the rooms. Every room reaches every other
// that usable cells connect it to. A `min` that cannot be met is an error.
std::vector<MazeRoom> carve_maze(Grid<MazeCell>& cells, const MazeSettings& settings, Dice& dice,
                                 Budget& work);

// The first step of that: the rooms, which never touch.
std::vector<MazeRoom> place_rooms(Grid<MazeCell>& cells, const std::vector<RoomKind>& kinds,
                                  Dice& dice, Budget& work);

}  // namespace mapgraft
