// Kinds of value that several operations read.
#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "map/places.hpp"
#include "roll/engine/plan_reader.hpp"

namespace mapgraft {

// "from" and "to": two opposite corners, both inside the box.
Box read_box(Fields& fields);

// An angle or a list of them, as quarter turns in rising order.
std::vector<Turn> read_angles(const Setting& setting);

// Reads a brush: a tile to merge onto cells. The setting holds atoms as a map writes them, in one
// text or a list. If they have no turf or no area, the brush gets a noop one.
std::string read_brush(const Setting& setting, PlanReader& reader);

// The brush that adds one object, and keeps all that is there.
std::string marker_brush(std::string_view path);

void collect_paths(std::string_view tile, std::vector<std::string>& paths);

}  // namespace mapgraft
