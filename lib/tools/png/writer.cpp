#include "tools/png/writer.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <cstring>

#include "tools/png/chunks.hpp"

namespace mapgraft::png {
namespace {

using namespace std::string_view_literals;

constexpr uint64_t most_unbanded_bytes = uint64_t{12} << 20;
constexpr size_t most_band_bytes = 65'535;  // libdeflate makes one block of this many
constexpr size_t chunk_bytes = size_t{1} << 20;

// Blocks of deflate's with no bytes in them: the length, and its complement.
constexpr std::string_view empty_block = "\0\0\xFF\xFF"sv;
constexpr std::string_view last_empty_block = "\1\0\0\xFF\xFF"sv;

std::string four_bytes(size_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

}  // namespace

Writer::Writer(int width, int height, Kind kind)
    : width_(static_cast<size_t>(width)),
      pixel_bytes_(kind == Kind::opaque ? 3 : 4),
      band_bytes_(1 + width_ * pixel_bytes_),
      is_banded_(uint64_t{band_bytes_} * static_cast<uint64_t>(height) > most_unbanded_bytes),
      packer_(libdeflate_alloc_compressor(is_banded_ ? 1 : 3), libdeflate_free_compressor),
      unpacker_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor),
      stream_("\x78\x01"),
      file_(signature) {
  if (!packer_ || !unpacker_) throw std::bad_alloc();
  band_bytes_ *=
      is_banded_ ? std::max<size_t>(most_band_bytes / band_bytes_, 1) : static_cast<size_t>(height);
  band_.resize(band_bytes_ + 1);
  const std::string_view format = kind == Kind::opaque ? "\x08\2\0\0\0"sv : "\x08\6\0\0\0"sv;
  add_chunk("IHDR", four_bytes(width_) + four_bytes(static_cast<size_t>(height)).append(format));
}

void Writer::add_chunk(std::string_view name, std::string_view data) {
  file_ += four_bytes(data.size());
  const size_t start = file_.size();
  file_.append(name).append(data);
  file_ += four_bytes(libdeflate_crc32(0, &file_[start], file_.size() - start));
}

void Writer::add_row(const Pixel* pixels) {
  if (filled_ == band_bytes_) add_band();
  char* out = &band_[filled_];
  *out++ = 0;  // no filter: sprites repeat, and filters would hide that
  // With three bytes a pixel, the next pixel overwrites the fourth.
  const size_t step = pixel_bytes_;
  for (const Pixel *it = pixels, *end = pixels + width_; it != end; ++it, out += step)
    std::memcpy(out, it, sizeof(Pixel));
  filled_ += 1 + width_ * step;
}

std::string Writer::packed(std::string_view bytes) {
  scratch_.resize(
      std::max(scratch_.size(), libdeflate_deflate_compress_bound(packer_.get(), bytes.size())));
  return scratch_.substr(0, libdeflate_deflate_compress(packer_.get(), bytes.data(), bytes.size(),
                                                        scratch_.data(), scratch_.size()));
}

// A PNG has one deflate stream, and libdeflate can only make whole streams. So each band is packed
// as a stream of one block. That block loses the bit that marks it as the last, and an empty block
// after it brings the stream to a whole byte, where the next band can start.
std::string Writer::packed_with_open_end(std::string_view bytes) {
  std::string block = bytes.size() <= most_band_bytes ? packed(bytes) : std::string(1, '\0');
  if ((block[0] & 1) == 0)
    return packed_with_open_end(bytes.substr(0, bytes.size() / 2)) +
           packed_with_open_end(bytes.substr(bytes.size() / 2));
  block[0] = static_cast<char>(block[0] & ~1);
  // The empty block starts with three zero bits. Unpacking tells whether the last byte has them to
  // spare.
  const std::string trial = std::string(block).append(empty_block).append(last_empty_block);
  const libdeflate_result result = libdeflate_deflate_decompress(
      unpacker_.get(), trial.data(), trial.size(), scratch_.data(), bytes.size(), nullptr);
  return block.append(result == LIBDEFLATE_SUCCESS ? 0 : 1, '\0').append(empty_block);
}

void Writer::add_band() {
  const std::string_view bytes(band_.data(), filled_);
  checksum_ = libdeflate_adler32(checksum_, bytes.data(), bytes.size());
  // Bands of empty space are all alike.
  if (bytes != std::string_view(last_band_).substr(0, filled_))
    last_packed_ = packed_with_open_end(bytes);
  stream_ += last_packed_;
  last_band_.swap(band_);
  band_.resize(band_bytes_ + 1);
  filled_ = 0;
  if (stream_.size() < chunk_bytes) return;
  add_chunk("IDAT", stream_);
  stream_.clear();
}

std::string Writer::finish() {
  const std::string_view bytes(band_.data(), filled_);
  add_chunk("IDAT", stream_ + packed(bytes) +
                        four_bytes(libdeflate_adler32(checksum_, bytes.data(), bytes.size())));
  add_chunk("IEND", "");
  return std::move(file_);
}

}  // namespace mapgraft::png
