#include "tools/edit/variant_copies.hpp"

#include "map/value.hpp"

namespace mapgraft {
namespace {

std::string copy_of(std::string_view tile, Coord cell, const VariantCopies& copies) {
  const Layers layers(tile);
  const bool has_turf = !copies.is_objects_only && !layers.turf.empty();
  const std::string objects = with_atoms_changed(layers.objects, [&](const Atom& atom) {
    return copies.is_wanted(atom, cell, has_turf ? layers.turf : noop_turf) ? atom.text : "";
  });
  return join_atoms({objects, has_turf ? layers.turfs : noop_turf, noop_area});
}

}  // namespace

void put_atoms(Map& map, Coord at, std::string_view atoms) {
  map.grid[at] = map.tiles.intern(join_atoms({atoms, map.tile_at(at)}));
}

void grow_to(Map& file, Size size) {
  const Size old = file.grid.size();
  TileGrid grid({std::max(old.x, size.x), std::max(old.y, size.y), std::max(old.z, size.z)},
                file.tiles.intern(noop_tile));
  grid.put(file.grid, {});
  file.grid = std::move(grid);
}

std::vector<Coord> append_copies(const Map& map, const VariantCopies& copies,
                                 const std::vector<std::string>& names, Map& file, Coord row) {
  // A column of noop stands between each two variants.
  const Size size = copies.box.size;
  const int first = file.grid.size().x == 0 ? 1 : file.grid.size().x + 2;
  const uint64_t width =
      static_cast<uint64_t>(first) + names.size() * (static_cast<uint64_t>(size.x) + 1) - 2;
  require_within(width, limits::cells, "cells in a map");
  grow_to(file, {static_cast<int>(width), row.y + size.y - 1, row.z + size.z - 1});

  TileGrid piece(size);
  piece.box().for_each([&](Coord at) {
    piece[at] = file.tiles.intern(copy_of(map.tile_at(at.from_box(copies.box.corner)), at, copies));
  });
  std::vector<Coord> corners;
  for (const std::string& name : names) {
    const Coord corner{first + static_cast<int>(corners.size()) * (size.x + 1), row.y, row.z};
    corners.push_back(corner);
    if (!copies.has_as_drawn || name != as_drawn_name) file.grid.put(piece, corner);
    if (copies.extract_marker.empty()) continue;
    AtomDraft marker(copies.extract_marker, {});
    marker.set("name", string_literal(name));
    put_atoms(file, corner, marker.text());
  }
  return corners;
}

}  // namespace mapgraft
