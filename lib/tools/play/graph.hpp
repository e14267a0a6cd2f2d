// One network of one map. A part of it is followed only when someone asks about it, and then once,
// so the work stays near the sites unless a network leads away from them.
#pragma once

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
};

// Whether a cell's air escapes on this side, and the first cell without air to which it does.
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
  // It sees only the cells in `within`, and of those, none that `hidden` marks.
  Graph(World world, Network network, const Box& within, const Grid<uint8_t>* hidden = nullptr)
      : world_(world),
        network_(network),
        within_(within.intersected(world.grid.box())),
        hidden_(hidden) {}

  // The node on this cell whose link is like that one; or for air and ways, its only node.
  std::optional<Node> find(Coord at, const Link& like) const;
  std::optional<Node> find(Coord at) const;

  template <class Visit>
  void for_each_node(Coord at, Visit visit) const {
    if (!within_.holds(at) || (hidden_ != nullptr && (*hidden_)[at] != 0)) return;
    for (const Link& link : world_[at].links) {
      if (link.network == network_) visit(Node{at, &link});
    }
  }

  template <class Visit>
  void for_each_neighbour(Node node, Visit visit) const {
    const auto meet = [&](Coord at, Ends wanted) {
      for_each_node(at, [&](Node other) {
        if ((other.link->ends & wanted) != 0 && other != node && node.link->can_join(*other.link))
          visit(other);
      });
    };
    if (network_ == Network::cables) meet(node.at, node.link->ends);
    const Ends its_ends = node.link->ends;
    const bool is_plain = (its_ends & ~(ends::sides | ends::centre)) == 0;
    for (const Reach& reach : std::span(reaches).first(is_plain ? 4 : reaches.size())) {
      if ((its_ends & reach.from) != 0) meet(beyond(node.at, reach), reach.to);
    }
  }

  // Two nodes are joined if they are in one component.
  size_t component_of(Node node);
  const std::vector<Node>& nodes_of(size_t component) const { return components_[component]; }

  uint64_t nodes_followed() const { return nodes_followed_; }

 private:
  uint32_t& label_of(Node node);

  World world_;
  Network network_;
  Box within_;
  const Grid<uint8_t>* hidden_;
  // A label is 1 more than a node's component. For air and ways a cell has one node, and holds its
  // label. For the others it holds 1 more than the place in `labels_` of those of its links.
  std::vector<std::vector<uint32_t>> columns_;
  std::vector<uint32_t> labels_;
  uint64_t nodes_followed_ = 0;
  std::deque<std::vector<Node>> components_;
};

}  // namespace mapgraft
