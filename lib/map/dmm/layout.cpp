// Which layout a game's own map reader can take whole.
#include "map/dmm/writer.hpp"

#include <functional>

#include "base/text.hpp"

namespace mapgraft {

namespace {

// In TGM, each var starts a line after a tab.
bool has_var_with_digit(std::string_view text) {
  for (size_t at = text.find('\t'); at != nowhere; at = text.find('\t', at)) {
    bool has_digit = false;
    while (++at < text.size() && is_word(text[at])) has_digit = has_digit || is_digit(text[at]);
    if (has_digit && text.substr(at).starts_with(" = ")) return true;
  }
  return false;
}

}  // namespace

bool needs_classic_layout(const Map& map) {
  const std::string_view file = map.file.view();
  std::vector<int> uses;
  for (TileId id = 0; id < map.tiles.size(); ++id) {
    if (map.tiles.pile(id) != nullptr) continue;
    const std::string_view tile = map.tiles.text(id);
    if (points_into(tile, file) || !has_var_with_digit(tile)) continue;
    if (uses.empty()) uses = map.tiles.uses_in(map.grid);
    if (uses[id] != 0) return !has_var_with_digit(file);
  }
  return false;
}

}  // namespace mapgraft
