// From a file's keys to its tiles.
#include "map/dmm/grid_reader.hpp"

#include <algorithm>

#include "map/dmm/key.hpp"

namespace mapgraft {

bool KeyIndex::add_beyond_array(uint64_t number, TileId tile) {
  const size_t count = tile + 1;
  constexpr size_t three_letters = key_base * key_base * key_base;
  if (!high_.empty() || number >= three_letters + 2 * count)
    return high_.emplace(number, tile).second;

  // Editors scatter a station's keys over the 65,536 that BYOND takes, in rising order.
  constexpr size_t many = 1024;
  constexpr size_t byond_keys = 65536;
  if (count >= many && low_.capacity() < three_letters) {
    low_.reserve(three_letters);
    if (number > 3 * count) system::prefault(low_.data(), byond_keys * sizeof(TileId));
  }
  low_.resize(static_cast<size_t>(number) + std::min(8 * count, many), no_tile);
  low_[static_cast<size_t>(number)] = tile;
  return true;
}

TileId KeyIndex::find_high(uint64_t number) const {
  const auto found = high_.find(number);
  return found == high_.end() ? no_tile : found->second;
}

}  // namespace mapgraft
