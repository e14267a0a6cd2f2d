// `mapgraft init`: sets up a game's checkout, so that a bare check passes today and fails on a new
// mistake.
#pragma once

#include "tools/edit/edits.hpp"

namespace mapgraft {

struct InitOptions : EditOptions {
  explicit InitOptions(Fields& fields)
      : EditOptions(fields), wants_workflow(fields.boolean_or("workflow", false)) {}

  bool wants_workflow;
};

// `folder` is the game's, or one under it.
EditResult plan_init(const Files& files, const std::string& folder, const InitOptions& options);

}  // namespace mapgraft
