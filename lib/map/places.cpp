#include "map/places.hpp"

#include "base/limits.hpp"

namespace mapgraft {

Box read_box(const Setting& setting, int z) {
  const auto numbers = setting.integers(4, 1, limits::cells, "four numbers: x1, y1, x2 and y2");
  return Box::between({numbers[0], numbers[1], z}, {numbers[2], numbers[3], z});
}

Coord read_coord(const Setting& setting) {
  const std::vector<Setting> parts = setting.list();
  if (parts.size() != 2 && parts.size() != 3) setting.must_be("[x, y] or [x, y, z]");
  const auto part = [&](size_t i) {
    return i < parts.size() ? parts[i].integer(1, limits::cells) : 1;
  };
  return {part(0), part(1), part(2)};
}

}  // namespace mapgraft
