// DM's strings: "plain", {"long"}, raw ones after @, and 'resources'.
// Text that is given by a pointer must be as scan.hpp needs it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/code/dm/scan.hpp"

namespace mapgraft::dm {

// The next byte that can start or end a string, a comment, a bracket or a line.
inline const char* find_special_byte(const char* at) {
  return Scan::find_any<'\n', '"', '\'', '@', '/', '\\', '(', ')', '[', ']', '{', '}'>(at);
}

inline bool starts_string(const char* at) {
  return *at == '"' || *at == '\'' || (*at == '@' && at[1] > ' ') || (*at == '{' && at[1] == '"');
}

struct StringEnd {
  const char* at;  // just past the string. If it is not closed, the end of its line or its file
  bool is_closed;
};
StringEnd find_string_end(const char* start);

// What a closed string would hold between plain quotes, on one line. Its escapes stay as they are.
// Gives nothing if it has an [expression].
std::optional<std::string> plain_content(std::string_view literal);

}  // namespace mapgraft::dm
