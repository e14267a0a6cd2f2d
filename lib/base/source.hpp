// A user's text file, normalised so that it does not matter which editor saved it.
#pragma once

#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"

namespace mapgraft {

constexpr bool starts_with_conflict_marker(std::string_view text) {
  return text.starts_with("<<<<<<<") || text.starts_with("=======") || text.starts_with(">>>>>>>");
}

constexpr bool is_lfs_pointer(std::string_view text) {
  return text.starts_with("version https://git-lfs");
}

// Its text has no byte-order mark, no UTF-16, no CRLF and no NUL. Lines keep their numbers.
class Source {
 public:
  Source(std::string name, Buffer bytes);
  Source(const std::string& name, std::string_view bytes);

  // A file that is absent is an error.
  static Source read(const Files& files, const std::string& path);

  const std::string& name() const { return name_; }
  std::string_view text() const { return bytes_.view(); }
  Buffer release() { return std::move(bytes_); }

  // Quick when the offsets that it is asked for rise.
  Location locate(size_t offset) const;
  int line_at(size_t offset) const;
  int column_at(size_t offset) const;

  // Throws a syntax error. If the file has a merge conflict or is a Git LFS pointer, it says that.
  [[noreturn]] void fail(size_t offset, std::string cause, std::string advice = {}) const;
  void require_within(uint64_t amount, uint64_t limit, std::string_view what, size_t offset) const {
    if (amount > limit) mapgraft::require_within(amount, limit, what, locate(offset));
  }

 private:
  std::string name_;
  Buffer bytes_;
  mutable size_t counted_to_ = 0;
  mutable size_t line_start_ = 0;
  mutable int line_ = 1;
};

}  // namespace mapgraft
