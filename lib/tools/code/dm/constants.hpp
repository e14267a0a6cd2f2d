// The last stage: folds an expression as BYOND's compiler does, in 32-bit floats and 24-bit masks.
// What does not fold is unknown, and is not an error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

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
Constant fold(const std::string& expression);

// The value that a type gives a var, or inherits; or nothing if it has no such var.
std::optional<Constant> value_of(const TypeTree& tree, TypeId type, std::string_view var);

}  // namespace mapgraft::dm
