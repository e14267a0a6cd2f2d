#include "map/map.hpp"

#include "base/text.hpp"
#include "map/merge.hpp"

namespace mapgraft {

Map Map::shallow_copy() const {
  Map copy{{}, tiles.shallow_copy(), grid, keys, lines, key_length};
  copy.tiles.flatten(copy.grid);
  return copy;
}

Box checked_box(Coord corner, Size size) {
  const auto is_sane = [](int number, int least) {
    return number >= least && number <= limits::cells;
  };
  if (!is_sane(size.x, 1) || !is_sane(size.y, 1) || !is_sane(size.z, 1)) {
    throw Error(ErrorCode::argument, {}, fmt::format("{} is not a box's size", size.text()));
  }
  if (!is_sane(corner.x, -limits::cells) || !is_sane(corner.y, -limits::cells) ||
      !is_sane(corner.z, -limits::cells)) {
    throw Error(ErrorCode::bounds, {}, fmt::format("({}) is far off the map", corner.text()));
  }
  return {corner, size};
}

void require_inside(const Box& box, Size map, std::string_view what, std::string_view whole,
                    const Location& where) {
  if (box.lies_in(map)) return;
  const Coord far = box.far_corner();
  const std::pair<std::string_view, int> sides[] = {
      {"west", 1 - box.corner.x}, {"south", 1 - box.corner.y}, {"bottom", 1 - box.corner.z},
      {"east", far.x - map.x},    {"north", far.y - map.y},    {"top", far.z - map.z}};
  const auto* side = std::find_if(std::begin(sides), std::end(sides) - 1,
                                  [](const auto& it) { return it.second > 0; });
  throw Error(ErrorCode::bounds, where,
              fmt::format("{}, {} at ({}), runs {} off the {} edge of {}, which is {}", what,
                          box.size.text(), box.corner.text(),
                          count_of(static_cast<uint64_t>(side->second), "cell"), side->first, whole,
                          map.text()),
              "move the box, or correct its size");
}

TileGrid import_box(const Map& from, const Box& box, TileTable& into, TileMemo& memo,
                    TileTable::Storage storage) {
  TileGrid piece = from.grid.cut(box);
  memo.apply(piece, [&](TileId id) {
    if (from.tiles.pile(id) != nullptr) return into.intern(from.tiles.flat_text(id));
    return into.intern(from.tiles, id, storage);
  });
  return piece;
}

Map extract(const Map& from, const Box& box) {
  require_inside(box, from.grid.size(), "the box", "the map", {});
  Map piece;
  TileMemo memo;
  piece.grid = import_box(from, box, piece.tiles, memo);
  return piece;
}

void insert(Map& map, const Map& piece, Coord corner) {
  const Box box{corner, piece.grid.size()};
  require_inside(box, map.grid.size(), "the piece", "the map", {});
  map.tiles.reset_budget();
  TileMemo memo;
  const TileGrid imported = import_box(piece, piece.grid.box(), map.tiles, memo);
  Merger merger(map.tiles);
  merger.require_whole_tiles(imported, [](Coord at) { return std::pair(Location{}, at); });
  TileGrid merged = map.grid.cut(box);
  merger.paste(imported, merged, {});
  box.for_each([&](Coord at) { map.grid[at] = merged[at.into_box(corner)]; });
}

}  // namespace mapgraft
