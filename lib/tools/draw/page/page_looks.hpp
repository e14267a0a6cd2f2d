// The looks of the page's atoms, with all their sprites in one atlas.
#pragma once

#include "tools/draw/page/page_atoms.hpp"

namespace mapgraft {

// The keys `schematic`, `game` unless `sprites` is null, `key`, `sprites` and `atlas`.
void write_looks(JsonWriter& json, const PageAtoms& atoms, SchematicLooks& schematic,
                 LookSource* sprites);

}  // namespace mapgraft
