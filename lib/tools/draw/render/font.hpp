// Letters for the captions of a PNG. They are ASCII, and any other character is drawn as a box.
#pragma once

#include <string_view>

#include "tools/png/image.hpp"

namespace mapgraft {

// One line of UTF-8. Each character takes `letter_width` by `line_height` pixels.
void draw_text(Image& image, std::string_view text, int left, int top, Pixel colour);

}  // namespace mapgraft
