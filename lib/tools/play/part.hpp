// What one turf or object means for play: whether it holds air, blocks a way or hangs on a wall.
#pragma once

#include "game/traits.hpp"
#include "tools/play/atom_values.hpp"
#include "tools/play/link.hpp"

namespace mapgraft {

struct Part {
  std::string_view path;
  // Only as fine as play needs: `space` is any turf with no floor and no wall, `marker` is all that
  // cannot be touched, and what is only on a network is `other`.
  Role role = Role::other;
  Air air = Air::other;  // of a turf
  Ends holds_air = 0;    // on these sides
  bool is_dense = false;
  Step mount{};  // from its cell to the wall on which it hangs; (0,0) if it does not
  Support support = Support::wall;
  Pair size{1, 1};       // of a door, in cells to the east and north
  std::string powers{};  // the area that an APC names, if it is not its own
  std::optional<Link> link{};
};

Part part_of(const AtomValues& atom, bool has_numbered_cables);

}  // namespace mapgraft
