// The pixels of a PNG of any colour type. They stay as the file packs them, and only those that are
// asked for are turned into colours: a map uses few of an icon's sprites.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/buffer.hpp"
#include "tools/png/chunks.hpp"
#include "tools/png/image.hpp"

namespace mapgraft::png {

class Pixels {
 public:
  // A damaged file is an error that names `file`. The rows are kept in `room`, which grows as it
  // must. One room for many files spares the cost of new memory.
  Pixels(const std::string& file, std::string_view bytes, Buffer& room);

  int width() const { return width_; }
  int height() const { return height_; }

  // The rectangle must lie in the picture.
  Image cut(int left, int top, int across, int down);

 private:
  // An interlaced file has seven passes, each with every so many pixels. Any other has one.
  struct Pass {
    int left, top, step_x, step_y;
    size_t offset = 0;     // in `rows_`
    size_t row_bytes = 0;  // with the byte that names the row's filter
    int rows = 0;
    int unfiltered = 0;  // how many rows are ready
  };

  std::string read_chunks(ChunkReader& chunks);
  uint64_t lay_out_passes(bool is_interlaced);
  const uint8_t* ready_row(Pass& pass, int row);
  Pixel pixel_at(const uint8_t* row, size_t x) const;

  int width_ = 0;
  int height_ = 0;
  size_t depth_ = 0;
  size_t channels_ = 0;
  bool has_palette_ = false;
  std::array<Pixel, 256> palette_{};
  std::optional<std::array<uint32_t, 3>> clear_colour_;  // the samples that stand for no pixel
  std::vector<Pass> passes_;
  Buffer& rows_;
};

constexpr uint8_t last_filter = 4;

// Turns the differences into bytes. `step` is the number of bytes in a pixel, and at least 1.
void unfilter(uint8_t filter, uint8_t* row, const uint8_t* above, size_t size, size_t step);

}  // namespace mapgraft::png
