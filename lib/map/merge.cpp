#include "map/merge.hpp"

#include "base/text.hpp"
#include "map/atom.hpp"

namespace mapgraft {

TileId Merger::merge_anew(TileId variant, TileId base) {
  constexpr size_t worth_piling = 2048;
  const TileTable::Pile* pile = tiles_.pile(base);
  const bool is_pile = pile != nullptr;
  const Layers map(tiles_.text(is_pile ? pile->top : base));
  const Layers graft(tiles_.text(variant));

  // A noop area keeps the map's area.
  const std::string_view areas = graft.area == noop_area ? map.areas : graft.areas;

  // A real turf replaces the map's turfs and objects.
  if (graft.turf != noop_turf) {
    return tiles_.intern(join_atoms({graft.objects, graft.turfs, areas}));
  }

  // A noop turf keeps both, and the variant's objects come after the map's.
  if (is_pile || map.objects.size() > worth_piling) {
    return tiles_.add_pile(base, tiles_.intern(join_atoms({graft.objects, map.turfs, areas})));
  }
  return tiles_.intern(join_atoms({map.objects, graft.objects, map.turfs, areas}));
}

TileId Merger::merge(TileId variant, TileId base) {
  const uint64_t pair = uint64_t{variant} << 32 | base;
  if (const auto known = merged_.find(pair); known != merged_.end()) return known->second;
  const TileId merged = merge_anew(variant, base);
  tiles_.charge_for_memo();
  merged_.emplace(pair, merged);
  return merged;
}

void Merger::paste(const TileGrid& piece, TileGrid& map, Coord corner) {
  const TileId* next = piece.cells().data();
  std::pair<TileId, TileId> last{no_tile, no_tile};
  TileId merged = no_tile;
  Box{corner, piece.size()}.for_each([&](Coord at) {
    const std::pair pair(*next++, map[at]);
    if (pair != last) merged = merge(pair.first, pair.second);
    last = pair;
    map[at] = merged;
  });
}

void Merger::require_whole_tiles(const TileGrid& piece,
                                 const std::function<std::pair<Location, Coord>(Coord)>& origin) {
  TileId previous = no_tile;
  for (size_t cell = 0; cell < piece.cells().size(); ++cell) {
    const TileId id = piece.cells()[cell];
    if (std::exchange(previous, id) == id || whole_.contains(id)) continue;
    const Layers layers(tiles_.text(id));
    const bool has_turf = !layers.turf.empty();
    if (has_turf && !layers.area.empty()) {
      whole_.insert(id);
      continue;
    }
    const auto [where, at] = origin(piece.coord_of(cell));
    throw Error(
        ErrorCode::tile, where,
        fmt::format("the variant's tile at ({}) has no {}", at.text(), has_turf ? "area" : "turf"),
        fmt::format("give it one; {} keeps the map's", has_turf ? noop_area : noop_turf));
  }
}

}  // namespace mapgraft
