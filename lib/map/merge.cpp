#include "map/merge.hpp"

#include "base/lists.hpp"
#include "map/atom.hpp"

namespace mapgraft {

// The types file has no say, since a roll reads that only if it turns something.
bool KeptObjects::has(std::string_view path, const TypeRules& rules, TypeRules::Memo* memo) const {
  return layer_of(path) == Layer::object &&
         (is_any_of(path, types) ||
          (has_wiring && rules.with(nullptr).facts(path, memo).is_wiring()));
}

const Merger::Parts& Merger::parts_of(TileId tile) {
  return cached(parts_, tile, [&] { return part(tile); });
}

Merger::Parts Merger::part(TileId tile) {
  const std::string_view text = tiles_.text(tile);
  const Layers layers(text);
  // A layer whose atoms do not lie together is a copy, which must be made to last.
  const auto lasting = [&](std::string_view run) {
    return points_into(run, text) || run.empty() ? run : tiles_.store(run);
  };
  return {lasting(layers.objects), lasting(layers.turfs), lasting(layers.areas), layers.turf,
          layers.area};
}

TileId Merger::merge_anew(TileId variant, TileId base, MapObjects objects) {
  constexpr size_t worth_piling = 2048;
  const TileTable::Pile* pile = tiles_.pile(base);
  const bool is_pile = pile != nullptr;
  const Parts& map = parts_of(is_pile ? pile->top : base);
  const Parts& graft = parts_of(variant);
  const PathBits paths = tiles_.paths(variant) | tiles_.paths(base);

  // A noop area keeps the map's area.
  const std::string_view areas = graft.area == noop_area ? map.areas : graft.areas;

  // A real turf replaces the map's turfs, and as a rule its objects. A noop turf keeps both.
  const std::string_view turfs = graft.turf != noop_turf ? graft.turfs : map.turfs;
  if (clears_objects(objects, graft.turf)) {
    return tiles_.intern(join_atoms({graft.objects, turfs, areas}), paths);
  }

  // The variant's objects come after the map's.
  if (is_pile || map.objects.size() > worth_piling) {
    return tiles_.add_pile(base, tiles_.intern(join_atoms({graft.objects, turfs, areas})));
  }
  return tiles_.intern(join_atoms({map.objects, graft.objects, turfs, areas}), paths);
}

TileId Merger::merge(TileId variant, TileId base, MapObjects objects) {
  if (objects == MapObjects::keep && is_all_noop(tiles_.text(variant))) return base;
  const uint64_t pair = uint64_t{variant} << 32 | base;
  return cached(merged_.at(static_cast<size_t>(objects)), pair, [&] {
    tiles_.charge_for_memo();
    return merge_anew(variant, base, objects);
  });
}

void Merger::paste(const TileGrid& piece, TileGrid& map, Coord corner, MapObjects objects) {
  const TileId* next = piece.cells().data();
  std::pair<TileId, TileId> last{no_tile, no_tile};
  TileId merged = no_tile;
  Box{corner, piece.size()}.for_each([&](Coord at) {
    const std::pair pair(*next++, map[at]);
    if (pair != last) merged = merge(pair.first, pair.second, objects);
    last = pair;
    map[at] = merged;
  });
}

void Merger::require_whole_tiles(const TileGrid& piece,
                                 const std::function<std::pair<Location, Coord>(Coord)>& origin) {
  TileId previous = no_tile;
  for (size_t cell = 0; cell < piece.cells().size(); ++cell) {
    const TileId id = piece.cells()[cell];
    if (std::exchange(previous, id) == id) continue;
    const Parts& layers = parts_of(id);
    const bool has_turf = !layers.turf.empty();
    if (has_turf && !layers.area.empty()) continue;
    const auto [where, at] = origin(piece.coord_of(cell));
    throw Error(
        ErrorCode::tile, where,
        fmt::format("the variant's tile at ({}) has no {}", at.text(), has_turf ? "area" : "turf"),
        fmt::format("give it one; {} keeps the map's", has_turf ? noop_area : noop_turf));
  }
}

}  // namespace mapgraft
