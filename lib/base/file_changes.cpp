#include "base/file_changes.hpp"

#include <deque>
#include <set>

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

std::string without_utf16(std::string_view bytes) {
  return has_utf16_mark(bytes) ? from_utf16(bytes).value_or("") : std::string(bytes);
}

// Makes the folder and those above it, and adds each new one to `made`.
void make_folders(const std::string& folder, std::vector<std::string>& made) {
  if (folder.empty() || system::kind_of(folder) != FileKind::missing) return;
  if (path::folder_of(folder) != folder) make_folders(std::string(path::folder_of(folder)), made);
  made.push_back(folder);
  system::make_folder(folder);
}

void require_unchanged(const FileChange& change) {
  const std::optional<Buffer> now = system::read_file(change.path);
  if (now && change.before ? now->view() == *change.before : !now && !change.before) return;
  throw changed_meanwhile(change.path);
}

std::string_view line_end_of(std::string_view file) {
  const size_t first = file.find('\n');
  if (first == nowhere) return contains(file, "\r") ? "\r" : "\n";
  return first > 0 && file[first - 1] == '\r' ? "\r\n" : "\n";
}

}  // namespace

std::string with_line_ends_of(std::string_view bytes, std::string_view text) {
  return joined(split(text, '\n'), line_end_of(without_utf16(bytes)));
}

std::string apply_edits(std::string_view bytes, const std::vector<TextEdit>& edits) {
  const std::string file = without_utf16(bytes);
  const Source source("", file);
  const std::string_view text = source.text();

  // The source's text is the file without its byte-order marks, and without the CRs before an LF.
  size_t in_file = length_of_utf8_marks(file);
  const bool has_line_feeds = contains(file, "\n");
  size_t in_text = 0;
  size_t copied = 0;
  std::string edited;
  const auto move_to = [&](size_t offset) {
    for (; in_text < offset; ++in_text, ++in_file) {
      if (has_line_feeds && text[in_text] == '\n') in_file = file.find('\n', in_file);
    }
  };
  const std::string_view line_end = line_end_of(file);
  for (const TextEdit& edit : edits) {
    move_to(edit.offset);
    edited.append(file, copied, in_file - copied).append(joined(split(edit.text, '\n'), line_end));
    move_to(edit.offset + edit.length);
    copied = in_file;
  }
  return edited.append(file, copied);
}

Error changed_meanwhile(const std::string& path) {
  return {ErrorCode::file,
          {path},
          "something else has changed this file since it was read",
          "nothing was saved; try again"};
}

// Every draft is written before any file is replaced, so a full disk changes nothing.
void save_all(const std::vector<FileChange>& changes) {
  std::vector<std::string> made;
  std::vector<std::string> drafts;
  drafts.reserve(changes.size());
  size_t saved = 0;
  try {
    for (const FileChange& change : changes) {
      make_folders(std::string(path::folder_of(change.path)), made);
      drafts.push_back(system::write_draft(change.path, change.bytes));
    }
    // In the order of their real paths, so that two savers cannot wait for each other.
    std::set<std::string> folders;
    for (const FileChange& change : changes)
      folders.emplace(path::folder_of(disk_files().real(change.path)));
    std::deque<system::FolderLock> locks;
    for (const std::string& folder : folders) locks.emplace_back(folder);
    for (const FileChange& change : changes) require_unchanged(change);
    for (; saved < changes.size(); ++saved)
      system::replace_with_draft(changes[saved].path, drafts[saved]);
  } catch (...) {
    for (const std::string& draft : drafts) system::remove(draft);
    while (saved-- > 0) {
      const auto& [path, bytes, before] = changes[saved];
      before ? system::write_file(path, *before) : system::remove(path);
    }
    for (auto folder = made.rbegin(); folder != made.rend(); ++folder) system::remove(*folder);
    throw;
  }
}

}  // namespace mapgraft
