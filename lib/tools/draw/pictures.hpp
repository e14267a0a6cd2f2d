// The scenes of a still picture: one roll, or a sheet of all that can fill a site.
#pragma once

#include "level/level.hpp"
#include "map/map.hpp"
#include "tools/draw/roll_findings.hpp"
#include "tools/draw/view.hpp"

namespace mapgraft {

struct PictureSetting {
  const View& view;
  LookSource& looks;
  bool is_annotated;  // with outlines, changed cells and pins, and on a large map, a scene for each
                      // site
  const std::vector<LocatedFinding>& findings;
};

// The roll must have succeeded. `site` is its choice at the view's site, or null.
Picture picture_of_roll(DrawnProject& open, const Roll& roll, const Choice* site,
                        const PictureSetting& setting);

// The site as it is drawn, and with each of its variants. The rest is as in the request's roll.
Picture sheet_of_variants(DrawnProject& open, const Choice& site, const PictureSetting& setting);

// A level as a map whose turfs are its cubes, with its origin and lights as objects. Each has
// its character in the var `cube`.
Map map_of_level(const Level& level);

}  // namespace mapgraft
