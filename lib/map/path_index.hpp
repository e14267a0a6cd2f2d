// Which tiles of a table hold which paths. It reads each tile once, however many searches follow.
#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "map/tile_table.hpp"

namespace mapgraft {

class PathIndex {
 public:
  explicit PathIndex(TileTable& tiles) : tiles_(tiles) {}

  // By tile, 1 for each flat one with a path that passes the test. It is empty if no tile has one.
  // The work is charged as cells searched.
  std::vector<uint8_t> tiles_with(const std::function<bool(std::string_view)>& test,
                                  Budget& searched);

 private:
  void read_new_tiles();

  TileTable& tiles_;
  TileId unread_ = 0;  // a table only grows
  std::unordered_map<std::string_view, size_t, TextHash> numbers_;
  std::vector<std::pair<std::string_view, std::vector<TileId>>> holders_;  // by number
};

}  // namespace mapgraft
