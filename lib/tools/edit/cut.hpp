// `mapgraft cut`: makes a box of a map into a submap, or adds variants to one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_changes.hpp"
#include "base/files.hpp"
#include "base/output.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {

struct CutOptions {
  explicit CutOptions(Fields& fields);

  Options run;
  std::string id;
  std::optional<Box> box;  // with `adds` it may be left out, and is then the site's
  int variants = 1;
  std::string name;  // of the first new variant, or "" for the usual one
  std::string file;  // the same for the submap file
  bool is_objects_only = false;
  bool adds = false;
  bool is_dry_run = false;
};

struct Cut {
  std::vector<FileChange> changes;
  Output output;
};

// It only reads. The caller saves the changes.
Cut plan_cut(const Files& files, const std::string& map_path, const CutOptions& options);

}  // namespace mapgraft
