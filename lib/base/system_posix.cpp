#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <sys/file.h>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <new>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace mapgraft::system {
namespace {

// strerror is neither thread-safe nor free of the host's locale.
std::string reason_for(int code) {
  switch (code) {
    case ENOENT: return "no such file or folder";
    case ENOTDIR: return "part of the path is not a folder";
    case EACCES:
    case EPERM: return "permission denied";
    case ELOOP: return "its links form a loop";
    case EISDIR: return "it is a folder";
    case ENOSPC:
    case EDQUOT: return "the disk is full";
    case EFBIG: return "it would pass the limit on file size";
    case EROFS: return "the disk is read-only";
    case ENAMETOOLONG: return "the name is too long";
    case EMFILE:
    case ENFILE: return "too many files are open";
    case ENXIO: return "it is not a regular file";
    case EIO: return "the device reported an input/output error";
    default: return fmt::format("system error {}", code);
  }
}

[[noreturn]] void fail_to(std::string_view verb, const std::string& path) {
  const int code = errno;
  if (code == ENOMEM) throw std::bad_alloc();
  throw Error(ErrorCode::file, {path}, fmt::format("cannot {} this: {}", verb, reason_for(code)));
}

[[noreturn]] void give_up_draft(const std::string& path, const std::string& draft) {
  const int code = errno;
  ::unlink(draft.c_str());
  errno = code;
  fail_to("write", path);
}

class Descriptor {
 public:
  // O_NONBLOCK keeps a FIFO from hanging the host.
  Descriptor(const std::string& path, int flags)
      : number_(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }
  bool close() { return ::close(std::exchange(number_, -1)) == 0; }

  bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
    }
    return true;
  }

 private:
  int number_;
};

Buffer read_whole(const Descriptor& file, const std::string& path) {
  struct stat status {};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) fail_to("read", path);
  if (!S_ISREG(status.st_mode)) {
    errno = S_ISDIR(status.st_mode) ? EISDIR : ENXIO;
    fail_to("read", path);
  }
  require_within(static_cast<uint64_t>(status.st_size), limits::file_bytes, "bytes in one file",
                 {path});

  const auto size = static_cast<size_t>(status.st_size);
  Buffer bytes(size, spare_room_for(size));
  size_t filled = 0;
  do {
    // One byte more than expected, into the padding, shows a file that has grown.
    const ssize_t got = ::read(file.number(), bytes.data() + filled, size - filled + 1);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail_to("read", path);
    if (got > 0) filled += static_cast<size_t>(got);
  } while (filled < bytes.size());
  if (filled != bytes.size()) {
    throw Error(ErrorCode::file, {path}, "this file changed size while it was read");
  }
  return bytes;
}

}  // namespace

FileKind kind_of(const std::string& path) {
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) {
    return errno == ELOOP ? FileKind::file : FileKind::missing;
  }
  if (S_ISLNK(status.st_mode) && ::stat(path.c_str(), &status) != 0) {
    return errno == ELOOP ? FileKind::file : FileKind::broken_link;
  }
  return S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::file;
}

bool is_link(const std::string& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

std::optional<Buffer> read_file(const std::string& path) {
  const Descriptor file(path, O_RDONLY);
  if (!file.is_open() && (errno == ENOENT || errno == ENOTDIR)) {
    if (kind_of(path) != FileKind::broken_link) return std::nullopt;
    throw Error(ErrorCode::file, {path}, "this is a broken link: what it points to does not exist");
  }
  return read_whole(file, path);
}

std::optional<Buffer> read_plain_file(const std::string& path) {
  const Descriptor file(path, O_RDONLY | O_NOFOLLOW);
  return file.is_open() ? std::optional(read_whole(file, path)) : std::nullopt;
}

void write_file(const std::string& path, std::string_view bytes) {
  struct stat old {};
  if (::stat(path.c_str(), &old) != 0 || !S_ISCHR(old.st_mode)) {
    return replace_with_draft(path, write_draft(path, bytes));
  }
  const Descriptor device(path, O_WRONLY);
  if (!device.is_open() || ::fcntl(device.number(), F_SETFL, 0) != 0 || !device.write(bytes)) {
    fail_to("write", path);
  }
}

std::string write_draft(const std::string& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail_to("write", path);
  if (exists && !S_ISREG(old.st_mode)) {
    errno = S_ISDIR(old.st_mode) ? EISDIR : ENXIO;
    fail_to("write", path);
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) fail_to("write", path);

  const std::string target = real_path(path).value_or(path);
  std::string draft =
      fmt::format("{}.mapgraft-{}.tmp", target.substr(0, target.rfind('/') + 1), hex_of(entropy()));
  Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
  if (!file.is_open()) fail_to("write", path);
  if (exists) ::fchmod(file.number(), old.st_mode & 0777);
  if (!file.write(bytes) || ::fsync(file.number()) != 0 || !file.close())
    give_up_draft(path, draft);
  return draft;
}

void replace_with_draft(const std::string& path, const std::string& draft) {
  std::array<char, PATH_MAX> real{};
  const bool exists = ::realpath(path.c_str(), real.data()) != nullptr;
  if (::rename(draft.c_str(), exists ? real.data() : path.c_str()) != 0) give_up_draft(path, draft);
}

FolderLock::FolderLock(const std::string& folder)
    : handle_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (handle_ >= 0 && ::flock(static_cast<int>(handle_), LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) ::close(static_cast<int>(handle_));
}

void make_folder(const std::string& path) {
  if (::mkdir(path.c_str(), 0777) != 0) fail_to("make", path);
}

void remove(const std::string& path) {
  if (::unlink(path.c_str()) != 0) ::rmdir(path.c_str());
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> folder(::opendir(path.c_str()), close);
  if (!folder) fail_to("list", path);
  std::vector<FolderEntry> entries;
  while (const dirent* entry = ::readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..")
      entries.push_back({std::string(name), entry->d_type == DT_REG});
  }
  return entries;
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> real{};
  if (::realpath(path.c_str(), real.data()) != nullptr) return real.data();
  if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) fail_to("follow", path);
  return std::nullopt;
}

std::string working_folder() {
  std::array<char, PATH_MAX> folder{};
  if (::getcwd(folder.data(), folder.size()) == nullptr) fail_to("find", ".");
  return folder.data();
}

// This makes its own mapping. On a block from malloc, the request for huge pages would stay on the
// host's heap after the block was freed.
std::span<char> map_huge_pages([[maybe_unused]] size_t size, [[maybe_unused]] size_t used) {
#ifdef MADV_HUGEPAGE
  constexpr size_t huge = 2 * limits::mebibyte;
  if (used < huge / 2) return {};
  size = (size + huge - 1) / huge * huge;
  void* const wide =
      ::mmap(nullptr, size + huge, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (wide == MAP_FAILED) return {};  // NOLINT(performance-no-int-to-ptr)
  const size_t lead = (huge - reinterpret_cast<uintptr_t>(wide) % huge) % huge;
  char* const block = static_cast<char*>(wide) + lead;
  if (lead != 0) ::munmap(wide, lead);
  ::munmap(block + size, huge - lead);
  ::madvise(block, size, MADV_HUGEPAGE);
  return {block, size};
#else
  return {};
#endif
}

void unmap_pages(char* block, size_t size) { ::munmap(block, size); }

void prefault([[maybe_unused]] void* block, [[maybe_unused]] size_t size) {
#ifdef __linux__
  constexpr size_t worthwhile = size_t{64} * 1024;
  constexpr size_t page = 4096;
  // From Linux 5.14. An older kernel declines, and pages fault as usual.
  constexpr int populate_write = 23;
  if (size < worthwhile) return;
  const size_t lead = reinterpret_cast<uintptr_t>(block) % page;
  ::madvise(static_cast<char*>(block) - lead, size + lead, populate_write);
#endif
}

uint64_t entropy() {
  uint64_t bits = 0;
#ifdef SYS_getrandom
  constexpr int never_block = 1;
  if (::syscall(SYS_getrandom, &bits, sizeof bits, never_block) == sizeof bits) return bits;
#endif
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME, &now);
  return hash_of(fmt::format("{} {} {} {}", now.tv_sec, now.tv_nsec, ::getpid(), fmt::ptr(&bits)));
}

}  // namespace mapgraft::system

#endif
