#include "tools/png/reader.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace mapgraft::png {

Pixels::Pixels(const std::string& file, std::string_view bytes, Buffer& room) : rows_(room) {
  ChunkReader chunks(file, bytes);
  constexpr std::array<size_t, 7> channels_by_type = {1, 0, 3, 1, 2, 0, 4};
  const auto type = static_cast<size_t>(chunks.colour_type);
  width_ = chunks.width;
  height_ = chunks.height;
  depth_ = static_cast<size_t>(chunks.depth);
  channels_ = type < channels_by_type.size() ? channels_by_type.at(type) : 0;
  has_palette_ = type == 3;
  const bool is_packed = channels_ == 1 && (depth_ == 1 || depth_ == 2 || depth_ == 4);
  if (channels_ == 0 || !(is_packed || depth_ == 8 || (depth_ == 16 && !has_palette_)))
    chunks.fail("its header names no kind of PNG");

  const std::string packed = read_chunks(chunks);
  const uint64_t wanted = lay_out_passes(chunks.is_interlaced);
  constexpr uint64_t best_ratio = 1032;  // that zlib can reach
  if (wanted > packed.size() * best_ratio) chunks.fail("its pixels are cut short");
  require_within(wanted, limits::file_bytes, "bytes of pixels in one icon", {file});
  auto size = static_cast<size_t>(wanted);
  if (rows_.size() < size) rows_ = Buffer(size);
  if (inflate(packed, rows_.data(), size) != Inflated::whole || size != wanted)
    chunks.fail("its pixels are damaged");
  for (const Pass& pass : passes_) {
    for (size_t row = 0; row < static_cast<size_t>(pass.rows); ++row) {
      if (static_cast<uint8_t>(rows_.data()[pass.offset + row * pass.row_bytes]) > last_filter)
        chunks.fail("its pixels are damaged");
    }
  }
}

// Keeps the palette and the transparency, and gives the packed pixels.
std::string Pixels::read_chunks(ChunkReader& chunks) {
  std::string packed;
  for (ChunkReader::Chunk chunk = chunks.next(); chunk.name != "IEND"; chunk = chunks.next()) {
    const std::string_view data = chunk.data;
    if (chunk.name == "IDAT") {
      packed += data;
    } else if (chunk.name == "PLTE") {
      for (size_t i = 0; i < std::min(data.size() / 3, palette_.size()); ++i)
        palette_.at(i) = Pixel::of(big_endian(data.substr(3 * i, 3)));
    } else if (chunk.name == "tRNS" && has_palette_) {
      for (size_t i = 0; i < std::min(data.size(), palette_.size()); ++i)
        palette_.at(i).alpha = static_cast<uint8_t>(data[i]);
    } else if (chunk.name == "tRNS" && data.size() == 2 * channels_ && channels_ % 2 == 1) {
      const auto sample = [&](size_t i) { return big_endian(data.substr(i % channels_ * 2, 2)); };
      clear_colour_ = {sample(0), sample(1), sample(2)};
    }
  }
  return packed;
}

// Gives the number of bytes in all passes.
uint64_t Pixels::lay_out_passes(bool is_interlaced) {
  passes_ = {{0, 0, 1, 1}};
  if (is_interlaced) {
    passes_ = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
               {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  }
  std::erase_if(passes_, [&](const Pass& it) { return it.left >= width_ || it.top >= height_; });
  uint64_t total = 0;
  for (Pass& pass : passes_) {
    const int across = (width_ - pass.left + pass.step_x - 1) / pass.step_x;
    const uint64_t row_bytes = 1 + (static_cast<uint64_t>(across) * channels_ * depth_ + 7) / 8;
    pass.rows = (height_ - pass.top + pass.step_y - 1) / pass.step_y;
    pass.offset = static_cast<size_t>(total);
    pass.row_bytes = static_cast<size_t>(row_bytes);
    total += row_bytes * static_cast<uint64_t>(pass.rows);
  }
  return total;
}

const uint8_t* Pixels::ready_row(Pass& pass, int row) {
  const auto start_of = [&](int number) {
    return reinterpret_cast<uint8_t*>(rows_.data()) + pass.offset +
           static_cast<size_t>(number) * pass.row_bytes;
  };
  for (; pass.unfiltered <= row; ++pass.unfiltered) {
    const std::vector<uint8_t> zeros(pass.unfiltered == 0 ? pass.row_bytes : 0);
    uint8_t* start = start_of(pass.unfiltered);
    unfilter(*start, start + 1, pass.unfiltered == 0 ? zeros.data() : start - pass.row_bytes + 1,
             pass.row_bytes - 1, std::max<size_t>(channels_ * depth_ / 8, 1));
  }
  return start_of(row) + 1;
}

Pixel Pixels::pixel_at(const uint8_t* row, size_t x) const {
  if (depth_ == 8 && has_palette_) return palette_[row[x]];
  if (depth_ == 8 && channels_ == 4)
    return {row[4 * x], row[4 * x + 1], row[4 * x + 2], row[4 * x + 3]};
  const uint32_t most = (uint32_t{1} << depth_) - 1;
  const auto sample = [&](size_t channel) -> uint32_t {
    const size_t bit = (x * channels_ + channel) * depth_;
    if (depth_ == 16) return uint32_t{row[bit / 8]} << 8 | row[bit / 8 + 1];
    return uint32_t{row[bit / 8]} >> (8 - depth_ - bit % 8) & most;
  };
  if (has_palette_) return palette_[sample(0)];
  const auto byte = [&](uint32_t value) {
    return static_cast<uint8_t>((value * 255 + most / 2) / most);
  };
  const bool is_grey = channels_ < 3;
  const std::array<uint32_t, 3> colour = {sample(0), sample(is_grey ? 0 : 1),
                                          sample(is_grey ? 0 : 2)};
  const uint32_t alpha = channels_ % 2 == 0        ? sample(channels_ - 1)
                         : colour == clear_colour_ ? 0
                                                   : most;
  return {byte(colour[0]), byte(colour[1]), byte(colour[2]), byte(alpha)};
}

Image Pixels::cut(int left, int top, int across, int down) {
  Image image(across, down);
  const auto first = [](int from, int start, int step) { return (from - start + step - 1) / step; };
  for (Pass& pass : passes_) {
    int y = 0;
    for (int row = first(top, pass.top, pass.step_y);
         (y = pass.top + row * pass.step_y - top) < down; ++row) {
      const uint8_t* bytes = ready_row(pass, row);
      int x = 0;
      for (int column = first(left, pass.left, pass.step_x);
           (x = pass.left + column * pass.step_x - left) < across; ++column) {
        image.row(y)[x] = pixel_at(bytes, static_cast<size_t>(column));
      }
    }
  }
  return image;
}

}  // namespace mapgraft::png
