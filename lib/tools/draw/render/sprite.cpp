#include "tools/draw/render/sprite.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

Pixel blended(Pixel below, Pixel above) {
  if (below.alpha == 0) return above;
  const unsigned top = above.alpha;
  if (below.alpha == 255) {
    const auto mix = [&](unsigned under, unsigned over) {
      return static_cast<uint8_t>((over * top + under * (255 - top) + 127) / 255);
    };
    return {mix(below.red, above.red), mix(below.green, above.green), mix(below.blue, above.blue),
            255};
  }
  const unsigned rest = below.alpha * (255 - top) / 255;
  const auto mix = [&](unsigned under, unsigned over) {
    return static_cast<uint8_t>((over * top + under * rest) / (top + rest));
  };
  return {mix(below.red, above.red), mix(below.green, above.green), mix(below.blue, above.blue),
          static_cast<uint8_t>(top + rest)};
}

Image image_of(const std::vector<Shape>& shapes) {
  Image image(cell_pixels, cell_pixels);
  for (const Shape& it : shapes)
    fill(image, it.left, it.top, it.width, it.height,
         Pixel::of(inks.at(static_cast<size_t>(it.ink)).rgb));
  return image;
}

}  // namespace

Sprite::Sprite(const Image& whole) {
  int west = whole.width, north = whole.height, east = 0, south = 0;
  size_t opaque = 0;
  for (int y = 0; y < whole.height; ++y) {
    const Pixel* row = whole.row(y);
    for (int x = 0; x < whole.width; ++x) {
      if (row[x].alpha == 0) continue;
      opaque += row[x].alpha == 255 ? 1 : 0;
      west = std::min(west, x);
      east = std::max(east, x + 1);
      north = std::min(north, y);
      south = y + 1;
    }
  }
  if (east == 0) return;
  image = Image(east - west, south - north);
  draw_over(image, whole, -west, -north, true);
  left = west;
  top = cell_pixels - whole.height + north;
  is_opaque = opaque == image.pixels.size();
}

Sprite::Sprite(std::vector<Shape> its_shapes) : Sprite(image_of(its_shapes)) {
  shapes = std::move(its_shapes);
}

void draw_over(Image& below, const Image& above, int left, int top, bool is_opaque) {
  const int start = std::max(-left, 0);
  const int count = std::min(above.width, below.width - left) - start;
  const int end = count <= 0 ? 0 : std::min(above.height, below.height - top);
  for (int y = std::max(-top, 0); y < end; ++y) {
    const Pixel* from = above.row(y) + start;
    Pixel* to = below.row(top + y) + (left + start);
    if (is_opaque) {
      std::copy_n(from, count, to);
      continue;
    }
    for (int x = 0; x < count; ++x) {
      if (from[x].alpha != 0) to[x] = from[x].alpha == 255 ? from[x] : blended(to[x], from[x]);
    }
  }
}

void fill(Image& image, int left, int top, int width, int height, Pixel colour) {
  const int start = std::max(left, 0);
  const int count = std::min(left + width, image.width) - start;
  for (int y = std::max(top, 0); count > 0 && y < std::min(top + height, image.height); ++y)
    std::fill_n(image.row(y) + start, count, colour);
}

}  // namespace mapgraft
