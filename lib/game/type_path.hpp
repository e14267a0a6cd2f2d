// DM type paths, such as /obj/item/pen.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/fields.hpp"

namespace mapgraft {

// Whether `path` is `type` or a subtype of it. /turfs is no /turf.
constexpr bool is_a(std::string_view path, std::string_view type) {
  return path.starts_with(type) && (path.size() == type.size() || path[type.size()] == '/');
}

using PathSet = std::set<std::string, std::less<>>;

// Whether `path` is one of `types` or a subtype of one.
bool is_any_of(std::string_view path, const PathSet& types);

// A path as a config gives it. A slash at its end is dropped.
std::string read_type_path(const Setting& setting);
std::string read_type_path(std::string_view text, const Setting& place);

}  // namespace mapgraft
