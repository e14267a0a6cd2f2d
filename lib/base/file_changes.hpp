// Changes to users' own files: edits that leave every other byte alone, and saving several files
// as one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace mapgraft {

// In the text of a `Source`, whose line ends are unified.
struct TextEdit {
  size_t offset;
  size_t length;  // of what goes
  std::string text;
};

// The file's bytes with the edits made, which must be in order. New lines end as the file's own do.
// A file in UTF-16 comes out as UTF-8.
std::string apply_edits(std::string_view bytes, const std::vector<TextEdit>& edits);

// A text with its lines ended like those of a file.
std::string with_line_ends_of(std::string_view bytes, std::string_view text);

struct FileChange {
  std::string path;
  std::string bytes;
  std::optional<std::string> before{};  // nothing for a new file
};

// Writes every file, with any folder that it needs, or fails and leaves the disk as it was. A file
// that is no longer as `before` has it is such a failure, with the error below.
void save_all(const std::vector<FileChange>& changes);
Error changed_meanwhile(const std::string& path);

}  // namespace mapgraft
