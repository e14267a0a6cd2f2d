#include "tools/play/graph.hpp"

namespace mapgraft {

const Part* door_over(const World& world, Coord at) {
  for (int x = 0; x <= farthest_door; ++x) {
    for (int y = 0; y <= farthest_door; ++y) {
      const Coord from = at.moved(-x, -y);
      if (!world.holds(from) || !world[from].has_doors_elsewhere) continue;
      for (const Part* part : world[from].objects) {
        if (is_among(Step{x, y}, part->doors_elsewhere)) return part;
      }
    }
  }
  return nullptr;
}

bool leaks(const World& world, Coord at, const Reach& side) {
  const Coord next = beyond(at, side);
  if (world[at].air != Air::air || !world.holds(next)) return false;
  const Cell& outside = world[next];
  if (outside.air != Air::vacuum && outside.air != Air::planet) return false;
  if (side.z != 0) return (side.z > 0 ? outside : world[at]).turf->is_hole;
  return (world[at].holds_air & side.from) == 0 && (outside.holds_air & side.to) == 0 &&
         door_over(world, at) == nullptr && door_over(world, next) == nullptr;
}

std::optional<Coord> find_leak(const World& world, Coord at) {
  for (const Reach& side : six_sides) {
    if (leaks(world, at, side)) return beyond(at, side);
  }
  return std::nullopt;
}

std::optional<Node> Graph::find(Coord at, const Link& like) const {
  std::optional<Node> found;
  for_each_node(at, [&](Node node) {
    if (!found && (like.path.empty() || node.link->is_like(like))) found = node;
  });
  return found;
}

std::optional<Node> Graph::find(Coord at) const { return find(at, {network_, 0}); }

uint32_t& Graph::label_of(Node node) {
  const auto height = static_cast<size_t>(within_.size.y);
  const Coord at = node.at.into_box(within_.corner);
  if (columns_.empty()) columns_.resize(static_cast<size_t>(within_.size.cells()) / height);
  std::vector<uint32_t>& column =
      columns_[Size{within_.size.x, 1, within_.size.z}.index_of({at.x, 1, at.z})];
  if (column.empty()) column.resize(height);
  uint32_t& slot = column[static_cast<size_t>(at.y - 1)];
  if (network_ == Network::air || network_ == Network::ways) return slot;
  const std::vector<Link>& links = world_[node.at].links;
  if (slot == 0) {
    slot = static_cast<uint32_t>(labels_.size() + 1);
    labels_.resize(labels_.size() + links.size());
  }
  return labels_[slot - 1 + static_cast<size_t>(node.link - links.data())];
}

size_t Graph::component_of(Node node) {
  if (const uint32_t known = label_of(node)) return known - 1;
  std::vector<Node>& nodes = components_.emplace_back();
  const auto add = [&](Node next) {
    uint32_t& label = label_of(next);
    if (label != 0) return;
    label = static_cast<uint32_t>(components_.size());
    nodes.push_back(next);
  };
  add(node);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows while it is read
  for (size_t i = 0; i < nodes.size(); ++i) for_each_neighbour(nodes[i], add);
  nodes_followed_ += nodes.size();
  return components_.size() - 1;
}

}  // namespace mapgraft
