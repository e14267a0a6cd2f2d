// A link is what one cell, or one atom on it, adds to a network: a cable, a pipe, or the room that
// a cell has for air or for walking.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "game/traits.hpp"
#include "map/compass.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

class AtomValues;

enum class Network { air, ways, cables, pipes, disposals };
constexpr size_t network_count = 5;

// Where an end leads, and the end of that cell which it meets.
struct Reach {
  Ends from;
  int x, y, z;
  Ends to;
};

// The first four are the sides. A cable's corner meets that of each of the three cells around it.
inline constexpr std::array<Reach, 18> reaches = {{
    {ends::north, 0, 1, 0, ends::south},
    {ends::south, 0, -1, 0, ends::north},
    {ends::east, 1, 0, 0, ends::west},
    {ends::west, -1, 0, 0, ends::east},
    {ends::up, 0, 0, 1, ends::down},
    {ends::down, 0, 0, -1, ends::up},
    {ends::north_east, 1, 1, 0, ends::south_west},
    {ends::north_east, 0, 1, 0, ends::south_east},
    {ends::north_east, 1, 0, 0, ends::north_west},
    {ends::south_east, 1, -1, 0, ends::north_west},
    {ends::south_east, 0, -1, 0, ends::north_east},
    {ends::south_east, 1, 0, 0, ends::south_west},
    {ends::south_west, -1, -1, 0, ends::north_east},
    {ends::south_west, 0, -1, 0, ends::north_west},
    {ends::south_west, -1, 0, 0, ends::south_east},
    {ends::north_west, -1, 1, 0, ends::south_east},
    {ends::north_west, 0, 1, 0, ends::south_west},
    {ends::north_west, -1, 0, 0, ends::north_east},
}};
inline constexpr std::array<Reach, 4> four_sides = {reaches[0], reaches[1], reaches[2], reaches[3]};
inline constexpr std::array<Reach, 6> six_sides = {reaches[0], reaches[1], reaches[2],
                                                   reaches[3], reaches[4], reaches[5]};

inline Reach reverse(const Reach& reach) {
  return {reach.to, -reach.x, -reach.y, -reach.z, reach.from};
}
inline Coord beyond(Coord at, const Reach& reach) { return at.moved(reach.x, reach.y, reach.z); }

struct Link {
  Network network;
  Ends ends;
  uint16_t layers = 1;        // two links join only if they share one
  std::string_view colour{};  // and have the same colour, unless one has none
  std::string_view path{};    // of its atom, if it is one
  bool is_machine = false;    // it is on the network, but is no cable or pipe
  Power power = Power::none;  // for pipes too: a vent `needs`, and a tank or an outlet `gives`
  Ends hot_ends = 0;          // these join only each other, as a heat exchanger's do

  int dir = 0;  // of its atom

  bool is_source() const { return power == Power::gives || power == Power::stores; }
  bool is_vent() const { return network == Network::pipes && power == Power::needs; }

  bool can_join(const Link& other) const {
    return network == other.network && (layers & other.layers) != 0 &&
           (colour.empty() || other.colour.empty() || colour == other.colour);
  }

  // Whether either would do the other's work.
  bool is_like(const Link& other) const {
    return network == other.network && ends == other.ends && layers == other.layers &&
           colour == other.colour && hot_ends == other.hot_ends && is_machine == other.is_machine;
  }
};

// The sides that these are, for an atom that faces this way. A diagonal's front is both its sides.
Ends sides_of(Ports ports, int dir);

// The link of a cable, a pipe, or a machine that stands on one. With `has_numbered_cables`, a cable
// that has no known icon_state is "0-1"; without, it joins its neighbours by itself.
std::optional<Link> link_of(const AtomValues& atom, bool has_numbered_cables);

}  // namespace mapgraft
