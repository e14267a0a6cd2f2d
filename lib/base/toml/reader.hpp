// Reads TOML, through toml++, into the same values as JSON, so that `Fields` can read its settings.
#pragma once

#include "base/json.hpp"

namespace mapgraft {

// A value that is not text, an integer, a list or a table comes out as null.
Json read_toml(const Source& source);

}  // namespace mapgraft
