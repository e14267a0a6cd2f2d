#include "map/geometry.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace mapgraft {

std::string Coord::text() const { return fmt::format("{},{},{}", x, y, z); }

std::string Size::text() const {
  return z == 1 ? fmt::format("{}x{}", x, y) : fmt::format("{}x{}x{}", x, y, z);
}

Box Box::between(Coord a, Coord b) {
  const Coord low{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
  const Coord high =
      Coord{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}.into_box(low);
  return {low, {high.x, high.y, high.z}};
}

bool Box::overlaps(const Box& other) const {
  const Coord far = far_corner();
  const Coord other_far = other.far_corner();
  return corner.x <= other_far.x && other.corner.x <= far.x && corner.y <= other_far.y &&
         other.corner.y <= far.y && corner.z <= other_far.z && other.corner.z <= far.z;
}

Box Box::united(const Box& other) const {
  return between(between(corner, other.corner).corner,
                 between(far_corner(), other.far_corner()).far_corner());
}

Box Box::intersected(const Box& other) const {
  return between(between(corner, other.corner).far_corner(),
                 between(far_corner(), other.far_corner()).corner);
}

Coord Box::nearest_to(Coord at) const {
  const Coord far = far_corner();
  return {std::clamp(at.x, corner.x, far.x), std::clamp(at.y, corner.y, far.y),
          std::clamp(at.z, corner.z, far.z)};
}

Turn Turn::of_angle(int angle, bool mirror) {
  if (angle < 0 || angle > 270 || angle % 90 != 0) {
    throw Error(ErrorCode::argument, {},
                fmt::format("the angle must be 0, 90, 180 or 270, not {}", angle));
  }
  return {angle / 90, mirror};
}

bool Box::on_rim(Coord at) const {
  const Coord far = far_corner();
  return at.x == corner.x || at.x == far.x || at.y == corner.y || at.y == far.y;
}

}  // namespace mapgraft
