#include "tools/edit/variant_copies.hpp"

#include "map/atom.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

std::string copy_of(std::string_view tile, const VariantCopies& copies) {
  const Layers layers(tile);
  const bool has_turf = !copies.is_objects_only && !layers.turf.empty();
  const bool has_area = !copies.is_objects_only && !layers.area.empty();
  const bool is_turf_real = has_turf && layers.turf != noop_turf;
  const bool would_stay = copies.map_objects == MapObjects::keep ||
                          (copies.map_objects == MapObjects::by_turf && !is_turf_real);
  std::string objects;
  for_each_atom(copies.is_the_site && would_stay ? "" : layers.objects, [&](const Atom& atom) {
    if (atom.path != copies.insert_marker && atom.path != copies.extract_marker)
      append_atoms(objects, atom.text);
  });
  return join_atoms(
      {objects, has_turf ? layers.turfs : noop_turf, has_area ? layers.areas : noop_area});
}

}  // namespace

std::vector<Coord> append_copies(const Map& map, const VariantCopies& copies, Map& file,
                                 Coord row) {
  TileGrid piece = map.grid.cut(copies.box);
  TileMemo().apply(
      piece, [&](TileId id) { return file.tiles.intern(copy_of(map.tiles.text(id), copies)); });

  // A column of noop stands between each two variants.
  const Size old = file.grid.size();
  const Size size = piece.size();
  const int first = old.x == 0 ? 1 : old.x + 2;
  const uint64_t width =
      static_cast<uint64_t>(first) + copies.names.size() * (static_cast<uint64_t>(size.x) + 1) - 2;
  require_within(width, limits::cells, "cells in a map");
  TileGrid grid({static_cast<int>(width), std::max(old.y, row.y + size.y - 1),
                 std::max(old.z, row.z + size.z - 1)},
                file.tiles.intern(noop_tile));
  file.grid.box().for_each([&](Coord at) { grid[at] = file.grid[at]; });

  std::vector<Coord> corners;
  for (const std::string& name : copies.names) {
    const Coord corner{first + static_cast<int>(corners.size()) * (size.x + 1), row.y, row.z};
    piece.box().for_each([&](Coord at) { grid[at.from_box(corner)] = piece[at]; });
    AtomDraft marker(copies.extract_marker, {});
    marker.set("name", string_literal(name));
    grid[corner] = file.tiles.intern(join_atoms({marker.text(), file.tiles.text(grid[corner])}));
    corners.push_back(corner);
  }
  file.grid = std::move(grid);
  return corners;
}

}  // namespace mapgraft
