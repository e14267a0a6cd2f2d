// The last stage: folds an expression as BYOND's compiler does, in 32-bit floats and 24-bit masks.
// What does not fold is unknown, and is not an error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/code/dm/type_tree.hpp"

namespace mapgraft::dm {

struct Constant {
  enum class Kind { unknown, null, number, text, resource, path, object };

  Kind kind = Kind::unknown;
  float number = 0;

  // For text, what would stand between plain quotes. For a resource, its file's name. For a path,
  // or an object such as a list, the whole of it.
  std::string text{};

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_known() const { return kind != Kind::unknown; }
  bool is_true() const;

  // In DM notation, on one line. What is unknown is "?".
  std::string notation() const;
};

// For an expression that names no var.
Constant fold(std::string_view expression);

// The value that a type gives a var, or inherits; or nothing if it has no such var.
std::optional<Constant> value_of(const TypeTree& tree, TypeId type, std::string_view var);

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
