// The two markers of /tg/'s modular maps. A root is a site, and a connector is the cell of a module
// that lands on it. Their subtypes count too.
#include "map/markers.hpp"

namespace mapgraft {

ModuleMarkers find_module_markers(const Map& map) {
  if (map.modular_tiles.empty()) return {};
  std::multimap<TileId, Atom> atoms;
  std::vector<uint8_t> holds(map.tiles.size());
  for (const TileId id : map.modular_tiles) {
    for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
      if (!is_a(atom.path, module_root) && !is_a(atom.path, module_connector)) return;
      atoms.emplace(id, atom);
      holds[id] = 1;
    });
  }

  ModuleMarkers found;
  const std::vector<TileId>& cells = map.grid.cells();
  const auto height = static_cast<size_t>(map.grid.size().y);
  for (size_t foot = 0; foot < cells.size(); foot += height) {
    uint8_t has_any = 0;
#pragma GCC unroll 8
    for (size_t cell = foot; cell < foot + height; ++cell) has_any |= holds[cells[cell]];
    for (size_t cell = foot + height; has_any != 0 && cell-- > foot;) {
      if (holds[cells[cell]] == 0) continue;
      for (auto [it, end] = atoms.equal_range(cells[cell]); it != end; ++it) {
        auto& list = is_a(it->second.path, module_root) ? found.roots : found.connectors;
        require_within(list.size() + 1, limits::variants, "markers of one type");
        list.push_back({map.grid.coord_of(cell), it->second});
      }
    }
  }
  return found;
}

bool has_roots(const Map& map) {
  const auto is_root = [](const Atom& atom) { return is_a(atom.path, module_root); };
  return std::ranges::any_of(map.modular_tiles, [&](TileId id) {
    return map.key_of(id) != Key::none && has_atom(map.tiles.text(id), is_root);
  });
}

}  // namespace mapgraft
