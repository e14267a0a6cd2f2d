#ifdef _WIN32

#include <windows.h>

#include <algorithm>
#include <new>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace mapgraft::system {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring utf16_of(const std::string& path) {
  std::wstring wide(path.size(), L'\0');
  const int size = static_cast<int>(path.size());
  const int length =
      MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.data(), size, wide.data(), size);
  if (length == 0 && size != 0) throw Error(ErrorCode::file, {path}, "this path is not UTF-8");
  wide.resize(static_cast<size_t>(length));
  return wide;
}

// A path for the system's calls. They refuse one of 260 characters or more unless it is absolute
// and starts with \\?\, and a relative path counts together with the working folder.
std::wstring widen(const std::string& path) {
  std::wstring wide = utf16_of(path);
  std::wstring whole(GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
  const DWORD length =
      GetFullPathNameW(wide.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr);
  if (length >= whole.size() || std::max<size_t>(length, wide.size()) < MAX_PATH) return wide;
  whole.resize(length);
  if (whole.starts_with(LR"(\\?\)") || whole.starts_with(LR"(\\.\)")) return whole;
  return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

std::string narrow(std::wstring_view wide) {
  std::string path(wide.size() * 3, '\0');
  const int length =
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), path.data(),
                          static_cast<int>(path.size()), nullptr, nullptr);
  path.resize(static_cast<size_t>(length));
  std::ranges::replace(path, '\\', '/');
  return path;
}

bool is_absence(DWORD code) {
  return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME;
}

[[noreturn]] void fail_to(std::string_view verb, const std::string& path, DWORD code) {
  if (code == ERROR_NOT_ENOUGH_MEMORY || code == ERROR_OUTOFMEMORY) throw std::bad_alloc();
  std::string reason = fmt::format("system error {}", code);
  if (is_absence(code)) reason = "no such file or folder";
  if (code == ERROR_ACCESS_DENIED) reason = "permission denied";
  if (code == ERROR_SHARING_VIOLATION) reason = "another program has it locked";
  if (code == ERROR_DISK_FULL) reason = "the disk is full";
  if (kind_of(path) == FileKind::folder && verb != "list") reason = "it is a folder";
  throw Error(ErrorCode::file, {path}, fmt::format("cannot {} this: {}", verb, reason));
}

class Handle {
 public:
  Handle(const std::wstring& path, DWORD access, DWORD disposition,
         DWORD flags = FILE_ATTRIBUTE_NORMAL)
      : handle_(
            CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { close(); }

  bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE get() const { return handle_; }
  bool close() {
    return is_open() && CloseHandle(std::exchange(handle_, INVALID_HANDLE_VALUE)) != 0;
  }

 private:
  HANDLE handle_;
};

}  // namespace

FileKind kind_of(const std::string& path) {
  const std::wstring wide = widen(path);
  const DWORD attributes = GetFileAttributesW(wide.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return FileKind::missing;
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const Handle target(wide, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!target.is_open() && is_absence(GetLastError())) return FileKind::broken_link;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

bool is_link(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(widen(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

std::optional<Buffer> read_plain_file(const std::string& /*path*/) { return std::nullopt; }

std::optional<Buffer> read_file(const std::string& path) {
  const std::wstring wide = widen(path);
  const Handle file(wide, GENERIC_READ, OPEN_EXISTING);
  if (!file.is_open()) {
    const DWORD code = GetLastError();
    if (!is_absence(code)) fail_to("read", path, code);
    if (kind_of(path) != FileKind::broken_link) return std::nullopt;
    throw Error(ErrorCode::file, {path}, "this is a broken link: what it points to does not exist");
  }
  LARGE_INTEGER size{};
  if (GetFileType(file.get()) != FILE_TYPE_DISK || GetFileSizeEx(file.get(), &size) == 0) {
    throw Error(ErrorCode::file, {path}, "cannot read this: it is not a regular file");
  }
  require_within(static_cast<uint64_t>(size.QuadPart), limits::file_bytes, "bytes in one file",
                 {path});

  Buffer bytes(size.LowPart, spare_room_for(size.LowPart));
  DWORD got = 0;
  // One byte more than expected, into the padding, shows a file that has grown.
  if (ReadFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size() + 1), &got, nullptr) ==
      0) {
    fail_to("read", path, GetLastError());
  }
  if (got != bytes.size()) {
    throw Error(ErrorCode::file, {path}, "this file changed size while it was read");
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  replace_with_draft(path, write_draft(path, bytes));
}

std::string write_draft(const std::string& path, std::string_view bytes) {
  std::string draft = fmt::format("{}.{}.tmp", path, hex_of(entropy()));
  Handle file(widen(draft), GENERIC_WRITE, CREATE_NEW);
  if (!file.is_open()) fail_to("write", path, GetLastError());
  DWORD written = 0;
  if (WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) ==
          0 ||
      written != bytes.size() || FlushFileBuffers(file.get()) == 0 || !file.close()) {
    const DWORD code = GetLastError();
    file.close();
    remove(draft);
    fail_to("write", path, code);
  }
  return draft;
}

void replace_with_draft(const std::string& path, const std::string& draft) {
  const std::wstring from = widen(draft);
  const std::wstring to = widen(path);
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return;
  const DWORD code = GetLastError();
  remove(draft);
  fail_to("write", path, code);
}

// A file that only one process can have open, and that goes when it is closed.
FolderLock::FolderLock(const std::string& folder) {
  constexpr int most_tries = 500;
  const std::wstring path = widen(folder + "/.mapgraft.lock");
  for (int tries = 0; handle_ == -1 && tries < most_tries; ++tries) {
    handle_ = reinterpret_cast<intptr_t>(CreateFileW(
        path.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ != -1 || GetLastError() != ERROR_SHARING_VIOLATION) return;
    Sleep(20);
  }
}

FolderLock::~FolderLock() {
  if (handle_ != -1)
    CloseHandle(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr)
}

void make_folder(const std::string& path) {
  const std::wstring wide = widen(path);
  if (CreateDirectoryW(wide.c_str(), nullptr) == 0) fail_to("make", path, GetLastError());
}

void remove(const std::string& path) {
  const std::wstring wide = widen(path);
  if (DeleteFileW(wide.c_str()) == 0) RemoveDirectoryW(wide.c_str());
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  WIN32_FIND_DATAW entry{};
  const std::wstring pattern = widen(path + "/*");
  HANDLE first = FindFirstFileW(pattern.c_str(), &entry);
  if (first == INVALID_HANDLE_VALUE) fail_to("list", path, GetLastError());
  const auto close = [](HANDLE open) { FindClose(open); };
  const std::unique_ptr<void, decltype(close)> search(first, close);
  std::vector<FolderEntry> entries;
  do {
    std::string name = narrow(entry.cFileName);
    const bool is_plain =
        (entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) == 0;
    if (name != "." && name != "..") entries.push_back({std::move(name), is_plain});
  } while (FindNextFileW(search.get(), &entry) != 0);
  return entries;
}

std::optional<std::string> real_path(const std::string& path) {
  const Handle file(widen(path), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file.is_open()) return std::nullopt;
  std::wstring wide(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) + 1, L'\0');
  const DWORD length =
      GetFinalPathNameByHandleW(file.get(), wide.data(), static_cast<DWORD>(wide.size()), 0);
  if (length == 0 || length >= wide.size()) {
    // Some drives cannot name an open file. If it is no link, its folder's real path will do.
    const DWORD code = GetLastError();
    if ((GetFileAttributesW(widen(path).c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
      return std::nullopt;
    }
    fail_to("follow", path, code);
  }
  const std::string real = narrow({wide.data(), length});
  if (real.starts_with("//?/UNC/")) return fmt::format("/{}", real.substr(7));
  return real.starts_with("//?/") ? real.substr(4) : real;
}

std::string working_folder() {
  std::wstring wide(GetCurrentDirectoryW(0, nullptr), L'\0');
  wide.resize(GetCurrentDirectoryW(static_cast<DWORD>(wide.size()), wide.data()));
  return narrow(wide.c_str());
}

std::span<char> map_huge_pages(size_t /*size*/, size_t /*used*/) { return {}; }
void unmap_pages(char* /*block*/, size_t /*size*/) {}
void prefault(void* /*block*/, size_t /*size*/) {}

uint64_t entropy() {
  LARGE_INTEGER ticks{};
  QueryPerformanceCounter(&ticks);
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  return hash_of(fmt::format("{} {} {} {} {}", ticks.QuadPart, now.dwHighDateTime,
                             now.dwLowDateTime, GetCurrentProcessId(), GetCurrentThreadId()));
}

}  // namespace mapgraft::system

#endif
