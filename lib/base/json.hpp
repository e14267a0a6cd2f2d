// JSON values that remember where they were written, and the JSONC reader.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace mapgraft {

struct Json {
  enum class Kind : uint8_t { null, boolean, number, text, list, object };

  Kind kind = Kind::null;
  int line = 0;  // for a member of an object, the place of its key
  int column = 0;
  std::string key{};          // set on the members of an object
  std::string text{};         // a string's content, or any other plain value as it was written
  std::vector<Json> items{};  // a list's items or an object's members, in order

  bool is(Kind wanted) const { return kind == wanted; }
  const Json* find(std::string_view name) const;
};

// JSON with comments and trailing commas. Errors give the line in the user's file.
// It reads no more than the first `length` bytes.
Json read_jsonc(const Source& source, size_t length = SIZE_MAX);

// The whole of `text` as a JSON number, or nothing. Unlike strtod, it ignores the host's locale.
std::optional<double> parse_decimal(std::string_view text);

// The same for a number as people type it, which may also be .5, 5., +5 or 05.
std::optional<double> parse_typed_decimal(std::string_view text);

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
