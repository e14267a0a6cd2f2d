// `mapgraft resize`: gives a site and all its variants another box, and changes no roll.
#pragma once

#include "tools/edit/edits.hpp"

namespace mapgraft {

struct ResizeOptions : EditOptions {
  explicit ResizeOptions(Fields& fields);

  std::string id;
  Box box;  // the new one of any of the operation's sites
  bool has_level;
};

EditResult plan_resize(const Files& files, const std::string& map_path,
                       const ResizeOptions& options);

}  // namespace mapgraft
