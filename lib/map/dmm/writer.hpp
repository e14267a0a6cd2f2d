// Writes a map as TGM, in the exact layout that the game's fast loader splits on.
#pragma once

#include <string>

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "map/map.hpp"

namespace mapgraft {

// The bytes depend only on the map's cells and on its file's keys.
Buffer write_tgm(const Map& map, Warnings& warnings);

// The same for a map that is no longer needed, and whose cells are flat. Fresh pages are half of a
// cold call's cost, so where it can, this writes over the buffer that the map was read into.
Buffer write_tgm(Map&& map, Warnings& warnings);

// The classic layout, with a line for each tile. Its cells must be flat.
Buffer write_classic(const Map& map, Warnings& warnings);

// A tile's text, as that layout has it between its brackets.
void append_classic_tile(std::string& text, std::string_view tile);

// All give this warning, for a map with more distinct tiles than BYOND's compiler takes.
constexpr size_t compiler_tiles = 65'528;
void warn_of_too_many_tiles(size_t count, Warnings& warnings);

// /tg/'s reader of TGM drops a var with a digit in its name, such as d1, and its reader of classic
// maps does not. This says whether TGM would lose one in that way. A game whose map is drawn as TGM
// with such vars must have a reader that takes them.
bool needs_classic_layout(const Map& map);

}  // namespace mapgraft
