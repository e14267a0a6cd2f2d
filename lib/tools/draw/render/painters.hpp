// The painters. Each is one file.
#pragma once

#include <string>

#include "tools/draw/render/scene.hpp"

namespace mapgraft {

// png.cpp: any looks, with the scenes' captions, outlines and changed cells. A cell has 32 pixels
// unless the picture says otherwise.
std::string paint_png(const Picture& picture, SpriteCounts& counts);

// svg.cpp: schematic looks, with the same marks, and with labels, pins and the key.
std::string paint_svg(const Picture& picture);

}  // namespace mapgraft
