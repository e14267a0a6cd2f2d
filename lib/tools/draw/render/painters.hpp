// The painters. Each is one file.
#pragma once

#include <string>
#include <string_view>

#include "tools/draw/render/scene.hpp"
#include "tools/png/image.hpp"

namespace mapgraft {

// png.cpp: any looks, with the scenes' captions, outlines and changed cells. A cell has 32 pixels
// unless the picture says otherwise.
std::string paint_png(const Picture& picture, SpriteCounts& counts);

// svg.cpp: schematic looks, with the same marks, and with labels, pins and the key.
std::string paint_svg(const Picture& picture);

// One line of UTF-8. Each character takes `letter_width` by `line_height` pixels.
void draw_text(Image& image, std::string_view text, int left, int top, Pixel colour);

// Text for HTML or XML, whatever bytes it holds.
std::string markup_escaped(std::string_view text);

std::string base64_of(std::string_view bytes);

// Fills the slots of a page, which must be given in their order. It is done in one pass, so nothing
// that goes in is ever read as a slot.
using Slot = std::pair<std::string_view, std::string_view>;
std::string filled_in(std::string_view form, std::initializer_list<Slot> slots);

}  // namespace mapgraft
