// From a file's keys to its tiles.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "map/map.hpp"

namespace mapgraft {

// A plain array serves the keys of any real map.
class KeyIndex {
 public:
  // False if the key is taken.
  bool add(Key key, TileId tile);

  TileId find(Key key) const {
    const auto number = static_cast<uint64_t>(key);
    return number < low_.size() ? low_[static_cast<size_t>(number)] : find_high(number);
  }

  // The array itself, by key.
  std::span<const TileId> low() const { return low_; }

  size_t length = 0;  // letters in a key

 private:
  TileId find_high(uint64_t number) const;

  std::vector<TileId> low_;
  std::unordered_map<uint64_t, TileId> high_;
  size_t count_ = 0;
};

}  // namespace mapgraft
