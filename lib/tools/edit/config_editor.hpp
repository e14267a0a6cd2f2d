// Adds an operation to a config, and keeps its comments and its layout.
#pragma once

#include <string>
#include <vector>

#include "base/file_changes.hpp"
#include "base/source.hpp"

namespace mapgraft {

// The members of an operation: each key with its value as JSON.
using Members = std::vector<std::pair<std::string_view, std::string>>;

// The config must be a list. The operation goes last.
std::vector<TextEdit> edits_to_append(const Source& config, const Members& operation);

}  // namespace mapgraft
