// What one variant does to one site.
#pragma once

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

// The variant's box, before the variant and after it.
struct Change {
  Box box;  // on the map
  TileGrid before;
  TileGrid after;
  TileGrid piece;  // the variant, turned

  Coord on_map(Coord at) const { return at.from_box(box.corner); }
};

// `before` is the drawn map with the variants that bring the site pasted on it.
Change change_by(Analysis& analysis, const Insertion& insertion, const PossibleSite& site,
                 const Variant& variant, const Placement& placement);

}  // namespace mapgraft
