// Which layout a game's own map reader can take whole.
#pragma once

#include "map/map.hpp"

namespace mapgraft {

// /tg/'s reader of TGM drops a var with a digit in its name, such as d1, and its reader of classic
// maps does not. This says whether TGM would lose one in that way. A game whose map is drawn as TGM
// with such vars must have a reader that takes them.
bool needs_classic_layout(const Map& map);

}  // namespace mapgraft
