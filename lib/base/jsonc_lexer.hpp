// Turns JSONC into JSON of the same length, and names the mistakes that people make in it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/source.hpp"

namespace mapgraft {

// A key, a plain value, or an opening bracket.
struct JsonToken {
  uint32_t offset;
  uint32_t length;
};

struct PlainJson {
  Buffer text;  // with blanks for comments and trailing commas
  std::vector<JsonToken> tokens;
};

PlainJson to_plain_json(const Source& source, size_t length);

}  // namespace mapgraft
