// The two families of servers differ in what an insert marker's `dir` means.
#pragma once

#include <string_view>

#include "base/fields.hpp"

namespace mapgraft {

enum class Dialect { paradise, aurora };

inline Dialect read_dialect(const Setting& setting) {
  return static_cast<Dialect>(setting.one_of({"paradise", "aurora"}));
}

inline std::string_view name_of(Dialect dialect) {
  return dialect == Dialect::aurora ? "aurora" : "paradise";
}

}  // namespace mapgraft
