// What DM's operators and built-in functions make of constants.
#pragma once

#include <string_view>
#include <vector>

#include "tools/code/dm/constants.hpp"

namespace mapgraft::dm {

Constant number_constant(float number);
Constant parse_number(std::string_view text);

// How tightly a binary operator binds, from 1; or 0 if this is none.
int precedence_of(std::string_view mark);

Constant apply_unary(char mark, const Constant& operand);
Constant apply_binary(std::string_view mark, const Constant& left, const Constant& right);

struct Argument {
  std::optional<Constant> key;  // what stands before an =
  Constant value;
};
Constant apply_function(std::string_view name, const std::vector<Argument>& arguments);

}  // namespace mapgraft::dm
