// Reads the blocks of keys that follow a dictionary.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/source.hpp"
#include "map/dmm/scanner.hpp"
#include "map/map.hpp"

namespace mapgraft {

// A plain array serves the keys of any real map.
class KeyIndex {
 public:
  // False if the key is taken. Tiles must come in the order of their ids, from 0.
  bool add(Key key, TileId tile) {
    const auto number = static_cast<uint64_t>(key);
    if (number >= low_.size()) return add_beyond_array(number, tile);
    TileId& slot = low_[static_cast<size_t>(number)];
    if (slot != no_tile) return false;
    slot = tile;
    return true;
  }

  TileId find(Key key) const {
    const auto number = static_cast<uint64_t>(key);
    return number < low_.size() ? low_[static_cast<size_t>(number)] : find_high(number);
  }

  // The array itself, by key.
  std::span<const TileId> low() const { return low_; }

  size_t length = 0;  // letters in a key

 private:
  bool add_beyond_array(uint64_t number, TileId tile);
  TileId find_high(uint64_t number) const;

  std::vector<TileId> low_;
  std::unordered_map<uint64_t, TileId, PairHash> high_;
};

// The grid that the blocks from `start` to the end of the file spell.
TileGrid read_grid(const Source& source, size_t start, const KeyIndex& keys,
                   const Scanner& scanner);

// Where those blocks spell the key of each cell of that grid.
Grid<uint32_t> find_key_offsets(const Source& source, size_t start, size_t key_length, Size size);

}  // namespace mapgraft
