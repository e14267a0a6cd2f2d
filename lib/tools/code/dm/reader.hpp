// Reads the declarations of a codebase. The stages are the lexer, the preprocessor, the reader of
// declarations, and, when a value is asked for, the folding of constants.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/second_thread.hpp"
#include "game/defines.hpp"
#include "tools/code/dm/gaps.hpp"
#include "tools/code/dm/macros.hpp"
#include "tools/code/dm/preprocessor.hpp"
#include "tools/code/dm/type_tree.hpp"

namespace mapgraft::dm {

struct Code {
  TypeTree types;
  Gaps gaps;
  Macros macros;                              // as they stand at the end of the .dme
  std::vector<std::string> resource_folders;  // from the .dme's folder
};

// Throws if the .dme cannot be read, if an include lies outside the root, or at a limit.
Code read_code(const Files& files, const std::string& dme, const Defines& defines, Threads threads);

std::string_view built_in_declarations();

// A line that cannot be read is reported as a gap, and reading goes on after it.
void read_declarations(Preprocessor& tokens, TypeTree& tree);

}  // namespace mapgraft::dm
