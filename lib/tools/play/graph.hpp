// One network of one map. A part of it is followed only when someone asks about it, and then once,
// so the work stays near the sites unless a network leads away from them.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tools/play/cell.hpp"

namespace mapgraft {

// A map's cells, as they are drawn or as a roll leaves them. Its tiles must be flat.
struct World {
  Cells& cells;
  const TileGrid& grid;

  const Cell& operator[](Coord at) const { return cells[grid[at]]; }
  bool holds(Coord at) const { return grid.size().holds(at); }

  bool has_beside(Coord at, Role role) const {
    return std::ranges::any_of(
        four_ways, [&](Step to) { return holds(at.moved(to)) && (*this)[at.moved(to)].has(role); });
  }

  // Calls `visit(at, cell)` for each cell whose tile passes `is_wanted(cell)`, which is asked once
  // for each tile.
  template <class Test, class Visit>
  void for_each_cell(Test is_wanted, Visit visit) const {
    std::vector<int> wanted = cells.tiles().uses_in(grid);
    for (TileId tile = 0; tile < wanted.size(); ++tile)
      wanted[tile] = wanted[tile] != 0 && is_wanted(cells[tile]) ? 1 : 0;
    for (size_t i = 0; i < grid.cells().size(); ++i) {
      if (wanted[grid.cells()[i]] != 0) visit(grid.coord_of(i), cells[grid.cells()[i]]);
    }
  }
};

// The door or the spawner on another cell whose doors stand on this one too, or null.
const Part* door_over(const World& world, Coord at);

// Whether a cell's air escapes on this side, and the first cell to which it does.
bool leaks(const World& world, Coord at, const Reach& side);
std::optional<Coord> find_leak(const World& world, Coord at);

// One link, on one cell.
struct Node {
  Coord at;
  const Link* link;

  bool operator==(const Node&) const = default;
};

class Graph {
 public:
  // It sees only the cells in `within`, and of those, none that are hidden.
  Graph(World world, Network network, const Box& within, std::function<bool(Coord)> is_hidden = {})
      : world_(world),
        network_(network),
        within_(within.intersected(world.grid.box())),
        is_hidden_(std::move(is_hidden)) {}

  // The node on this cell whose link is like that one; or for air and ways, its only node.
  std::optional<Node> find(Coord at, const Link& like) const;
  std::optional<Node> find(Coord at) const;

  template <class Visit>
  void for_each_node(Coord at, Visit visit) const {
    if (!within_.holds(at) || (is_hidden_ && is_hidden_(at))) return;
    for (const Link& link : world_[at].links) {
      if (link.network == network_) visit(Node{at, &link});
    }
  }

  template <class Visit>
  void for_each_neighbour(Node node, Visit visit) const {
    const auto meet = [&](Coord at, Ends from, Ends wanted) {
      const bool is_hot = (node.link->hot_ends & from) != 0;
      for_each_node(at, [&](Node other) {
        if ((other.link->ends & wanted) != 0 && is_hot == ((other.link->hot_ends & wanted) != 0) &&
            other != node && node.link->can_join(*other.link))
          visit(other);
      });
    };
    if (network_ == Network::cables) meet(node.at, 0, node.link->ends);
    const Ends its_ends = node.link->ends;
    const bool is_plain = (its_ends & ~(ends::sides | ends::centre)) == 0;
    for (const Reach& reach : std::span(reaches).first(is_plain ? 4 : reaches.size())) {
      if ((its_ends & reach.from) != 0) meet(beyond(node.at, reach), reach.from, reach.to);
    }
  }

  // Two nodes are joined if they are in one component.
  size_t component_of(Node node);
  const std::vector<Node>& nodes_of(size_t component) const { return components_[component]; }

  const std::vector<Node>& nodes_with(Node node) { return nodes_of(component_of(node)); }

  const World& world() const { return world_; }
  uint64_t nodes_followed() const { return nodes_followed_; }

 private:
  uint32_t& label_of(Node node);

  World world_;
  Network network_;
  Box within_;
  std::function<bool(Coord)> is_hidden_;
  // A label is 1 more than a node's component. For air and ways a cell has one node, and holds its
  // label. For the others it holds 1 more than the place in `labels_` of those of its links.
  std::vector<std::vector<uint32_t>> columns_;
  std::vector<uint32_t> labels_;
  uint64_t nodes_followed_ = 0;
  std::deque<std::vector<Node>> components_;
};

}  // namespace mapgraft
