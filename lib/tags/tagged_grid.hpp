// A grid of characters, some of which carry a marker tag. Minimaps are drawn on it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "map/grid.hpp"

namespace mapgraft {

class TaggedGrid {
 public:
  explicit TaggedGrid(Size size) : glyphs_(size, U' ') {}

  char32_t& glyph(Coord at) { return glyphs_[at]; }

  // A cell can show only one tag. This one goes on the free cell of `cells` that is nearest to
  // `ideal`, or if there is none, on a free cell at or near `ideal`.
  void tag(const std::string& id, std::vector<Coord> cells, Coord ideal);

  // North is up, and a blank line parts the z levels.
  std::string text() const;

 private:
  std::string cell_text(Coord at) const;

  Grid<char32_t> glyphs_;
  std::map<Coord, std::string> tags_;
};

}  // namespace mapgraft
