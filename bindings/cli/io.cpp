#include "io.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

#include "library.hpp"
#include "screen.hpp"

namespace cli {
namespace {

std::filesystem::file_status status_of(const std::string& path) {
  std::error_code ignored;
#ifdef _WIN32
  // std::filesystem takes a path of 260 characters or more for one that does not exist.
  const std::wstring whole = std::filesystem::absolute(path_of(path), ignored).make_preferred();
  if (whole.size() >= MAX_PATH && !whole.starts_with(LR"(\\?\)")) {
    using std::filesystem::file_type;
    const std::wstring prefixed =
        whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
    const DWORD attributes = GetFileAttributesW(prefixed.c_str());
    return std::filesystem::file_status(attributes == INVALID_FILE_ATTRIBUTES ? file_type::not_found
                                        : (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0
                                            ? file_type::directory
                                            : file_type::regular);
  }
#endif
  return std::filesystem::status(path_of(path), ignored);
}

std::string read_standard_input() {
  constexpr size_t most_bytes = size_t{256} << 20;
  std::string bytes;
  for (std::array<char, 65536> chunk{}; std::cin.read(chunk.data(), chunk.size()).gcount() > 0;) {
    const auto count = static_cast<size_t>(std::cin.gcount());
    if (bytes.size() + count > most_bytes)
      throw Failure("-: too many bytes in one file: the limit is 256 MiB");
    bytes.append(chunk.data(), count);
  }
  if (std::cin.bad()) throw Failure("-: cannot read this");
  return bytes;
}

}  // namespace

void prepare_streams() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
#else
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path path_of(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

bool exists(const std::string& path) { return std::filesystem::exists(status_of(path)); }

bool is_absent(const std::string& path) {
  return status_of(path).type() == std::filesystem::file_type::not_found;
}

bool is_folder(const std::string& path) { return std::filesystem::is_directory(status_of(path)); }

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  const auto place = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path_of(path), ignored),
                                             ignored);
  };
  if (std::filesystem::equivalent(path_of(a), path_of(b), ignored)) return true;
  const std::filesystem::path first = place(a);
  return !first.empty() && first == place(b);
}

std::string extension_of(const std::string& path) {
  std::string extension = utf8_of(path_of(path).extension());
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

std::string with_extension(const std::string& path, const std::string& extension) {
  return utf8_of(path_of(path).replace_extension(extension));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const auto byte = static_cast<unsigned char>(rest[0]);
    const bool is_wide = byte == 0xC2 && rest.size() > 1 && (rest[1] & 0xE0) == 0x80;  // to U+009F
    const bool is_command =
        rest.starts_with("##[") || (rest.starts_with("::") && at == text.find_first_not_of(' '));
    shown += is_wide || is_command || byte == 0x7F || (byte < ' ' && byte != '\t')
                 ? fmt::format("\\x{:02X}", static_cast<unsigned char>(text[is_wide ? ++at : at]))
                 : std::string(1, rest[0]);
  }
  return shown;
}

void say(std::string_view message) noexcept {
  clear_progress();
  try {
    for (size_t end = 0; (end = message.find("\n  ")) != std::string_view::npos;
         message.remove_prefix(end + 1))
      std::fputs((printable(message.substr(0, end)) + "\n").c_str(), stderr);
    std::fputs((printable(message) + "\n").c_str(), stderr);
  } catch (const std::exception&) {
    std::fputs("out of memory\n", stderr);
  }
}

void print(std::string_view bytes) {
  clear_progress();
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
      std::fflush(stdout) == 0) {
    return;
  }
  throw Failure(std::string("cannot write to standard output: ") +
                (errno == EPIPE    ? "the pipe is closed"
                 : errno == ENOSPC ? "the disk is full"
                                   : std::strerror(errno)));
}

std::string read_input(const std::string& path) {
  const std::string bytes = path == "-"
                                ? read_standard_input()
                                : std::string(Result(mapgraft_read(nullptr, path.c_str())).text());
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Failure(path + ":1:1: this file is UTF-16\n  save it as UTF-8");
  }
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

}  // namespace cli
