// The two families of servers differ in what an insert marker's `dir` means.
#pragma once

#include <string_view>

#include "base/fields.hpp"

namespace mapgraft {

// Until one is named, only the markers on which both agree can be used.
enum class Dialect { paradise, aurora, unnamed };

// For the error that a marker is not such a one.
constexpr std::string_view advice_to_name_a_dialect =
    R"(remove the dir, or put "dialect": "paradise" or "aurora" in mapgraft.jsonc)";

inline Dialect read_dialect(const Setting& setting) {
  return static_cast<Dialect>(setting.one_of({"paradise", "aurora"}));
}

inline std::string_view name_of(Dialect dialect) {
  return dialect == Dialect::aurora ? "aurora" : "paradise";
}

}  // namespace mapgraft
