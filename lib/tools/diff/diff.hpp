// What has changed between two maps or two checkouts, for a reviewer.
#pragma once

#include "tools/code/finder.hpp"
#include "tools/diff/change.hpp"

namespace mapgraft {

struct DiffOptions {
  explicit DiffOptions(Fields& fields);

  Options run;

  std::vector<std::string> paths;     // the parts of two checkouts to compare; none for all
  std::vector<NotCompared> left_out;  // what the caller knows that the two sides do not show truly
  int scale;                          // 0 if it is not given
  bool shows_wiring;
  bool is_schematic;
  bool wants_findings;
  bool wants_pictures;
};

// One of the two sides: a map, or a folder.
struct DiffInput {
  const Files& files;
  std::string path;
};

Diff find_diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options);

}  // namespace mapgraft
