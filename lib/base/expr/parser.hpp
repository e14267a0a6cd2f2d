#pragma once

#include <string_view>
#include <vector>

#include "base/expr/expression.hpp"

namespace mapgraft {

// The expression's nodes, each after its operands.
std::vector<Expression::Node> parse_expression(std::string_view text, const Location& where);

}  // namespace mapgraft
