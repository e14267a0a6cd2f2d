// The checks: of maps over all their rolls, of chains of levels, and of boards and tile files.
#pragma once

#include <string>
#include <vector>

#include "analysis/site_analysis.hpp"
#include "base/files.hpp"
#include "check/findings.hpp"
#include "run/options.hpp"

namespace mapgraft {

// Every finding for a project that is loaded and analysed. Warnings about turns are added to
// `run_warnings` too.
CheckResult check_project(Analysis& analysis, Warnings& run_warnings);

// A map, a config or a folder. What is wrong with the files is in the results.
std::vector<CheckResult> check_maps(const Files& files, const std::string& path,
                                    const Options& options);

// A level and those that `next_level` leads to, or every level in a folder.
std::vector<CheckResult> check_levels(const Files& files, const std::string& path);

// Boards and tile files, or folders of them. `vocabulary` is a file's path, or "".
std::vector<CheckResult> check_boards(const Files& files, const std::vector<std::string>& paths,
                                      const std::string& vocabulary);

}  // namespace mapgraft
