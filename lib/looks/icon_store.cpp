#include "looks/icon_store.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace mapgraft {

void IconStore::load(const std::string& icon, Entry& entry) {
  if (memory_ > limits::kept_icon_bytes) {
    for (auto& [name, other] : entries_) other.pixels.reset();
    memory_ = 0;
  }
  try {
    const Codebase::Resource file = codebase_.read_resource(files_, icon);
    entry.description = read_icon_description(file.path, file.bytes.view());
    entry.pixels = std::make_unique<png::Pixels>(file.path, file.bytes.view());
    memory_ += entry.pixels->memory();
    const IconDescription& about = entry.description;
    require_within(static_cast<uint64_t>(std::max(about.width, about.height)), limits::drawn_sprite_side,
                   "pixels along the side of a sprite that is drawn", {file.path});
    const int64_t room = int64_t{entry.pixels->width() / about.width} * (entry.pixels->height() / about.height);
    for (const auto& [name, state] : about.states) {
      if (state.first + state.dirs > room)
        throw Error(ErrorCode::syntax, {file.path}, "this icon has fewer sprites than its description lists");
    }
  } catch (const Error& error) {
    entry = {};
    warnings_.add(error.where, error.cause + "; what has this icon is drawn as in the schematic");
  }
}

IconStore::Entry& IconStore::entry_of(const std::string& icon) {
  const auto [known, is_new] = entries_.try_emplace(icon);
  if (is_new) load(icon, known->second);
  return known->second;
}

bool IconStore::has_state(const std::string& icon, std::string_view state) {
  return !icon.empty() && entry_of(icon).description.states.contains(state);
}

Image IconStore::cut(const IconPart& part) {
  if (!has_state(part.icon, part.state)) return {};
  Entry& entry = entry_of(part.icon);
  if (!entry.pixels) load(part.icon, entry);
  const IconDescription& about = entry.description;
  const auto state = about.states.find(part.state);
  if (state == about.states.end()) return {};  // the file has changed since it was first read
  const auto number = static_cast<int>(state->second.sprite_facing(part.dir));
  const int columns = entry.pixels->width() / about.width;
  Image image = entry.pixels->cut(number % columns * about.width, number / columns * about.height,
                                  about.width, about.height);
  if (part.colour == Pixel::of(0xffffff)) return image;
  const auto times = [](unsigned a, unsigned b) { return static_cast<uint8_t>((a * b + 127) / 255); };
  for (Pixel& it : image.pixels) {
    it = {times(it.red, part.colour.red), times(it.green, part.colour.green),
          times(it.blue, part.colour.blue), times(it.alpha, part.colour.alpha)};
  }
  return image;
}

Pixel parse_colour(std::string_view text) {
  constexpr std::pair<std::string_view, uint32_t> names[] = {
      {"aqua", 0x00ffff},   {"black", 0x000000},  {"blue", 0x0000ff},    {"brown", 0xa52a2a},
      {"cyan", 0x00ffff},   {"fuchsia", 0xff00ff}, {"gold", 0xffd700},   {"gray", 0x808080},
      {"green", 0x00c000},  {"grey", 0x808080},   {"lime", 0x00ff00},    {"magenta", 0xff00ff},
      {"maroon", 0x800000}, {"navy", 0x000080},   {"olive", 0x808000},   {"orange", 0xffa500},
      {"purple", 0x800080}, {"red", 0xff0000},    {"silver", 0xc0c0c0},  {"teal", 0x008080},
      {"yellow", 0xffff00}};
  const std::string lower = lower_case(text);
  for (const auto& [name, rgb] : names) {
    if (name == lower) return Pixel::of(rgb);
  }
  std::string digits;
  if (lower.starts_with('#')) {
    for (const char digit : lower.substr(1)) digits.append(lower.size() <= 5 ? 2 : 1, digit);
  }
  if (digits.size() == 6) digits += "ff";
  const uint64_t rgba = digits.size() == 8 ? parse_hex(digits).value_or(UINT32_MAX) : UINT32_MAX;
  return Pixel::of(static_cast<uint32_t>(rgba >> 8), static_cast<uint8_t>(rgba));
}

}  // namespace mapgraft
