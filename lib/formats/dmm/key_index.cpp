#include "formats/dmm/key_index.hpp"

#include <algorithm>

#include "formats/dmm/key.hpp"

namespace mapgraft {

bool KeyIndex::add(Key key, TileId tile) {
  if (find(key) != no_tile) return false;
  const auto number = static_cast<uint64_t>(key);
  constexpr size_t three_letters = key_base * key_base * key_base;
  // Editors scatter a station's keys over the 65,536 that BYOND takes, in rising order.
  constexpr size_t many = 1024;
  constexpr size_t byond_keys = 65536;
  if (++count_ == many) {
    low_.reserve(three_letters);
    if (number > 2 * many) system::prefault(low_.data(), byond_keys * sizeof(TileId));
  }
  if (number >= low_.size() && high_.empty() && number < three_letters + 2 * count_) {
    low_.resize(static_cast<size_t>(number) + std::min(8 * count_, many), no_tile);
  }
  (number < low_.size() ? low_[static_cast<size_t>(number)] : high_[number]) = tile;
  return true;
}

TileId KeyIndex::find_high(uint64_t number) const {
  const auto found = high_.find(number);
  return found == high_.end() ? no_tile : found->second;
}

}  // namespace mapgraft
