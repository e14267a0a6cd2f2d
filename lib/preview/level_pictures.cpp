#include "preview/level_pictures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "map/atom.hpp"
#include "map/value.hpp"
#include "render/tagged_grid.hpp"

namespace mapgraft {
namespace {

std::string cube_glyph(std::string_view tile) {
  std::string glyph;
  if (find_atom(tile, "/obj/origin")) return "@";
  for_each_atom(tile, [&](const Atom& atom) {
    if (atom.layer() == Layer::turf) {
      glyph = string_content(atom.var("cube").value_or("")).value_or("");
    }
  });
  return glyph;
}

}  // namespace

LevelMap::LevelMap(const Level& level) {
  const Box box = level.frame();
  const auto on_map = [&](Coord cell) { return map_cell(cell, box); };
  map.grid = TileGrid(box.size, map.tiles.intern("/turf/space"));
  for (const auto& [cell, kind] : level.cubes) {
    const std::string_view path = kind == lava_cube    ? "/turf/open/lava"
                                  : kind == exit_cube  ? "/turf/exit"
                                  : kind == metal_cube ? "/turf/wall/no_portal"
                                                       : "/turf/wall";
    map.grid[on_map(cell)] = map.tiles.intern(
        fmt::format("{}{{\n\tcube = {}\n\t}}", path, string_literal(kind_text(kind))));
  }
  const auto add = [&](std::string_view path, const Point& point) {
    if (!box.holds(point.cell())) return;
    TileId& tile = map.grid[on_map(point.cell())];
    tile = map.tiles.intern(
        fmt::format("{}{{\n\tat = \"{}\"\n\t}},\n{}", path, point.text(), map.tiles.text(tile)));
  };
  add("/obj/origin", level.origin);
  for (const Point& light : level.lights) add("/obj/light", light);
  for (TileId id = 0; id < map.tiles.size(); ++id) glyphs.push_back(cube_glyph(map.tiles.text(id)));
}

std::string minimap_of(const Level& level) {
  const Box box = level.frame();
  const auto on_map = [&](Coord cell) { return map_cell(cell, box); };
  TaggedGrid minimap(box.size);
  size_t exits = 0;
  for (const auto& [cell, kind] : level.cubes) {
    minimap.glyph(on_map(cell)) = kind;
    if (kind == exit_cube) minimap.tag(fmt::format("exit/{}", ++exits), {}, on_map(cell));
  }
  const Coord origin = level.origin.cell();
  const Coord far = box.far_corner();
  minimap.tag(
      "origin", {},
      on_map({std::clamp(origin.x, box.corner.x, far.x), std::clamp(origin.y, box.corner.y, far.y),
              std::clamp(origin.z, box.corner.z, far.z)}));
  return minimap.text();
}

}  // namespace mapgraft
