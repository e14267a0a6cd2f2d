// The distinct tiles of a map. Work is done once a tile, and cells hold only ids.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "map/grid.hpp"

namespace mapgraft {

using TileId = uint32_t;
using TileGrid = Grid<TileId>;

constexpr TileId no_tile = ~TileId{0};

// A Bloom filter of the paths on a tile. A search for a path reads only the few tiles that match
// it.
using PathBits = uint64_t;
constexpr PathBits any_path = ~PathBits{0};
inline PathBits bits_of(std::string_view path) {
  // Paths differ most in their size and at their end.
  uint32_t ending = 0;
  if (path.size() >= sizeof ending)
    std::memcpy(&ending, path.data() + path.size() - sizeof ending, sizeof ending);
  const uint32_t mixed = (ending + static_cast<uint32_t>(path.size())) * 0x9E3779B1U;
  // In two halves, since a 64-bit shift is slow on a 32-bit processor.
  const auto bit = [](uint32_t number) { return uint32_t{1} << number % 32; };
  return PathBits{bit(mixed >> 27)} << 32 | bit(mixed >> 22);
}

class TileTable {
 public:
  // A tile that is not written out yet: the objects of `below`, followed by all of `top`. If
  // objects are added to one cell many times, writing out each step would cost the square of their
  // number. So a large tile is kept as a pile until it is flattened. Any other tile is called flat.
  struct Pile {
    TileId below;
    TileId top;  // never a pile
    TileId flat = no_tile;
  };

  void reserve(size_t tiles);
  void reserve_text(size_t bytes) { texts_.reserve(bytes); }
  size_t size() const { return entries_.size(); }

  // `view` is for text that outlives the table.
  enum class Storage { copy, view };

  // The id of the tile with this text, which is added if it is new.
  TileId intern(std::string_view text, PathBits paths = any_path, Storage storage = Storage::copy);

  // The same for a flat tile of another table.
  TileId intern(const TileTable& other, TileId id, Storage storage);

  // For a file's tiles, which are quicker to add in bulk. Call `append` for each, and then `index`
  // before anything else. It pairs each repeated tile with the first tile that has the same text.
  // The text must outlive the table, or come from `store`.
  void append(std::string_view text, PathBits paths) {
    add({text.data(), static_cast<uint32_t>(text.size()), table_hash_of(text), paths});
  }
  std::vector<std::pair<TileId, TileId>> index();

  TileId add_pile(TileId below, TileId top);
  const Pile* pile(TileId id) const {
    return entries_[id].text == nullptr ? &piles_[entries_[id].size] : nullptr;
  }

  // Gives the flat tile with the same atoms. Two flat tiles have one id exactly if they have one
  // text.
  TileId flatten(TileId id);
  void flatten(TileGrid& grid);
  bool has_piles() const { return !piles_.empty(); }

  // The text of any tile, a pile included, without changing the table.
  std::string flat_text(TileId id) const;

  // A table with the same tiles under the same ids. It shares their text, so this one must outlive
  // it.
  TileTable shallow_copy() const;

  // For flat tiles. The text stays where it is for the life of the table.
  std::string_view text(TileId id) const {
    if (entries_[id].text == nullptr) refuse_pile();
    return {entries_[id].text, entries_[id].size};
  }
  // By tile, how many cells of the grid have it.
  std::vector<int> uses_in(const TileGrid& grid) const {
    std::vector<int> uses(size());
    for (const TileId id : grid.cells()) ++uses[id];
    return uses;
  }
  PathBits paths(TileId id) const { return entries_[id].paths; }

  // The first tile from `id` on that may have all these paths, or else the table's size.
  TileId next_with(PathBits paths, TileId id) const;

  // A copy of any text, which lasts as long as the table.
  std::string_view store(std::string_view text);

  // Tiles read from a file count against the file's limit, not against the run's.
  void reset_budget() { bytes_.reset(); }

  // Counts the memory that something else keeps about a tile.
  void charge_for_memo(size_t bytes = 0) { bytes_.charge(bytes + 48); }

 private:
  struct Entry {
    const char* text;  // null for a pile
    uint32_t size;     // for a pile, its index
    uint32_t hash;
    PathBits paths;
  };

  TileId intern(std::string_view text, uint32_t hash, PathBits paths, Storage storage);
  uint32_t& slot_for(std::string_view text, uint32_t hash);
  uint32_t id_mask() const { return static_cast<uint32_t>(slots_.size() - 1); }
  [[noreturn]] static void refuse_pile();
  void rehash(size_t slots);
  void make_room_for_slot();
  TileId add(Entry entry) {
    constexpr uint64_t overhead = 64;  // its entry, its slot, and what memos keep of it
    bytes_.charge(overhead);
    entries_.emplace_back() = entry;
    return static_cast<TileId>(entries_.size() - 1);
  }

  std::vector<Entry> entries_;
  // Open addressing: a power of two in size, and at most three quarters full. A slot holds an id in
  // the bits of `id_mask`, and its tile's hash in the rest, so that a search reads few entries.
  std::vector<uint32_t> slots_;
  std::vector<Pile> piles_;
  TextStore texts_;
  Budget bytes_{limits::tile_bytes, "bytes of new tiles"};
};

// Remembers what each tile becomes under some change.
class TileMemo {
 public:
  template <class Change>
  TileId get(TileId id, Change change) {
    if (id >= known_.size()) known_.resize(std::max<size_t>(id + 1, known_.size() * 2), no_tile);
    if (known_[id] == no_tile) known_[id] = change(id);
    return known_[id];
  }

  template <class Change>
  void apply(TileGrid& grid, Change change) {
    for (TileId& cell : grid.cells()) cell = get(cell, change);
  }

 private:
  std::vector<TileId> known_;
};

}  // namespace mapgraft
