#include "base/source.hpp"

#include <algorithm>
#include <cstring>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

// Drops the first `skip` bytes and the CRs at line ends, in place.
void unify_line_ends(Buffer& bytes, size_t skip) {
  const std::string_view text = bytes.view();
  size_t next = text.find('\r');
  if (next == nowhere && skip == 0) return;
  if (text.find('\n') == nowhere) {
    std::replace(bytes.data(), bytes.data() + bytes.size(), '\r', '\n');
    next = nowhere;
  }
  size_t kept = 0;
  for (size_t from = skip; from < text.size(); next = text.find('\r', from)) {
    const size_t stop = std::min(next, text.size());
    size_t after = stop;
    while (bytes.data()[after] == '\r') ++after;
    const size_t length = (bytes.data()[after] == '\n' ? stop : after) - from;
    std::memmove(bytes.data() + kept, text.data() + from, length);
    kept += length;
    from = after;
  }
  bytes.resize(kept);
}

// In runs of a fixed length with a one-byte sum, which vectorise.
int count_line_ends(std::string_view text) {
  constexpr size_t run = 32;
  int count = 0;
  for (; text.size() >= run; text.remove_prefix(run)) {
    uint8_t in_run = 0;
    for (size_t i = 0; i < run; ++i)
      in_run = static_cast<uint8_t>(in_run + (text[i] == '\n' ? 1 : 0));
    count += in_run;
  }
  return count + static_cast<int>(std::ranges::count(text, '\n'));
}

// One search finds both: it stops at a NUL, and else at the CR that is put past the end.
bool has_cr_or_nul(Buffer& bytes) {
  char* const end = bytes.data() + bytes.size();
  *end = '\r';
  const bool has_any = std::strchr(bytes.data(), '\r') != end;
  *end = '\0';
  return has_any;
}

Buffer copy_within_limit(std::string_view bytes, const std::string& name) {
  require_within(bytes.size(), limits::file_bytes, "bytes in one file", {name});
  return Buffer(bytes);
}

}  // namespace

Source::Source(std::string name, Buffer bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
  if (has_utf16_mark(text())) {
    const std::optional<std::string> utf8 = from_utf16(text());
    if (!utf8) {
      throw Error(ErrorCode::syntax, {name_, 1, 1}, "this UTF-16 file is cut short",
                  "save it as UTF-8");
    }
    bytes_ = Buffer(*utf8);
  }
  const size_t marks = length_of_utf8_marks(text());
  if (marks == 0 && (text().empty() || !has_cr_or_nul(bytes_))) return;
  unify_line_ends(bytes_, marks);
  if (const size_t nul = text().find('\0'); nul != nowhere) {
    if (nul < 2 && text().size() > 3 && text()[nul + 2] == '\0') {
      fail(nul, "a NUL byte: this looks like UTF-16 or UTF-32", "save the file as UTF-8");
    }
    fail(nul, "a NUL byte: this file is damaged, or is not text");
  }
}

Source::Source(const std::string& name, std::string_view bytes)
    : Source(name, copy_within_limit(bytes, name)) {}

Source Source::read(const Files& files, const std::string& path) {
  return {path, files.read_existing(path)};
}

int Source::line_at(size_t offset) const {
  if (offset < counted_to_) {
    counted_to_ = line_start_ = 0;
    line_ = 1;
  }
  const std::string_view before = text().substr(0, offset);
  const std::string_view passed = before.substr(counted_to_);
  if (const size_t last = passed.rfind('\n'); last != nowhere) {
    line_start_ = counted_to_ + last + 1;
    line_ += count_line_ends(passed);
  }
  counted_to_ = before.size();
  return line_;
}

int Source::column_at(size_t offset) const {
  line_at(offset);
  return static_cast<int>(offset - line_start_) + 1;
}

Location Source::locate(size_t offset) const { return {name_, line_at(offset), column_at(offset)}; }

void Source::fail(size_t offset, std::string cause, std::string advice) const {
  if (is_lfs_pointer(text())) {
    throw Error(ErrorCode::syntax, locate(0), "this is a Git LFS pointer, not the file itself",
                "run `git lfs pull`");
  }
  const size_t marker = text().starts_with("<<<<<<<") ? 0 : text().find("\n<<<<<<<");
  const std::string_view line = text().substr(offset - static_cast<size_t>(column_at(offset) - 1));
  if (marker != nowhere || starts_with_conflict_marker(line)) {
    throw Error(ErrorCode::syntax, locate(marker == nowhere ? offset : text().find('<', marker)),
                "this is a merge-conflict marker", "finish the merge and save the file again");
  }
  throw Error(ErrorCode::syntax, locate(offset), std::move(cause), std::move(advice));
}

}  // namespace mapgraft
