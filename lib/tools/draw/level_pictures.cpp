// A level in the forms that the painters and the page take.
#include "tools/draw/pictures.hpp"

#include "map/value.hpp"

namespace mapgraft {

Map map_of_level(const Level& level) {
  Map map;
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
  const auto add = [&](std::string_view path, char glyph, const Point& point) {
    if (!box.holds(point.cell())) return;
    TileId& tile = map.grid[on_map(point.cell())];
    tile = map.tiles.intern(fmt::format("{}{{\n\tat = \"{}\";\n\tcube = \"{}\"\n\t}},\n{}", path,
                                        point.text(), glyph, map.tiles.text(tile)));
  };
  add("/obj/origin", '@', level.origin);
  for (const Point& light : level.lights) add("/obj/light", '*', light);
  return map;
}

}  // namespace mapgraft
