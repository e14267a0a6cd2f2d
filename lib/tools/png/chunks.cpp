#include "tools/png/chunks.hpp"

#include <libdeflate.h>

#include <memory>

#include "base/limits.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

namespace mapgraft::png {

uint32_t big_endian(std::string_view bytes) {
  uint32_t number = 0;
  for (const char byte : bytes.substr(0, 4)) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

ChunkReader::ChunkReader(const std::string& file, std::string_view bytes) : file_(file) {
  if (!bytes.starts_with(signature))
    fail(is_lfs_pointer(bytes) ? "it is a Git LFS pointer" : "it is not a PNG");
  rest_ = bytes.substr(signature.size());
  const auto [name, header] = next();
  constexpr size_t header_size = 13;
  if (name != "IHDR" || header.size() < header_size) fail("its header is cut short");
  const uint64_t across = big_endian(header);
  const uint64_t down = big_endian(header.substr(4));
  if (across == 0 || down == 0) fail("it has no pixels");
  require_within(across * down, limits::picture_pixels, "pixels in one picture", {file_});
  width = static_cast<int>(across);
  height = static_cast<int>(down);
  depth = static_cast<uint8_t>(header[8]);
  colour_type = static_cast<uint8_t>(header[9]);
  is_interlaced = header[12] != 0;
}

ChunkReader::Chunk ChunkReader::next() {
  constexpr size_t framing = 12;  // a chunk's length, name and checksum
  if (rest_.size() < framing || big_endian(rest_) > rest_.size() - framing) fail("it is cut short");
  const Chunk chunk{rest_.substr(4, 4), rest_.substr(8, big_endian(rest_))};
  rest_.remove_prefix(chunk.data.size() + framing);
  return chunk;
}

void ChunkReader::fail(std::string_view cause) const {
  throw Error(ErrorCode::syntax, {file_}, fmt::format("this icon cannot be read: {}", cause));
}

Inflated inflate(std::string_view packed, char* out, size_t& size) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  switch (
      libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), out, size, &size)) {
    case LIBDEFLATE_SUCCESS: return Inflated::whole;
    case LIBDEFLATE_INSUFFICIENT_SPACE: return Inflated::too_large;
    default: return Inflated::damaged;
  }
}

}  // namespace mapgraft::png
