// The third stage: turns the preprocessor's tokens into types and vars, and passes over procs.
#pragma once

#include "tools/code/dm/preprocessor.hpp"
#include "tools/code/dm/type_tree.hpp"

namespace mapgraft::dm {

// A line that cannot be read is reported as a gap, and reading goes on after it.
void read_declarations(Preprocessor& tokens, TypeTree& tree);

}  // namespace mapgraft::dm
