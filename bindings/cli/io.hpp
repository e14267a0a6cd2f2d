// Results go to standard output or a file; messages and progress go to standard error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

// Makes the streams binary, and a closed pipe or a size limit an error instead of a signal.
void prepare_streams();

std::string utf8_of(const std::filesystem::path& path);
std::filesystem::path path_of(const std::string& utf8);
bool exists(const std::string& path);
bool is_absent(const std::string& path);  // both are false if that cannot be told
bool is_folder(const std::string& path);
bool is_same_file(const std::string& a, const std::string& b);
std::string extension_of(const std::string& path);  // in lower case, with its dot
std::string with_extension(const std::string& path, const std::string& extension);

// A name, made safe to print on one line: a control character, or the start of what a CI log would
// obey as a command, is written as \xNN.
std::string printable(std::string_view text);

// A message, whose further lines are indented. It is made printable.
void say(std::string_view message) noexcept;
void print(std::string_view bytes);

// "-" is standard input.
std::string read_input(const std::string& path);

}  // namespace cli
