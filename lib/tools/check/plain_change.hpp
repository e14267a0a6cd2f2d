// Holds a map as it is drawn against another version of it.
#pragma once

#include "tools/check/check_context.hpp"

namespace mapgraft {

struct OtherVersion {
  OpenProject* open;  // null if there is none, as for a map that is new
  bool is_later;      // so the problems are those that the change has mended
};

// Adds the problems of play that the context's map has, and the other version has not.
void find_problems_of_change(CheckContext& context, const OtherVersion& other);

}  // namespace mapgraft
