#include "tools/draw/looks/icon_store.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "tools/png/reader.hpp"

namespace mapgraft {
namespace {

Image cut_part(png::Pixels& pixels, const IconDescription& about, const IconPart& part,
               const std::string& file) {
  const int64_t number = about.states.find(part.state)->second.sprite_facing(part.dir);
  const int columns = pixels.width() / about.width;
  if (number >= int64_t{columns} * (pixels.height() / about.height))
    throw Error(ErrorCode::syntax, {file},
                "this icon has fewer sprites than its description lists");
  Image image =
      pixels.cut(static_cast<int>(number % columns) * about.width,
                 static_cast<int>(number / columns) * about.height, about.width, about.height);
  if (part.colour == Pixel::of(0xffffff)) return image;
  const auto times = [](unsigned a, unsigned b) {
    return static_cast<uint8_t>((a * b + 127) / 255);
  };
  for (Pixel& it : image.pixels) {
    it = {times(it.red, part.colour.red), times(it.green, part.colour.green),
          times(it.blue, part.colour.blue), times(it.alpha, part.colour.alpha)};
  }
  return image;
}

}  // namespace

void IconStore::give_up(const std::string& icon, const Error& error) {
  descriptions_[icon] = &no_states_;
  warnings_.add(error.where, error.cause + "; what has this icon is drawn as in the schematic");
}

const IconDescription& IconStore::description_of(const std::string& icon) {
  const auto [known, is_new] = descriptions_.try_emplace(icon, &no_states_);
  if (!is_new || icon.empty()) return *known->second;
  const Icon& found = codebase_.icon(files_, icon);
  if (found.error) give_up(icon, *found.error);
  if (!found.description) return no_states_;
  known->second = &*found.description;
  if (std::max(found.description->width, found.description->height) > limits::drawn_sprite_side)
    give_up(icon, Error(ErrorCode::limit, {icon},
                        fmt::format("its sprites have over {} pixels a side",
                                    limits::drawn_sprite_side)));
  return *known->second;
}

bool IconStore::has_state(const std::string& icon, std::string_view state) {
  return description_of(icon).states.contains(state);
}

std::optional<std::vector<Image>> IconStore::cut(const std::vector<const IconPart*>& parts) {
  std::map<std::string, std::vector<size_t>> by_icon;
  for (size_t i = 0; i < parts.size(); ++i) {
    const IconDescription& about = description_of(parts[i]->icon);
    if (!about.states.contains(parts[i]->state)) continue;
    pixels_.charge(static_cast<uint64_t>(about.width) * static_cast<uint64_t>(about.height));
    by_icon[parts[i]->icon].push_back(i);
  }
  std::vector<Image> images(parts.size());
  Buffer room;
  bool is_whole = true;
  for (const auto& [icon, wanted] : by_icon) {
    try {
      const Codebase::Resource file = codebase_.read_resource(files_, icon);
      png::Pixels pixels(file.path, file.bytes.view(), room);
      for (const size_t i : wanted)
        images[i] = cut_part(pixels, description_of(icon), *parts[i], file.path);
    } catch (const Error& error) {
      give_up(icon, error);
      is_whole = false;
    }
  }
  return is_whole ? std::optional(std::move(images)) : std::nullopt;
}

Pixel parse_colour(std::string_view text) {
  constexpr std::pair<std::string_view, uint32_t> names[] = {
      {"aqua", 0x00ffff},   {"black", 0x000000},   {"blue", 0x0000ff},   {"brown", 0xa52a2a},
      {"cyan", 0x00ffff},   {"fuchsia", 0xff00ff}, {"gold", 0xffd700},   {"gray", 0x808080},
      {"green", 0x00c000},  {"grey", 0x808080},    {"lime", 0x00ff00},   {"magenta", 0xff00ff},
      {"maroon", 0x800000}, {"navy", 0x000080},    {"olive", 0x808000},  {"orange", 0xffa500},
      {"purple", 0x800080}, {"red", 0xff0000},     {"silver", 0xc0c0c0}, {"teal", 0x008080},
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
