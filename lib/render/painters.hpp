// The painters. Each is one file.
#pragma once

#include <string>

#include "render/scene.hpp"

namespace mapgraft {

// svg.cpp: a schematic of every z level, one below another.
std::string paint_svg(const Scene& scene);

// minimap.cpp: one character a cell, with a marker tag for each area and site.
std::string paint_minimap(const Scene& scene, bool shows_objects);

}  // namespace mapgraft
