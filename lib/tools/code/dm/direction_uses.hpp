// Spots the names that a proc uses as directions, while the lexer skips its body. The text of a
// proc is not understood beyond this, so a name may also be that of a local var.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mapgraft::dm {

// Whether a value's text is made of compass constants alone, such as `NORTH | EAST`.
bool is_compass_expression(std::string_view text);

struct DirectionUses {
  // For the first word of a line: `name = NORTH`, and `if(name & NORTH)`.
  void read_line(const char* at);

  // For an opening bracket: `get_step(src, name)`, `turn(name, 90)` and the like. `start` is that
  // of the file.
  void read_call(const char* start, const char* bracket);

  std::vector<std::string> names;
};

}  // namespace mapgraft::dm
