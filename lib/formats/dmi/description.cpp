#include "formats/dmi/description.hpp"

#include <libdeflate.h>

#include <memory>
#include <optional>

#include "base/limits.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

namespace mapgraft {
namespace {

class IconReader {
 public:
  explicit IconReader(const std::string& file) : file_(file) {}

  IconDescription read(std::string_view bytes) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    constexpr size_t framing = 12;  // a chunk's length, name and checksum
    if (!bytes.starts_with(signature)) {
      fail(is_lfs_pointer(bytes) ? "it is a Git LFS pointer" : "it is not a PNG");
    }
    for (bytes.remove_prefix(signature.size());;) {
      if (bytes.size() < framing || big_endian(bytes) > bytes.size() - framing)
        fail("it is cut short");
      const std::string_view name = bytes.substr(4, 4);
      const std::string_view data = bytes.substr(8, big_endian(bytes));
      bytes.remove_prefix(data.size() + framing);
      if (name == "IHDR") read_size(data);
      if (name == "IEND") {
        icon_.states[""];
        return std::move(icon_);
      }
      const std::optional<std::string> text = description_in(name, data);
      if (!text || !contains(*text, "# BEGIN DMI")) continue;
      read_description(*text);
      return std::move(icon_);
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(ErrorCode::syntax, {file_}, fmt::format("this icon cannot be read: {}", cause));
  }

  static uint32_t big_endian(std::string_view bytes) {
    uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) number = number << 8 | static_cast<uint8_t>(byte);
    return number;
  }

  void read_size(std::string_view header) {
    if (header.size() < 8) fail("its header is cut short");
    const uint64_t width = big_endian(header);
    const uint64_t height = big_endian(header.substr(4));
    if (width == 0 || height == 0) fail("it has no pixels");
    require_within(width * height, limits::picture_pixels, "pixels in one picture", {file_});
    icon_.width = static_cast<int>(width);
    icon_.height = static_cast<int>(height);
  }

  std::optional<std::string> description_in(std::string_view chunk, std::string_view data) const {
    constexpr std::string_view keyword("Description\0", 12);
    if ((chunk != "tEXt" && chunk != "zTXt") || !data.starts_with(keyword)) return std::nullopt;
    data.remove_prefix(keyword.size());
    if (chunk == "tEXt") return std::string(data);
    if (data.empty()) fail("its description is cut short");
    return inflated(data.substr(1));
  }

  std::string inflated(std::string_view packed) const {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    for (uint64_t room = uint64_t{16} * 1024;; room *= 4) {
      require_within(room, limits::description_bytes, "bytes in an icon's description", {file_});
      std::string text(static_cast<size_t>(room), '\0');
      size_t size = 0;
      const libdeflate_result result = libdeflate_zlib_decompress(
          inflater.get(), packed.data(), packed.size(), text.data(), text.size(), &size);
      if (result == LIBDEFLATE_SUCCESS) return text.erase(size);
      if (result != LIBDEFLATE_INSUFFICIENT_SPACE) fail("its description is damaged");
    }
  }

  int count_from(std::string_view key, std::string_view value) const {
    const int64_t number = parse_integer(value).value_or(0);
    if (number < 1) fail(fmt::format("its {} is {}", key, in_quotes(value)));
    require_within(static_cast<uint64_t>(number), limits::sprite_side,
                   "pixels along a sprite's side, or frames", {file_});
    return static_cast<int>(number);
  }

  void read_description(std::string_view text) {
    icon_ = {};
    std::optional<std::string_view> name;
    IconState state;
    bool is_for_movement = false;
    const auto keep_state = [&] {
      if (!name) return;
      if (is_for_movement) {
        moving_.try_emplace(std::string(*name), state);
      } else {
        icon_.states.try_emplace(std::string(*name), state);
      }
    };
    for (const std::string_view line : split(text, '\n')) {
      const size_t equals = std::min(line.find('='), line.size());
      const std::string_view key = trim(line.substr(0, equals));
      const std::string_view value = trim(line.substr(std::min(equals + 1, line.size())));
      if (key == "state") {
        if (value.size() < 2 || value.front() != '"' || value.back() != '"') {
          fail(fmt::format("the name of the state {} has no quotes", in_quotes(value)));
        }
        keep_state();
        name = value.substr(1, value.size() - 2);
        state = {};
        is_for_movement = false;
      }
      if (key == "width") icon_.width = count_from(key, value);
      if (key == "height") icon_.height = count_from(key, value);
      if (key == "dirs") state.dirs = count_from(key, value);
      if (key == "frames") state.frames = count_from(key, value);
      if (key == "movement") is_for_movement = value != "0";
    }
    keep_state();
    icon_.states.merge(moving_);
  }

  const std::string& file_;
  IconDescription icon_;
  decltype(IconDescription::states) moving_;
};

}  // namespace

const IconState* IconDescription::drawn_for(std::string_view name) const {
  auto found = states.find(name);
  if (found == states.end()) found = states.find("");
  return found == states.end() ? nullptr : &found->second;
}

IconDescription read_icon_description(const std::string& file, std::string_view bytes) {
  return IconReader(file).read(bytes);
}

}  // namespace mapgraft
