// Pixels in memory, row by row from the top left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace mapgraft {

struct Pixel {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
  uint8_t alpha = 0;  // the colours are not multiplied by it

  static constexpr Pixel of(uint32_t rgb, uint8_t alpha = 255) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
            static_cast<uint8_t>(rgb), alpha};
  }
  uint32_t rgb() const { return uint32_t{red} << 16 | uint32_t{green} << 8 | blue; }
  bool operator==(const Pixel&) const = default;
};

struct Image {
  Image() = default;
  Image(int its_width, int its_height, Pixel fill = {})
      : width(its_width),
        height(its_height),
        pixels(static_cast<size_t>(width) * static_cast<size_t>(height), fill) {}

  Pixel* row(int y) { return pixels.data() + static_cast<ptrdiff_t>(y) * width; }
  const Pixel* row(int y) const { return pixels.data() + static_cast<ptrdiff_t>(y) * width; }

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
};

}  // namespace mapgraft
