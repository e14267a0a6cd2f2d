// Adds, changes and removes the operations of a config, and keeps its comments and its layout.
#pragma once

#include <string>
#include <vector>

#include "base/file_changes.hpp"
#include "base/source.hpp"

namespace mapgraft {

// The members of an operation: each key with its value as JSON.
using Members = std::vector<std::pair<std::string_view, std::string>>;

std::string json_text(std::string_view text);

// The config must be a list. The operation goes last.
std::vector<TextEdit> edits_to_append(const Source& config, const Members& operation);
// The same for operations that are written out already, with no comma or line end after the last.
std::vector<TextEdit> edits_to_append_lines(const Source& config, std::string_view lines);

// In the rest, an operation is known by its place in that config.

// It replaces the values of the keys that the operation has, and adds the others.
std::vector<TextEdit> edits_to_set(const Source& config, const Location& operation,
                                   Members members);

// The comments inside it go too.
std::vector<TextEdit> edits_to_remove(const Source& config, const Location& operation);

// The value of one of its keys, as JSON, or "".
std::string value_in(const Source& config, const Location& operation, std::string_view key);

}  // namespace mapgraft
