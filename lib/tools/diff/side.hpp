// The old or the new files of a diff.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/code/finder.hpp"
#include "tools/diff/diff.hpp"

namespace mapgraft {

struct DiffSide {
  const Files& files;
  std::string top;
  CodebaseCache* codebases = nullptr;
  std::map<std::string, std::string> new_names{};  // of files that have been renamed since

  // A file's name is its path from the top, as the new side has it.
  std::string name_of(const std::string& path) const;
  std::string path_of(const std::string& name) const;
};

// Among these maps, takes one that is gone and one that has come for the same if most of their
// cells are. It adds them to the old side's `new_names`, with their configs.
void find_renames(DiffSide& before, const DiffSide& after, const std::set<std::string>& maps);

}  // namespace mapgraft
