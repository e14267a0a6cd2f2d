#include "tools/code/icon_description.hpp"

#include <array>
#include <optional>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "tools/png/chunks.hpp"

namespace mapgraft {
namespace {

class IconReader {
 public:
  IconReader(const std::string& file, std::string_view bytes) : file_(file), chunks_(file, bytes) {}

  IconDescription read() {
    icon_.width = chunks_.width;
    icon_.height = chunks_.height;
    while (true) {
      const auto [name, data] = chunks_.next();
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
  [[noreturn]] void fail(std::string_view cause) const { chunks_.fail(cause); }

  std::optional<std::string> description_in(std::string_view chunk, std::string_view data) const {
    constexpr std::string_view keyword("Description\0", 12);
    if ((chunk != "tEXt" && chunk != "zTXt") || !data.starts_with(keyword)) return std::nullopt;
    data.remove_prefix(keyword.size());
    if (chunk == "tEXt") return std::string(data);
    if (data.empty()) fail("its description is cut short");
    return inflated(data.substr(1));
  }

  std::string inflated(std::string_view packed) const {
    for (uint64_t room = uint64_t{16} * 1024;; room *= 4) {
      require_within(room, limits::description_bytes, "bytes in an icon's description", {file_});
      std::string text(static_cast<size_t>(room), '\0');
      size_t size = text.size();
      const png::Inflated result = png::inflate(packed, text.data(), size);
      if (result == png::Inflated::whole) return text.erase(size);
      if (result == png::Inflated::damaged) fail("its description is damaged");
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
    int64_t sprites = 0;
    const auto keep_state = [&] {
      if (!name) return;
      state.first = sprites;
      sprites += int64_t{state.dirs} * state.frames;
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
  png::ChunkReader chunks_;
  IconDescription icon_;
  decltype(IconDescription::states) moving_;
};

}  // namespace

int64_t IconState::sprite_facing(int dir) const {
  constexpr std::array<int, 8> order = {2, 1, 4, 8, 6, 10, 5, 9};
  const auto* found = std::ranges::find(order, dir);
  // With four sprites, a diagonal is drawn as its east or west side.
  if (found - order.begin() >= dirs) found = std::ranges::find(order, dir & 12);
  return first + (found - order.begin() < std::min(dirs, 8) ? found - order.begin() : 0);
}

const IconState* IconDescription::drawn_for(std::string_view name) const {
  auto found = states.find(name);
  if (found == states.end()) found = states.find("");
  return found == states.end() ? nullptr : &found->second;
}

IconDescription read_icon_description(const std::string& file, std::string_view bytes) {
  return IconReader(file, bytes).read();
}

}  // namespace mapgraft
