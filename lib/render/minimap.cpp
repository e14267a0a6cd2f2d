#include "render/minimap.hpp"

#include <array>
#include <map>

#include "map/tile_kind.hpp"
#include "render/tagged_grid.hpp"

namespace mapgraft {

std::string paint_minimap(const Map& map, const TypeRules& types,
                          const std::vector<TaggedCell>& sites, bool shows_objects) {
  TileClassifier classifier(types);
  std::unordered_map<TileId, TileKind> kinds_by_tile;
  std::map<std::pair<std::string_view, int>, std::array<std::vector<Coord>, 2>>
      areas;  // by area and z: open cells, and others
  TaggedGrid minimap(map.grid.size());
  map.grid.box().for_each([&](Coord at) {
    const auto [known, is_new] = kinds_by_tile.try_emplace(map.grid[at]);
    if (is_new) known->second = classifier.classify(map.tiles.text(map.grid[at]));
    const TileKind& kind = known->second;
    minimap.glyph(at) = std::u32string_view(U".#=+ ~ ").at(static_cast<size_t>(kind.ground));
    if (shows_objects && kind.objects && kind.ground == TileKind::Ground::floor) {
      minimap.glyph(at) = U'o';
    }
    if (!kind.area.empty()) areas[{kind.area, at.z}].at(kind.is_passable() ? 0 : 1).push_back(at);
  });
  for (const auto& [area, kinds] : areas) {
    const std::vector<Coord>& cells = kinds.at(kinds[0].empty() ? 1 : 0);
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

}  // namespace mapgraft
