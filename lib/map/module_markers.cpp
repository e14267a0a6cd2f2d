#include "map/module_markers.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

// Like `find`, which is slow here because a map is full of slashes. Testing three bytes of the
// needle at each offset of a run vectorises.
size_t find_path(std::string_view text, std::string_view needle, size_t from = 0) {
  constexpr size_t run = 256;
  const size_t middle = needle.size() / 2;
  const size_t last = needle.size() - 1;
  const auto same = [](char a, char b) { return static_cast<uint8_t>(a == b ? 0xFF : 0); };
  for (; from + run + last <= text.size(); from += run) {
    const char* at = text.data() + from;
    uint8_t is_near = 0;
    for (size_t i = 0; i < run; ++i) {
      is_near |=
          static_cast<uint8_t>(same(at[i], needle[0]) & same(at[i + middle], needle[middle]) &
                               same(at[i + last], needle[last]));
    }
    const size_t found = is_near != 0 ? text.substr(from, run + last).find(needle) : nowhere;
    if (found != nowhere) return from + found;
  }
  return text.find(needle, from);
}

// The Bloom filter of each path in the text that may be a root's or a connector's. If there are
// many, a single filter that fits every tile.
std::vector<PathBits> filters_for(std::string_view text) {
  constexpr std::string_view start = "/obj/modular_map_";
  constexpr size_t many = 16;
  std::vector<PathBits> filters;
  for (size_t at = find_path(text, start); at != nowhere;) {
    size_t end = at;
    while (end < text.size() && (is_word(text[end]) || (text[end] == '/' && end + 1 < text.size() &&
                                                        is_word(text[end + 1])))) {
      ++end;
    }
    const PathBits bits = bits_of(text.substr(at, end - at));
    if (std::ranges::find(filters, bits) == filters.end()) filters.push_back(bits);
    if (filters.size() == many) return {0};
    at = find_path(text, start, end);
  }
  return filters;
}

}  // namespace

bool names_a_root(std::string_view file) { return find_path(file, module_root) != nowhere; }

ModuleMarkers find_module_markers(const Map& map) {
  const std::vector<PathBits> filters = filters_for(map.file.view());
  if (filters.empty()) return {};

  std::multimap<TileId, Atom> atoms;
  std::vector<uint8_t> holds(map.tiles.size());
  for (TileId id = 0; id < holds.size(); ++id) {
    const auto fits = [&](PathBits bits) { return (map.tiles.paths(id) & bits) == bits; };
    if (std::ranges::none_of(filters, fits)) continue;
    for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
      if (!is_a(atom.path, module_root) && !is_a(atom.path, module_connector)) return;
      atoms.emplace(id, atom);
      holds[id] = 1;
    });
  }

  ModuleMarkers found;
  const std::vector<TileId>& cells = map.grid.cells();
  const auto height = static_cast<size_t>(map.grid.size().y);
  for (size_t foot = 0; foot < cells.size(); foot += height) {
    uint8_t has_any = 0;
#pragma GCC unroll 8
    for (size_t cell = foot; cell < foot + height; ++cell) has_any |= holds[cells[cell]];
    for (size_t cell = foot + height; has_any != 0 && cell-- > foot;) {
      if (holds[cells[cell]] == 0) continue;
      for (auto [it, end] = atoms.equal_range(cells[cell]); it != end; ++it) {
        auto& list = is_a(it->second.path, module_root) ? found.roots : found.connectors;
        require_within(list.size() + 1, limits::variants, "markers of one type");
        list.push_back({map.grid.coord_of(cell), it->second});
      }
    }
  }
  return found;
}

}  // namespace mapgraft
