// Places, boxes and turns. x grows east, y north and z up, each from 1.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

namespace mapgraft {

struct Step {
  int x = 0;
  int y = 0;
  bool operator==(const Step&) const = default;
};

constexpr Step four_ways[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};  // north, then clockwise

struct Coord {
  int x = 1;
  int y = 1;
  int z = 1;

  bool operator==(const Coord&) const = default;
  // The order of sites and variants: z, then y, then x.
  std::strong_ordering operator<=>(const Coord& other) const {
    return std::tie(z, y, x) <=> std::tie(other.z, other.y, other.x);
  }

  Coord moved(int east, int north, int up = 0) const { return {x + east, y + north, z + up}; }
  Coord moved(Step step) const { return moved(step.x, step.y); }
  // Between a box's own coordinates and those of the map that holds it at `corner`.
  Coord from_box(Coord corner) const { return moved(corner.x - 1, corner.y - 1, corner.z - 1); }
  Coord into_box(Coord corner) const { return moved(1 - corner.x, 1 - corner.y, 1 - corner.z); }

  std::string text() const;  // "3,4,1"
};

struct Size {
  int x = 1;
  int y = 1;
  int z = 1;

  bool operator==(const Size&) const = default;
  // Capped at 2^32, which is far above every limit, so that it cannot overflow.
  uint64_t cells() const {
    constexpr uint64_t plenty = uint64_t{1} << 32;
    const uint64_t level = std::min(static_cast<uint64_t>(x) * static_cast<uint64_t>(y), plenty);
    return std::min(level * static_cast<uint64_t>(z), plenty);
  }
  bool holds(Coord at) const {
    return at.x >= 1 && at.y >= 1 && at.z >= 1 && at.x <= x && at.y <= y && at.z <= z;
  }
  bool fits_in(Size outer) const { return x <= outer.x && y <= outer.y && z <= outer.z; }
  std::string text() const;  // "3x5", or "3x5x2"

  // Cells are counted column by column, as TGM writes them.
  size_t index_of(Coord at) const {
    const size_t column =
        static_cast<size_t>(at.z - 1) * static_cast<size_t>(x) + static_cast<size_t>(at.x - 1);
    return column * static_cast<size_t>(y) + static_cast<size_t>(at.y - 1);
  }
  Coord coord_of(size_t index) const {
    const int at = static_cast<int>(index);
    return {at / y % x + 1, at % y + 1, at / y / x + 1};
  }
};

struct Box {
  Coord corner;  // south-west and lowest
  Size size;

  static Box between(Coord a, Coord b);

  bool operator==(const Box&) const = default;
  Coord far_corner() const { return corner.moved(size.x - 1, size.y - 1, size.z - 1); }
  bool holds(Coord at) const { return size.holds(at.into_box(corner)); }
  bool lies_in(Size map) const { return map.holds(corner) && map.holds(far_corner()); }
  bool overlaps(const Box& other) const;
  Coord nearest_to(Coord at) const;  // of its own cells
  Box united(const Box& other) const;
  Box intersected(const Box& other) const;  // the two must overlap
  Box widened(int margin) const {           // on the four sides, but not up or down
    return {corner.moved(-margin, -margin), {size.x + 2 * margin, size.y + 2 * margin, size.z}};
  }

  // Whether a cell is first or last on x or y, and on any axis.
  bool on_rim(Coord at) const;
  bool on_shell(Coord at) const { return on_rim(at) || at.z == corner.z || at.z == far_corner().z; }

  // Visits the cells in the order in which a grid stores them.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int z = 0; z < size.z; ++z) {
      for (int x = 0; x < size.x; ++x) {
        for (int y = 0; y < size.y; ++y) visit(corner.moved(x, y, z));
      }
    }
  }
  // The first of them that passes the test.
  template <class Test>
  std::optional<Coord> find(Test test) const {
    std::optional<Coord> found;
    for_each([&](Coord at) { found = found || !test(at) ? found : at; });
    return found;
  }
};

// One of the eight ways to lay a map down: mirrored east to west or not, then turned clockwise.
struct Turn {
  int quarters = 0;
  bool mirror = false;

  static constexpr size_t count = 8;
  static Turn numbered(size_t number) {
    return {static_cast<int>(number % 4), number % count >= 4};
  }
  // Refuses an angle that is not 0, 90, 180 or 270.
  static Turn of_angle(int angle, bool mirror);
  size_t number() const { return static_cast<size_t>(quarters) + (mirror ? 4 : 0); }

  bool operator==(const Turn&) const = default;
  bool is_none() const { return quarters == 0 && !mirror; }
  bool swaps_axes() const { return quarters % 2 == 1; }
  int angle() const { return quarters * 90; }

  Turn then(Turn next) const {
    return {(next.quarters + (next.mirror ? 4 - quarters : quarters)) % 4, mirror != next.mirror};
  }
  Turn inverse() const { return mirror ? *this : Turn{(4 - quarters) % 4}; }
  Step of(Step step) const {
    if (mirror) step.x = -step.x;
    for (int i = 0; i < quarters; ++i) step = {step.y, -step.x};
    return step;
  }
  Size of(Size size) const { return swaps_axes() ? Size{size.y, size.x, size.z} : size; }

  // Where a cell of a map of this size lands.
  Coord of(Coord at, Size map) const {
    const Step cell = of(Step{at.x - 1, at.y - 1});
    const Step far = of(Step{map.x - 1, map.y - 1});
    return {cell.x - std::min(far.x, 0) + 1, cell.y - std::min(far.y, 0) + 1, at.z};
  }
};

}  // namespace mapgraft
