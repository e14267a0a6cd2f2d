#include "tags/minimap.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/path.hpp"
#include "level/level.hpp"
#include "map/tile_kind.hpp"
#include "roll/run/report.hpp"
#include "roll/run/roller.hpp"
#include "tags/tagged_grid.hpp"

namespace mapgraft {

namespace {

struct TaggedCell {
  Coord at;
  std::string id;
};

std::string paint_minimap(const Map& map, const TypeRules& types,
                          const std::vector<TaggedCell>& sites, bool shows_objects) {
  TileClassifier classifier(types);
  std::unordered_map<TileId, TileKind> kinds;
  std::map<std::pair<std::string_view, int>, std::array<std::vector<Coord>, 2>>
      areas;  // by area and z: open cells, and others
  TaggedGrid minimap(map.grid.size());
  map.grid.box().for_each([&](Coord at) {
    const TileKind& kind =
        cached(kinds, map.grid[at], [&] { return classifier.classify(map.tile_at(at)); });
    minimap.glyph(at) = kind.ground == Role::floor
                            ? U'.'
                            : std::u32string_view(U" #=+ ~").at(static_cast<size_t>(kind.ground));
    if (shows_objects && kind.objects && kind.ground == Role::floor) {
      minimap.glyph(at) = U'o';
    }
    if (!kind.area.empty()) areas[{kind.area, at.z}].at(kind.is_passable() ? 0 : 1).push_back(at);
  });
  for (const auto& [area, parts] : areas) {
    const std::vector<Coord>& cells = parts.at(parts[0].empty() ? 1 : 0);
    int64_t x = 0;
    int64_t y = 0;
    for (const Coord at : cells) {
      x += at.x;
      y += at.y;
    }
    const auto count = static_cast<int64_t>(cells.size());
    minimap.tag(std::string(area.first), cells,
                {static_cast<int>(x / count), static_cast<int>(y / count), area.second});
  }
  for (const TaggedCell& site : sites) minimap.tag(site.id, {}, site.at);
  return minimap.text();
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
  minimap.tag("origin", {}, on_map(box.nearest_to(level.origin.cell())));
  return minimap.text();
}

}  // namespace

Output draw_minimap(const Files& files, const std::string& path, Options options,
                    bool shows_objects) {
  if (path::has_extension(path, ".lvl")) {
    return {minimap_of(read_level(
                Source::read(RootedFiles(files, options.permission_for(files, path)), path))),
            level_report};
  }
  Request request(files, path, std::move(options));
  Project project(request, Lines::skip);
  const Size drawn = project.map.grid.size();
  Roller roller(project, request);
  Roll roll = roller.roll(request);
  if (roll.error) throw Error(*roll.error);
  const Map map = roller.finish(roll);

  std::vector<TaggedCell> sites;
  std::set<Coord> seen;
  for (const Choice& choice : roll.choices) {
    if (!choice.site || !seen.insert(*choice.site).second) continue;
    sites.push_back({roll.turn.of(*choice.site, drawn),
                     fmt::format("site/{}.{}.{}", choice.site->x, choice.site->y, choice.site->z)});
  }
  return {paint_minimap(map, project.rules.types, sites, shows_objects),
          write_report(request, roll.choices, nullptr)};
}

}  // namespace mapgraft
