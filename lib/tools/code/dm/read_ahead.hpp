// Reads the files that a .dme includes on a second thread, shortly before they are wanted.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "base/second_thread.hpp"
#include "base/source.hpp"

namespace mapgraft::dm {

// It only guesses, by the lines of the .dme. A file that it lacks or that fails is left to the
// reader, so a codebase is the same with it and without it.
class ReadAhead {
 public:
  ReadAhead(const Files& files, const Source& dme);
  ~ReadAhead();

  // The file that the .dme includes just before this offset, if it is ready.
  std::optional<Source> take(const std::string& path, size_t offset);

 private:
  struct ReadyFile {
    size_t offset;  // of its #include
    Source source;
  };

  void read_all();
  bool wait_for_room(size_t offset);

  const Files& files_;
  const std::string folder_;
  const std::string text_;

  std::mutex lock_;
  std::deque<ReadyFile> ready_;
  size_t ready_bytes_ = 0;
  size_t reader_offset_ = 0;

  SecondThread thread_;  // last, so that it starts after the others are made
};

}  // namespace mapgraft::dm
