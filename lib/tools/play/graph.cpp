#include "tools/play/graph.hpp"

namespace mapgraft {
namespace {

// A door of several cells stands on the south-west one.
bool is_under_a_wide_door(const World& world, Coord at) {
  constexpr int widest = 4;
  for (int away = 1; away < widest; ++away) {
    for (const size_t axis : {size_t{0}, size_t{1}}) {
      const Coord from = axis == 0 ? at.moved(-away, 0) : at.moved(0, -away);
      const auto reaches_here = [&](const Part* part) {
        return part->holds_air != 0 && part->size.at(axis) > away;
      };
      if (world.holds(from) && std::ranges::any_of(world[from].objects, reaches_here)) return true;
    }
  }
  return false;
}

}  // namespace

bool leaks(const World& world, Coord at, const Reach& side) {
  const Coord next = beyond(at, side);
  return world[at].air == Air::air && world.holds(next) && world[next].air == Air::vacuum &&
         (world[at].holds_air & side.from) == 0 && (world[next].holds_air & side.to) == 0 &&
         !is_under_a_wide_door(world, at) && !is_under_a_wide_door(world, next);
}

std::optional<Coord> find_leak(const World& world, Coord at) {
  for (const Reach& side : four_sides) {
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
