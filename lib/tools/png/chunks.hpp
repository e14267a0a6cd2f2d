// The chunks of a PNG file, and the zlib data in them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mapgraft::png {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

// Every error names the file, and says that the icon cannot be read.
class ChunkReader {
 public:
  // It reads the header. The name and the bytes must outlive it.
  ChunkReader(const std::string& file, std::string_view bytes);

  struct Chunk {
    std::string_view name;
    std::string_view data;
  };
  Chunk next();

  [[noreturn]] void fail(std::string_view cause) const;

  int width = 0;
  int height = 0;
  int depth = 0;  // bits in one sample
  int colour_type = 0;
  bool is_interlaced = false;

 private:
  const std::string& file_;
  std::string_view rest_;
};

// The number in the first four bytes, or in all if there are fewer.
uint32_t big_endian(std::string_view bytes);

enum class Inflated { whole, too_large, damaged };

// `size` is the room at `out`, and becomes the number of bytes that were written.
Inflated inflate(std::string_view packed, char* out, size_t& size);

}  // namespace mapgraft::png
