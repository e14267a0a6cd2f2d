// Writes a PNG row by row. A large one is packed in small bands, so its pixels are never all in
// memory.
#pragma once

#include <memory>
#include <string>

#include "tools/png/image.hpp"

struct libdeflate_compressor;
struct libdeflate_decompressor;

namespace mapgraft::png {

class Writer {
 public:
  enum class Kind { opaque, with_alpha };

  Writer(int width, int height, Kind kind);

  // From the top. Each has `width` pixels.
  void add_row(const Pixel* pixels);

  // The file's bytes, once all rows are added.
  std::string finish();

 private:
  void add_chunk(std::string_view name, std::string_view data);
  void add_band();
  std::string packed(std::string_view bytes);
  std::string packed_with_open_end(std::string_view bytes);

  size_t width_;
  size_t pixel_bytes_;
  size_t band_bytes_;  // a band is packed once it has this many
  bool is_banded_;
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer_;
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> unpacker_;
  std::string band_;
  size_t filled_ = 0;  // of `band_`
  std::string last_band_, last_packed_;
  std::string scratch_;
  std::string stream_;  // packed pixels that are in no chunk yet
  uint32_t checksum_ = 1;
  std::string file_;
};

}  // namespace mapgraft::png
