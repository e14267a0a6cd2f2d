// Finding the files that a config names, as forgivingly as real configs need.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"

namespace mapgraft {

constexpr std::string_view rules_file_name = "mapgraft.jsonc";
constexpr std::string_view types_file_name = "mapgraft.types.json";
constexpr std::string_view baseline_file_name = "mapgraft.baseline.json";

// The paths of the files that `name`, which may hold `*`, stands for, in name order. It is looked
// for from `folder`, and then, with a warning, from each folder above as far as the project's top.
// Finding none is an error at `where`.
std::vector<std::string> find_files(const Files& files, const std::string& folder,
                                    std::string_view name, const Location& where,
                                    Warnings& warnings);

// The file of this name under `folder`, in any letter case.
std::optional<std::string> find_in_any_case(const Files& files, const std::string& folder,
                                            std::string_view name);

// The files that a pattern stands for, from the working folder alone, in name order.
std::vector<std::string> match_files(const Files& files, std::string_view pattern);

// Whether a file's name is that of earlier output, or of an editor's hidden file or backup. No
// pattern takes such a file.
bool is_backup_or_output(std::string_view name);

// The nearest file of this name in `folder` or above it; or "" if there is none that may be read.
std::string find_above(const Files& files, const std::string& folder, std::string_view name);
// The nearest folder that has something of this name, from `folder` up.
std::optional<std::string> find_folder_with(const Files& files, const std::string& folder,
                                            std::string_view name);

// The nearest folder that passes the test, from `folder` up.
std::optional<std::string> find_folder_above(const Files& files, const std::string& folder,
                                             const std::function<bool(const std::string&)>& test);

// The names of a folder's .dme files. A folder that may not be listed has none.
std::vector<std::string> dmes_in(const Files& files, const std::string& folder);

// The nearest folder that has any, from `folder` up.
std::optional<std::string> find_dme_folder(const Files& files, const std::string& folder);

// The same for a folder with a .dme or a compiled .dmb. A server may have only that.
std::optional<std::string> find_game_folder(const Files& files, const std::string& folder);

// Every file under a folder, in name order, without hidden folders. Linked folders are followed,
// each once. One that lies outside the root is left out with a warning.
std::vector<std::string> files_under(const Files& files, const std::string& folder,
                                     Warnings& warnings);

}  // namespace mapgraft
