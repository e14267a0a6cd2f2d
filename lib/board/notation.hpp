// The loose notation of boards and tile files: JSONC, and also bare keys and values, single and
// curly quotes, leading commas, no commas between lines, no outer braces, and a final ";".
#pragma once

#include "base/json.hpp"
#include "base/source.hpp"

namespace mapgraft {

Json read_notation(const Source& source);

}  // namespace mapgraft
