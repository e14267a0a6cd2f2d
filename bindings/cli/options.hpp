// The command's flags as the library's options. An option that is null counts as not given.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "commands.hpp"
#include "library.hpp"

namespace cli {

// The text for the library. An argument that is not UTF-8 is a wrong call.
std::string to_text(const Json& options);

// Null for a flag that was not given.
Json or_null(const std::string& text);
Json or_null(bool flag);
Json or_null(std::optional<bool> flag);
Json or_null(std::optional<int> number);
Json or_null(const std::optional<std::string>& text);

// The words of --set and --set-text as an object. A later word for the same name wins.
Json values_of(const std::vector<ValueWord>& words);

// The options that `run`, `check`, `preview` and `tags from-map` share.
Json run_options(const Arguments& arguments);

Json defines_of(const std::vector<std::string>& words);

// The same, with those that `preview` and `diff` share.
Json picture_options(const Arguments& arguments);

// The four numbers of --box. Anything else is a wrong call.
Json box_of(const Arguments& arguments);

// If the arguments hold a server's log line, in place of the paths or under --replay with no path,
// this gives them with the line under `replay` and its map as the one path.
Arguments with_log_line_applied(Arguments arguments);

// The two sides of a word such as NAME=VALUE. `usage` is for the error.
std::pair<std::string, std::string> split_at_equals(const std::string& word,
                                                    std::string_view usage);

}  // namespace cli
