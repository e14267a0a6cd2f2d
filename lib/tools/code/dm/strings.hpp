// DM's strings: "plain", {"long"}, raw ones after @, and 'resources'. A NUL must end all text here.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mapgraft::dm {

// The next byte that can start or end a string, a comment, a bracket or a line.
const char* find_special_byte(const char* at);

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
