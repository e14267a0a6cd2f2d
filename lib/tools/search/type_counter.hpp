// Counts the atoms of some types, with their subtypes, as a finished map would hold them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "roll/engine/grid_editor.hpp"

namespace mapgraft {

using Counts = std::vector<uint64_t>;  // one for each type

// A type with its subtypes; or if `name` is given, exactly this type with this value as its `name`.
struct CountedType {
  std::string path;
  std::optional<std::string> name{};  // "" for an atom that does not set it

  bool fits(const Atom& atom) const {
    return name ? atom.path == path && atom.var("name").value_or("") == *name
                : is_a(atom.path, path);
  }
};

class TypeCounter {
 public:
  TypeCounter(GridEditor& editor, std::vector<CountedType> its_types)
      : types(std::move(its_types)), editor_(editor), distinct_(1, Counts(types.size())) {}

  // Adds the tile's atoms to `counts`. `turn` is that of the whole map.
  void add(TileId tile, Turn turn, Counts& counts);
  Counts count(const TileGrid& grid, Turn turn) {
    Counts counts(types.size());
    for (const TileId tile : grid.cells()) add(tile, turn, counts);
    return counts;
  }
  bool has_any(TileId tile, Turn turn) { return counts_of(tile, turn) != 0; }

  // The same for a tile as it stands, with nothing taken off it.
  void add_text(std::string_view tile, Counts& counts) const;

  const std::vector<CountedType> types;

 private:
  TileId counts_of(TileId tile, Turn turn);

  GridEditor& editor_;
  std::vector<Counts> distinct_;             // the first is all zeros
  std::array<TileMemo, Turn::count> memos_;  // from a tile to its place in `distinct_`
};

}  // namespace mapgraft
