#include "tags/tagged_grid.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {

void TaggedGrid::tag(const std::string& id, std::vector<Coord> cells, Coord ideal) {
  std::erase_if(cells, [&](Coord at) { return tags_.contains(at); });
  for (int reach = 0; cells.empty() && reach <= 2; ++reach) {
    Box{ideal.moved(-reach, -reach), {2 * reach + 1, 2 * reach + 1, 1}}.for_each([&](Coord at) {
      if (glyphs_.size().holds(at) && !tags_.contains(at)) cells.push_back(at);
    });
  }
  const auto distance = [&](Coord at) {
    return std::abs(at.x - ideal.x) + std::abs(at.y - ideal.y);
  };
  if (!cells.empty()) tags_[*std::ranges::min_element(cells, {}, distance)] = id;
}

std::string TaggedGrid::text() const {
  const Size size = glyphs_.size();
  std::string text;
  for (int z = 1; z <= size.z; ++z) {
    if (z > 1) text += '\n';
    for (int y = size.y; y >= 1; --y) {
      std::string row;
      for (int x = 1; x <= size.x; ++x) row += cell_text({x, y, z});
      text.append(trim_end(row)).append("\n");
    }
  }
  return text;
}

std::string TaggedGrid::cell_text(Coord at) const {
  std::string glyph;
  append_utf8(glyph, glyphs_[at]);
  const auto tagged = tags_.find(at);
  // A "<" could open a tag, and a ">" after a tag could be read as part of it.
  if (tagged == tags_.end() && glyph != "<" && glyph != ">") return glyph;
  glyph = glyph == ">" ? ">>" : glyph == "|" ? "!" : glyph;
  return tagged == tags_.end() ? fmt::format("<x:-?{}|{}>", glyph, glyph)
                               : fmt::format("<x:{}?@|{}>", tagged->second, glyph);
}

}  // namespace mapgraft
