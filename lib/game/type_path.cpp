#include "game/type_path.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {

bool is_any_of(std::string_view path, const PathSet& types) {
  while (!path.empty() && !types.contains(path)) path = path.substr(0, path.rfind('/'));
  return !path.empty();
}

std::string read_type_path(const Setting& setting) {
  return read_type_path(setting.text(), setting);
}

std::string read_type_path(std::string_view text, const Setting& place) {
  std::string_view path = trim(text);
  if (path.ends_with('/')) path.remove_suffix(1);
  if (!path.starts_with('/') || path.ends_with('/') || contains(path, "//") ||
      !std::ranges::all_of(path, [](char c) { return c == '/' || is_word(c); })) {
    place.fail(fmt::format("{} is not a type path", in_quotes(text)),
               "a type path looks like /obj/item/pen");
  }
  return std::string(path);
}

}  // namespace mapgraft
