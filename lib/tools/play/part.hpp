// What one turf or object means for play: whether it holds air, blocks a way or hangs on a wall.
#pragma once

#include "tools/play/atom_values.hpp"
#include "tools/play/link.hpp"

namespace mapgraft {

// `other` is what the checks of air leave alone, such as a planet's ground or a hole in the floor.
enum class Air { other, air, vacuum };

struct Part {
  enum class Kind {
    nothing,  // a decal, a marker or a helper
    other,
    floor,
    wall,
    rock,  // a wall that can be dug
    gap,   // space, a hole or a hazard: no floor, and no wall
    door,
    false_wall,
    shutter,
    window,
    pane,  // a window or a window door on one side of its cell
    grille,
    table,
    fence,
    ladder,  // or stairs
    apc
  };

  std::string_view path;
  Kind kind = Kind::other;
  Air air = Air::other;  // of a turf
  Ends holds_air = 0;    // on these sides
  bool is_dense = false;
  Step mount{};             // from its cell to the wall on which it hangs; (0,0) if it does not
  bool needs_wall = false;  // a table will not do for it
  Pair size{1, 1};          // of a door, in cells to the east and north
  std::string powers{};     // the area that an APC names, if it is not its own
  std::optional<Link> link{};
};

Part part_of(const AtomValues& atom, bool has_numbered_cables);

}  // namespace mapgraft
