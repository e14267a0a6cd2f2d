// One roll's map beside the drawn one, and the problems that the roll brings. A problem that the
// drawn map has too is none. For a plain change, the old map is `drawn` and the new one `rolled`.
#pragma once

#include <map>
#include <set>
#include <string>

#include "game/families.hpp"
#include "tools/check/lint.hpp"
#include "tools/play/graph.hpp"

namespace mapgraft {

// A world with its networks.
struct Networks {
  explicit Networks(World its_world);

  Graph& operator[](Network network) { return graphs[static_cast<size_t>(network)]; }

  World world;
  std::vector<Graph> graphs;
  std::map<std::string, Graph> ways_by_access;  // as far as anyone has asked for them
};

// An atom that has an id, or a camera's tag.
struct IdEnd {
  Coord at;
  const Part* part;
};
using IdEnds = std::map<std::string_view, std::vector<IdEnd>>;

// The drawn map, with what is worked out about it once for all rolls.
struct DrawnMap : Networks {
  DrawnMap(World its_world, const Family* family);

  bool is_station = false;
  bool has_guidelines = false;
  const bool simulates_air;
  const bool lays_cables;
  std::unordered_map<size_t, bool> is_airtight;  // of a cell's room, by its index, if known

  std::unordered_map<size_t, bool>
      is_built;  // of a component of the air, if known: it has a door and no rock

  // The ways that no roll can change, if they are known.
  std::optional<Graph> fixed_ways;

  struct Area {
    int floors = 0;
    int apcs = 0;
  };
  Area area(std::string_view path);

  // What it has anywhere. This reads every tile, so ask only when a problem is in sight.
  struct Census {
    IdEnds ids{};
    IdEnds camera_tags{};
    std::set<std::string_view> without_id{};  // the paths of what could be linked, and has none
    std::set<Network> with_sources{};
    bool has_apcs = false;
    bool has_lights = false;
    bool has_spawn_points = false;

    void add(Coord at, const Cell& cell);
    std::vector<IdEnd> ends_of(std::string_view id, IdEnds Census::*kind) const;
  };
  const Census& census();

 private:
  std::optional<Census> census_;
  std::vector<bool> names_an_area_;  // by tile: it may have the APC of another area
  std::vector<int> uses_;            // by tile
  std::map<std::string_view, Area> areas_;
};

// Nodes around a box that are joined through it.
using Join = std::vector<Node>;

// What the variants of one site do. Where the drawn box is a mere placeholder, each variant is held
// to this.
struct Precedents {
  using Fillings = std::set<size_t>;  // each number stands for one way to fill the site

  struct KnownJoin {
    Join nodes;
    Fillings fillings;  // that have it
  };
  std::map<std::vector<std::tuple<Coord, Network, Ends, uint16_t>>, KnownJoin> joins;
  std::map<std::string_view, Fillings> areas;
  std::set<std::string_view> apc_areas;
  Fillings all;
  bool can_be_airtight = false;

  // How many of the fillings join these two cells.
  size_t count_ways(Coord a, Coord b) const;
};

// A drawn site, with all that a roll has put there; or touching cells that an operation has
// painted, or a mapper has changed.
struct Patch {
  Box box;
  Coord site;
  const Precedents* precedents = nullptr;  // null unless the drawn box is a placeholder
};

struct Problem {
  const Lint* lint;
  Coord at;
  std::string what;             // goes on from its culprit: "puts /obj/table in a wall"
  std::vector<Coord> causes;    // changed cells. Whatever wrote one of them last is the culprit
  std::string_view subject{};   // tells apart those of one culprit, and goes into their cause
  std::vector<Coord> allies{};  // changed cells elsewhere, without which it would not be one
};

struct Comparison {
  DrawnMap& drawn;
  Networks rolled;
  const std::vector<Coord>& changed;
  std::vector<Patch> patches;
  bool is_plain = false;  // a mapper has made the change, and may mean much of what it does

  std::vector<Problem> problems{};
  uint64_t effort = 0;  // of work that the graphs in `rolled` do not count

  // Changed cells at which a network is cut, though its ends are still joined some other way, and
  // those at which one gains a link. Other sites may then make the difference.
  std::vector<std::pair<Network, Coord>> weakened{};
  std::vector<std::pair<Network, Coord>> strengthened{};

  // Changed cells at which an area gains or loses an APC. Another site may undo that.
  std::vector<std::pair<std::string_view, Coord>> apc_changes{};

  // Changed cells that bear on something which other sites may change too, each with its name.
  std::vector<std::pair<std::string, Coord>> shared{};
  // The same for a thing that is only there or not. A site that changes it in every roll cannot
  // make a difference.
  std::vector<std::pair<std::string, Coord>> toggled{};
  // As `shared`, for a cable or a pipe. The variants of a placeholder must all join the same ends,
  // so it makes no difference which of them is there.
  void share_line(std::string_view name, Coord at) {
    const Patch* patch = patch_at(at);
    if (!is_plain && (patch == nullptr || patch->precedents == nullptr))
      shared.emplace_back(name, at);
  }

  // Cells of rooms that are drawn open to space, each with a changed cell on or beside it; and
  // whether a site joins such a room to a sound one. Another site may close the room, and so hide a
  // breach.
  std::vector<std::pair<Coord, Coord>> by_leaky_rooms{};
  bool opens_leaky_room = false;

  // A cell of each patch that opens a way where no fixed way leads round. It may hide a cut
  // elsewhere.
  std::vector<Coord> new_ways{};

  bool is_changed(Coord at) const {
    return drawn.world.holds(at) && drawn.world.grid[at] != rolled.world.grid[at];
  }

  // All that have this id in the roll.
  std::vector<IdEnd> ends_in_roll(std::string_view id, IdEnds DrawnMap::Census::*kind);
  std::optional<DrawnMap::Census> census_of_changed{};  // which that fills in

  // The last patch that holds this cell, or null.
  const Patch* patch_at(Coord at);
  std::unordered_map<size_t, size_t> patches_by_cell{};  // which that fills in
};

// Lets each detector add its problems, or with a lint, only those that are needed for that one.
void find_problems(Comparison& maps, const Lint* only = nullptr);

// Whether a cell of the room has a neighbour with this role.
bool borders_on(const World& world, const std::vector<Node>& room, Role role);

// A patch for each group of these cells that touch.
void add_patches(const std::vector<Coord>& cells, Size map, std::vector<Patch>& patches);

// Adds what a roll has in the box.
void note_precedents(const World& world, const Box& box, size_t filling, Precedents& precedents);

// The groups of nodes next to the box that are joined in it, or along its edge. `graph` must see
// the box and one cell more on each side.
std::vector<Join> joins_through(Graph& graph, const Box& box);

// Two nodes of the join that are in the graph, and are not joined there.
std::optional<std::pair<Node, Node>> find_gap(Graph& graph, const Join& join);

}  // namespace mapgraft
