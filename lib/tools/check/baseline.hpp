// A baseline: the warnings that a codebase has today, so that a check can show only new ones. An
// entry names no line and no cell of a map, and its paths are from the baseline's own folder.
#pragma once

#include <map>

#include "base/files.hpp"
#include "tools/check/findings.hpp"

namespace mapgraft {

// How far the known findings of one cause reach.
struct KnownExtent {
  size_t count = 0;
  std::set<Coord> variant_cells{};  // empty if they are not in a variant, or were not recorded

  void add(const Finding& finding);

  // Whether the finding is no larger than what is left of this, and on no other cell of its
  // variant.
  bool covers(const Finding& finding) const;
};

class Baseline {
 public:
  // An empty one, for a file at this path.
  Baseline(const Files& files, const std::string& path);

  static Baseline read(const Files& files, const std::string& path);

  // With those that another baseline has hidden. Faults never go into one.
  void add(const std::vector<CheckResult>& results);
  // Keeps only the entries of the maps that still exist, and that are not among these.
  void drop_checked(const std::vector<CheckResult>& results);

  // Takes out the findings that it has, unless they have grown or moved within their variant.
  void apply(CheckResult& result);

  // `line_end` stands before each entry. A line for each gives short diffs.
  std::string text(std::string_view line_end) const;

  // What a finding is known by, wherever its lines and cells move.
  using Key = std::array<std::string, 5>;  // in the order of `keys`, in baseline.cpp
  Key key_of(const CheckResult& result, const Finding& finding) const;

 private:
  std::string from_folder(const std::string& path) const;

  const Files& files_;
  std::string folder_;
  std::map<Key, KnownExtent> known_;
};

// In baseline_1.cpp. Format 1 knows most warnings by their message, and this gives their cause.
std::string cause_in_format_1(std::string_view name, std::string_view text);

}  // namespace mapgraft
