#include "tools/check/comparison.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

// A look at a tile's last atom, which spares most tiles from being read.
bool may_be_in(std::string_view tile, std::string_view area) {
  const std::string_view last_line = tile.substr(tile.rfind('\n') + 1);
  return last_line == area || !last_line.starts_with(any_area);
}

}  // namespace

Networks::Networks(World its_world) : world(its_world) {
  graphs.reserve(network_count);
  for (size_t network = 0; network < network_count; ++network)
    graphs.emplace_back(world, static_cast<Network>(network), world.grid.box());
}

DrawnMap::DrawnMap(World its_world, const Family* family)
    : Networks(its_world),
      simulates_air(family == nullptr || family->simulates_air),
      lays_cables(family == nullptr || family->lays_cables) {}

DrawnMap::Area DrawnMap::area(std::string_view path) {
  const auto [known, is_new] = areas_.try_emplace(path);
  Area& area = known->second;
  if (!is_new) return area;
  const TileTable& tiles = world.cells.tiles();
  if (uses_.empty()) {
    uses_ = tiles.uses_in(world.grid);
    names_an_area_.resize(uses_.size());
    for (TileId tile = 0; tile < uses_.size(); ++tile)
      names_an_area_[tile] = uses_[tile] != 0 && contains(tiles.text(tile), "areastring");
  }
  for (TileId tile = 0; tile < uses_.size(); ++tile) {
    if (uses_[tile] == 0 || (!names_an_area_[tile] && !may_be_in(tiles.text(tile), path))) continue;
    const Cell& cell = world.cells[tile];
    area.floors += cell.area == path && cell.is_floor() ? uses_[tile] : 0;
    area.apcs += static_cast<int>(std::ranges::count(cell.powers, path)) * uses_[tile];
  }
  return area;
}

void DrawnMap::Census::add(Coord at, const Cell& cell) {
  cell.for_each_part([&](const Part& part) {
    for (const std::string& id : part.controls.ids) ids[id].push_back({at, &part});
    for (const std::string& id : part.controls.other_ids) ids[id].push_back({at, &part});
    if (!part.controls.camera_tag.empty())
      camera_tags[part.controls.camera_tag].push_back({at, &part});
    if (part.controls.linking != Linking::none && part.controls.lacks_id)
      without_id.insert(part.path);
    has_spawn_points = has_spawn_points || part.is_spawn_point;
    if (part.link && part.link->is_source()) with_sources.insert(part.link->network);
  });
  has_apcs = has_apcs || cell.has(Role::apc);
  has_lights = has_lights || cell.has_light;
}

const DrawnMap::Census& DrawnMap::census() {
  if (census_) return *census_;
  Census& census = *(census_ = Census());
  world.for_each_cell(
      [](const Cell& cell) { return !cell.objects.empty() || !cell.helpers.empty(); },
      [&](Coord at, const Cell& cell) { census.add(at, cell); });
  return census;
}

std::vector<IdEnd> DrawnMap::Census::ends_of(std::string_view id, IdEnds Census::*kind) const {
  const auto found = (this->*kind).find(id);
  return found == (this->*kind).end() ? std::vector<IdEnd>() : found->second;
}

std::vector<IdEnd> Comparison::ends_in_roll(std::string_view id, IdEnds DrawnMap::Census::*kind) {
  if (!census_of_changed) {
    census_of_changed = DrawnMap::Census();
    for (const Coord at : changed) census_of_changed->add(at, rolled.world[at]);
  }
  std::vector<IdEnd> ends = drawn.census().ends_of(id, kind);
  std::erase_if(ends, [&](const IdEnd& end) { return is_changed(end.at); });
  std::ranges::copy(census_of_changed->ends_of(id, kind), std::back_inserter(ends));
  return ends;
}

bool borders_on(const World& world, const std::vector<Node>& room, Role role) {
  return std::ranges::any_of(room, [&](const Node& it) { return world.has_beside(it.at, role); });
}

size_t Precedents::count_ways(Coord a, Coord b) const {
  size_t count = 0;
  for (const auto& [key, join] : joins) {
    const auto has = [&, &nodes = join.nodes](Coord at) { return is_among(at, nodes, &Node::at); };
    if (join.nodes[0].link->network == Network::ways && has(a) && has(b))
      count += join.fillings.size();
  }
  return count;
}

const Patch* Comparison::patch_at(Coord at) {
  const TileGrid& grid = rolled.world.grid;
  constexpr size_t few = 32;
  if (patches.size() <= few) {
    const auto holds = [&](const Patch& patch) { return patch.box.holds(at); };
    const auto found = std::find_if(patches.rbegin(), patches.rend(), holds);
    return found == patches.rend() ? nullptr : &*found;
  }
  if (patches_by_cell.empty()) {
    for (size_t i = 0; i < patches.size(); ++i)
      patches[i].box.for_each([&](Coord cell) { patches_by_cell[grid.index_of(cell)] = i; });
  }
  const auto found = patches_by_cell.find(grid.index_of(at));
  return found == patches_by_cell.end() ? nullptr : &patches[found->second];
}

void add_patches(const std::vector<Coord>& cells, Size map, std::vector<Patch>& patches) {
  Grid<uint8_t> is_left(map);
  for (const Coord at : cells) is_left[at] = 1;
  for (const Patch& patch : patches) patch.box.for_each([&](Coord at) { is_left[at] = 0; });
  for (const Coord start : cells) {
    if (std::exchange(is_left[start], 0) == 0) continue;
    Box box{start, {}};
    for (std::vector<Coord> open = {start}; !open.empty();) {
      const Box cell{open.back(), {}};
      open.pop_back();
      box = box.united(cell);
      cell.widened(1).intersected(is_left.box()).for_each([&](Coord next) {
        if (std::exchange(is_left[next], 0) != 0) open.push_back(next);
      });
    }
    patches.push_back({box, start});
  }
}

std::vector<Join> joins_through(Graph& graph, const Box& box) {
  std::map<size_t, Join> by_component;
  box.widened(1).for_each([&](Coord at) {
    if (box.holds(at)) return;
    graph.for_each_node(at, [&](Node node) {
      bool enters = false;
      graph.for_each_neighbour(node, [&](Node next) { enters = enters || box.holds(next.at); });
      if (enters) by_component[graph.component_of(node)].push_back(node);
    });
  });
  std::vector<Join> joins;
  for (auto& [component, join] : by_component) {
    if (join.size() > 1) joins.push_back(std::move(join));
  }
  return joins;
}

std::optional<std::pair<Node, Node>> find_gap(Graph& graph, const Join& join) {
  std::optional<Node> first;
  for (const Node& wanted : join) {
    const std::optional<Node> node = graph.find(wanted.at, *wanted.link);
    if (!node) continue;
    if (!first) {
      first = node;
    } else if (graph.component_of(*node) != graph.component_of(*first)) {
      return std::pair(*first, *node);
    }
  }
  return std::nullopt;
}

void note_precedents(const World& world, const Box& box, size_t filling, Precedents& precedents) {
  if (!precedents.all.insert(filling).second) return;
  for (const Network network :
       {Network::ways, Network::cables, Network::pipes, Network::disposals}) {
    Graph near(world, network, box.widened(1));
    for (Join& join : joins_through(near, box)) {
      decltype(precedents.joins)::key_type key;
      for (const Node& node : join)
        key.emplace_back(node.at, network, node.link->ends, node.link->layers);
      Precedents::KnownJoin& known = precedents.joins[key];
      known.nodes = std::move(join);
      known.fillings.insert(filling);
    }
  }
  bool has_air = false;
  bool leaks = false;
  std::set<std::string_view> areas;
  box.for_each([&](Coord at) {
    areas.insert(world[at].area);
    precedents.apc_areas.insert(world[at].powers.begin(), world[at].powers.end());
    has_air = has_air || world[at].air == Air::air;
    leaks = leaks || find_leak(world, at).has_value();
  });
  for (const std::string_view area : areas) precedents.areas[area].insert(filling);
  precedents.can_be_airtight = precedents.can_be_airtight || (has_air && !leaks);
}

void find_problems(Comparison& maps, const Lint* only) {
  for (const Detector* detector : all_detectors()) {
    const bool is_needed =
        only == nullptr || is_among(only, detector->lints) || is_among(only, detector->helps_with);
    if (is_needed && detector->compare != nullptr) detector->compare(maps);
  }
}

}  // namespace mapgraft
