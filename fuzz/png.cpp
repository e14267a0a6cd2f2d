// The input is a PNG. It is also the header, the palette and the unpacked rows of another, so that
// the fuzzer gets past zlib's checksum.
#include "fuzz.hpp"
#include "tools/png/reader.hpp"

namespace mapgraft::test {
namespace {

std::string number(size_t value) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string chunk(const char* name, const std::string& data) {
  return number(data.size()) + name + data + number(0);
}

// One block that is stored as it is.
std::string zlib_of(const std::string& bytes) {
  size_t low = 1, high = 0;
  for (const char byte : bytes)
    high = (high + (low = (low + static_cast<uint8_t>(byte)) % 65521)) % 65521;
  const std::string size = number(bytes.size());
  return std::string("\x78\1\1") + size[3] + size[2] + static_cast<char>(~size[3]) +
         static_cast<char>(~size[2]) + bytes + number(high << 16 | low);
}

std::string png_around(const std::string& input) {
  const auto byte = [&](size_t at) {
    return at < input.size() ? static_cast<uint8_t>(input[at]) : 0U;
  };
  const std::string form = {static_cast<char>(1 << byte(2) % 5), static_cast<char>(byte(3) % 7), 0,
                            0, static_cast<char>(byte(4) % 2)};
  const std::string rest = input.substr(std::min<size_t>(input.size(), 6), 60'000);
  return std::string(mapgraft::png::signature) +
         chunk("IHDR", number(1 + byte(0) % 20) + number(1 + byte(1) % 9) + form) +
         chunk("PLTE", rest) + chunk("tRNS", rest.substr(0, byte(5) % 8)) +
         chunk("IDAT", zlib_of(rest)) + chunk("IEND", "");
}

}  // namespace

void fuzz_png(const std::string& input) {
  for (const std::string& bytes : {input, png_around(input)}) {
    try {
      Buffer room;
      png::Pixels pixels("a.dmi", bytes, room);
      const Image last = pixels.cut(pixels.width() - 1, pixels.height() - 1, 1, 1);
      const Image whole = pixels.cut(0, 0, pixels.width(), pixels.height());
      require(last.pixels[0] == whole.pixels.back(), "a pixel is the same in any cut");
    } catch (const Error& error) {
      require(error.where.file == "a.dmi", "an error names the file");
    }
  }
}

const FuzzTarget png_target("png", fuzz_png);

}  // namespace mapgraft::test
