// All that the library asks of the operating system. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"

namespace mapgraft {

// A device or a FIFO counts as a file, though it cannot be read.
enum class FileKind { missing, file, folder, broken_link };

struct FolderEntry {
  std::string name;
  bool is_plain_file = false;  // if it is false, the entry may still be one
};

namespace system {

FileKind kind_of(const std::string& path);
bool is_link(const std::string& path);

// Spare room to leave after a file's bytes. The finished map is written into the same buffer, and
// may be longer than the file.
constexpr size_t spare_room_for(size_t size) { return size / 4; }

// A regular file's bytes, or nothing if there is no such name. Any other trouble is an error, and
// that includes a link whose target is missing.
std::optional<Buffer> read_file(const std::string& path);

// The same, but it gives nothing for a link or a file that does not open, and may for any other.
std::optional<Buffer> read_plain_file(const std::string& path);

// Replaces the file whole, or fails and leaves it as it was.
void write_file(const std::string& path, std::string_view bytes);

// Its two halves. The first writes the bytes beside the file, and returns that draft's path. The
// second renames the draft, or else fails and removes it.
std::string write_draft(const std::string& path, std::string_view bytes);
void replace_with_draft(const std::string& path, const std::string& draft);

// While it lives, no other FolderLock on the same folder does, in any process. Where a folder
// cannot be locked, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  intptr_t handle_ = -1;
};

void make_folder(const std::string& path);

// Removes a file or an empty folder, if it can.
void remove(const std::string& path);

// The names in a folder, in no order.
std::vector<FolderEntry> list_folder(const std::string& path);

// The absolute path with every link followed, or nothing if it leads nowhere.
std::optional<std::string> real_path(const std::string& path);

std::string working_folder();

// Whole huge pages for at least `size` bytes, of which `used` are about to be written. One costs
// about as much as 50 small pages. It is empty where that gains nothing or cannot be had.
std::span<char> map_huge_pages(size_t size, size_t used);
void unmap_pages(char* block, size_t size);

// Maps a large block's pages in one call, which costs less than a fault for each.
void prefault(void* block, size_t size);

uint64_t entropy();

}  // namespace system
}  // namespace mapgraft
