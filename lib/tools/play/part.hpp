// What one turf or object means for play: whether it holds air, blocks a way or hangs on a wall.
#pragma once

#include "game/traits.hpp"
#include "tools/play/atom_values.hpp"
#include "tools/play/controls.hpp"
#include "tools/play/link.hpp"

namespace mapgraft {

constexpr int farthest_door = 5;  // no step of `doors_elsewhere` is longer, to the east or north

struct Part {
  std::string_view path;
  // Only as fine as play needs: `space` is any turf with no floor and no wall, `marker` is all that
  // cannot be touched, and what is only on a network is `other`.
  Role role = Role::other;
  Air air = Air::other;  // of a turf
  Ends holds_air = 0;    // on these sides
  bool is_hole = false;  // a turf that is open to the level below
  bool is_dense = false;
  bool is_furniture = false;  // the tables know it to be dense
  bool stands_in_walls = false;
  Ends blocks = 0;  // the sides on which a pane or a machine stops a player
  bool is_walkway = false;
  bool gives_light = false;
  bool is_spawn_point = false;
  std::string job{};  // of a spawn point: its path, with its name if the map gives it one

  Step mount{};  // from its cell to the wall on which it hangs; (0,0) if it does not
  bool finds_own_wall = false;
  std::optional<Step> hangs_at{};  // in pixels from its cell's middle, if it is shifted onto a wall
  Support support = Support::wall;

  std::vector<Step> doors_elsewhere{};  // the other cells of a closed door, or those of a spawner's
  std::string powers{};                 // the area that an APC names, if it is not its own
  std::optional<Link> link{};
  Chute chute = Chute::none;
  Words needs{};  // types, one of which must be on its cell
  Controls controls{};

  bool is_door() const { return role == Role::door || (role == Role::pane && blocks == 0); }
};

Part part_of(const AtomValues& atom, bool has_numbered_cables);
Part part_of_turf(const AtomValues& turf);

// What an area asks of those who build in it.
struct AreaNeeds {
  bool is_space = false;
  bool is_maintenance = false;
  bool needs_apc = false;
  bool needs_light = false;
};

AreaNeeds needs_of(const AtomValues& area);

}  // namespace mapgraft
