// The two markers of /tg/'s modular maps. A root is a site, and a connector is the cell of a module
// that lands on it. Their subtypes count too.
#include "map/markers.hpp"

namespace mapgraft {

std::vector<Marker> in_file_order(const Map& map, const std::multimap<TileId, Atom>& atoms) {
  if (atoms.empty()) return {};
  std::vector<uint8_t> holds(map.tiles.size());
  for (const auto& [id, atom] : atoms) holds[id] = 1;
  std::vector<Marker> found;
  const std::vector<TileId>& cells = map.grid.cells();
  const auto height = static_cast<size_t>(map.grid.size().y);
  for (size_t foot = 0; foot < cells.size(); foot += height) {
    uint8_t has_any = 0;
#pragma GCC unroll 8
    for (size_t cell = foot; cell < foot + height; ++cell) has_any |= holds[cells[cell]];
    for (size_t cell = foot + height; has_any != 0 && cell-- > foot;) {
      if (holds[cells[cell]] == 0) continue;
      for (auto [it, end] = atoms.equal_range(cells[cell]); it != end; ++it) {
        require_within(found.size() + 1, limits::variants, "markers of one type");
        found.push_back({map.grid.coord_of(cell), it->second});
      }
    }
  }
  return found;
}

ModuleMarkers find_module_markers(const Map& map) {
  std::multimap<TileId, Atom> atoms;
  for (const TileId id : map.modular_tiles) {
    for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
      if (is_a(atom.path, module_root) || is_a(atom.path, module_connector))
        atoms.emplace(id, atom);
    });
  }
  ModuleMarkers found;
  for (const Marker& marker : in_file_order(map, atoms))
    (is_a(marker.atom.path, module_root) ? found.roots : found.connectors).push_back(marker);
  return found;
}

bool has_roots(const Map& map) {
  const auto is_root = [](const Atom& atom) { return is_a(atom.path, module_root); };
  return std::ranges::any_of(map.modular_tiles, [&](TileId id) {
    return map.key_of(id) != Key::none && has_atom(map.tiles.text(id), is_root);
  });
}

}  // namespace mapgraft
