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

// With the folders above it. One that is there already is no error.
void make_folder(const std::string& path);

void say(std::string_view line) noexcept;
void print(std::string_view bytes);

// "-" is standard input.
std::string read_input(const std::string& path);

// Refuses to put `what` under the name of a map, a level or a map's config, unless it is one.
void require_not_source(const std::string& target, std::string_view what,
                        std::string_view its_extension = {});

// Refuses a target that is one of the inputs.
void require_not_input(const std::string& target, const std::vector<std::string>& inputs);

// "-" and "" are standard output. A file is written whole or not at all.
void write_output(const std::string& target, std::string_view bytes,
                  const std::vector<std::string>& inputs);

}  // namespace cli
