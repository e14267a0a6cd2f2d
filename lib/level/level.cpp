#include "level/level.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/rounding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {

Coord Point::cell() const { return {nearest_whole(x), nearest_whole(y), nearest_whole(z)}; }

std::string Point::text() const { return fmt::format("{:g} {:g} {:g}", x, y, z); }

void require_in_range(const Point& point, const Location& where) {
  if (std::max({std::fabs(point.x), std::fabs(point.y), std::fabs(point.z)}) <=
      limits::coordinate) {
    return;
  }
  throw Error(ErrorCode::limit, where,
              fmt::format("({}) is too far out: the limit on a level's coordinates is {}",
                          point.text(), limits::coordinate));
}

std::string kind_text(CubeKind kind) {
  std::string text;
  append_utf8(text, kind);
  return text;
}

CubeTraits traits_of(CubeKind kind) {
  const bool is_special = kind == metal_cube || kind == lava_cube || kind == exit_cube;
  return {kind != no_cube, kind != no_cube && !is_special, kind == lava_cube, kind == exit_cube};
}

std::optional<CubeKind> take_kind(std::string_view& text) {
  if (!text.empty() && static_cast<unsigned char>(text[0]) < ' ') return std::nullopt;
  return take_character(text);
}

CubeKind Level::at(Coord cell) const {
  const auto found = cubes.find(cell);
  return found == cubes.end() ? no_cube : found->second;
}

std::optional<Box> Level::bounds() const {
  if (cubes.empty()) return std::nullopt;
  Box box{cubes.begin()->first, {}};
  for (const auto& [cell, kind] : cubes) {
    if (!box.holds(cell)) box = box.united({cell, {}});
  }
  return box;
}

std::string Level::cells() const {
  std::vector<std::tuple<int, int, int, CubeKind>> rows;
  rows.reserve(cubes.size());
  for (const auto& [cell, kind] : cubes) rows.emplace_back(cell.x, cell.y, cell.z, kind);
  std::ranges::sort(rows);
  std::string text;
  for (const auto& [x, y, z, kind] : rows) {
    text += fmt::format("{}\t{}\t{}\t{}\n", x, y, z, kind_text(kind));
  }
  return text;
}

}  // namespace mapgraft
