// A layout for people and for programs. Both count x and y from 0 at the north-west corner.
#pragma once

#include <string>

#include "base/json_writer.hpp"
#include "board/layout.hpp"

namespace mapgraft {

// One character a tile: "." floor, "+" doorway, "^" stair, or else a code's first letter. Then a
// line for each board and each free door.
std::string draw_layout(const Layout& layout);

// The keys `width`, `height`, `boards`, `doors` and `tiles`, into an open object.
void describe_layout(const Layout& layout, JsonWriter& json);

// Layout::connects, for a host's coordinates, which may be any numbers.
bool connects(const Layout& layout, int x1, int y1, int x2, int y2);

}  // namespace mapgraft
