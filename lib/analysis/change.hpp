// What one variant does to one site.
#pragma once

#include "analysis/site_analysis.hpp"

namespace mapgraft {

// A box and its surroundings, before the variant and after it.
struct Change {
  Box window;  // on the map
  Box box;     // in the window
  TileGrid before;
  TileGrid after;
  TileGrid piece;  // the variant, turned

  Coord on_map(Coord at) const { return at.from_box(window.corner); }
};

// `before` is the drawn map with the variants that bring the site pasted on it.
Change change_by(Analysis& analysis, const Insertion& insertion, const PossibleSite& site,
                 const Variant& variant, const Placement& placement);

}  // namespace mapgraft
