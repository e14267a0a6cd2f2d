#include "io.hpp"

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

#include "interrupts.hpp"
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

void make_folder(const std::string& path) {
  std::error_code problem;
  std::filesystem::create_directories(path_of(path), problem);
  if (problem) throw Failure(path + ": cannot make this folder: " + problem.message());
}

void say(std::string_view line) noexcept {
  clear_progress();
  std::fwrite(line.data(), 1, line.size(), stderr);
  std::fputc('\n', stderr);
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

void require_not_source(const std::string& target, std::string_view what,
                        std::string_view its_extension) {
  const std::string extension = extension_of(target);
  if (extension == its_extension) return;
  if (extension == ".dmm" || extension == ".lvl" ||
      (extension == ".jsonc" && exists(with_extension(target, ".dmm")))) {
    throw Failure(target + " is not overwritten or made: a " + extension + " is no place for " +
                      std::string(what),
                  wrong_call);
  }
}

void require_not_input(const std::string& target, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (target != "-" && is_same_file(target, input)) {
      throw Failure(target + ": this is one of the inputs, so it is not overwritten", wrong_call);
    }
  }
}

void write_output(const std::string& target, std::string_view bytes,
                  const std::vector<std::string>& inputs) {
  if (target.empty() || target == "-") return print(bytes);
  require_not_input(target, inputs);
  const SaveInProgress saving;
  if (mapgraft_save(target.c_str(), bytes.data(), bytes.size()) != 0) throw last_failure();
}

}  // namespace cli
