// The checks: of maps over all their rolls, of chains of levels, and of boards and tile files.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/output.hpp"
#include "roll/run/options.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/check_context.hpp"
#include "tools/check/findings.hpp"
#include "tools/check/plain_change.hpp"
#include "tools/code/finder.hpp"

namespace mapgraft {

struct CheckOptions {
  explicit CheckOptions(Fields& fields);

  // The one that applies to a check of this map or folder, if any does.
  std::optional<Baseline> read_baseline(const Files& files, const std::string& path) const;

  Options run;

  FindingFormat format;
  bool wants_all;               // of a folder, the maps with no config too
  bool is_one_of_many;          // other maps are checked with the same options
  std::string baseline;         // a file's path, or ""
  bool finds_baseline = false;  // in its place, the nearest file of the usual name
  std::string new_baseline;     // where the caller means to save the report's `baseline`, or ""
};

// With `other`, the map as drawn is held against that version too.
CheckResult check_project(OpenProject& open, CheckedWith others = CheckedWith::nothing,
                          const std::optional<OtherVersion>& other = {});

// Its map's check, or a warning if it has no map.
CheckResult check_config(const Files& files, const std::string& config, const CheckOptions& options,
                         CodebaseCache& cache);

// Checks a map, a config or a folder. What is wrong with the files is among the findings.
std::vector<CheckResult> check_path(const Files& files, const std::string& path,
                                    const CheckOptions& options, CodebaseCache& cache);
Output report_check(const Files& files, const std::vector<CheckResult>& results,
                    const CheckOptions& options);

// A level and those that `next_level` leads to, or every level in a folder.
std::vector<CheckResult> check_levels(const Files& files, const std::string& path,
                                      const std::string& root);

// Boards and tile files, or folders of them. `vocabulary` is a file's path, or "".
std::vector<CheckResult> check_boards(const Files& files, const std::vector<std::string>& paths,
                                      const std::string& vocabulary, const std::string& root);

// Adds a result with a warning for each folder that a search has left out.
void add_left_out(const Warnings& left_out, std::vector<CheckResult>& results);

}  // namespace mapgraft
