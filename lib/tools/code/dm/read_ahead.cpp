#include "tools/code/dm/read_ahead.hpp"

#include "base/path.hpp"
#include "base/text.hpp"

namespace mapgraft::dm {

ReadAhead::ReadAhead(const Files& files, const Source& dme)
    : files_(files),
      folder_(path::folder_of(dme.name())),
      text_(dme.text()),
      thread_([this] { read_all(); }) {}

ReadAhead::~ReadAhead() {
  const std::lock_guard lock(lock_);
  reader_offset_ = text_.size();
}

std::optional<Source> ReadAhead::take(const std::string& path, size_t offset) {
  const std::lock_guard lock(lock_);
  reader_offset_ = offset;
  std::optional<Source> found;
  for (; !ready_.empty() && ready_.front().offset < offset; ready_.pop_front()) {
    Source& source = ready_.front().source;
    ready_bytes_ -= source.text().size();
    if (source.name() == path) found = std::move(source);
  }
  return found;
}

// False if the reader has passed this offset.
bool ReadAhead::wait_for_room(size_t offset) {
  constexpr size_t most_bytes = 2 << 20;
  for (;; SecondThread::sleep_briefly()) {
    const std::lock_guard lock(lock_);
    if (offset < reader_offset_) return false;
    if (ready_bytes_ < most_bytes) return true;
  }
}

void ReadAhead::read_all() {
  constexpr std::string_view start = "#include \"";
  for (size_t at = text_.find(start); at != nowhere; at = text_.find(start, at + 1)) {
    const std::string_view rest = std::string_view(text_).substr(at + start.size());
    const std::string_view name = rest.substr(0, rest.find_first_of("\"\n"));
    if (!path::has_extension(name, ".dm") || !wait_for_room(at)) continue;
    try {
      Source source =
          Source::read(files_, path::normal(path::join(folder_, path::with_slashes(name))));
      const std::lock_guard lock(lock_);
      ready_bytes_ += ready_.emplace_back(ReadyFile{at, std::move(source)}).source.text().size();
    } catch (const Error&) {
      // The reader meets the same fault, if it comes to this file.
    }
  }
}

}  // namespace mapgraft::dm
