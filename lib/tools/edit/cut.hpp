// `mapgraft cut`: makes a box of a map into a submap, or adds variants or a site to one.
#pragma once

#include <optional>
#include <string>

#include "tools/edit/edits.hpp"

namespace mapgraft {

struct CutOptions : EditOptions {
  explicit CutOptions(Fields& fields);

  std::string id;
  std::optional<Box> box;  // with `adds` it may be left out, and is then the site's
  int variants = 1;
  std::string name;  // of the first new variant, or "" for the usual one
  std::string file;  // the same for the submap file
  bool is_objects_only;
  bool splits;  // each variant has a file of its own
  bool adds;
  bool adds_site;
};

EditResult plan_cut(const Files& files, const std::string& map_path, const CutOptions& options);

}  // namespace mapgraft
