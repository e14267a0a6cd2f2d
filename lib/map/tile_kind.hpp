// Classifies tiles as floor, wall, door and so on, for checks and pictures.
#pragma once

#include <string_view>
#include <unordered_map>

#include "base/hash.hpp"
#include "game/type_rules.hpp"

namespace mapgraft {

struct TileKind {
  // A broad role from `wall` to `hazard`, or `floor`; or `other` for a noop turf.
  Role ground = Role::other;
  bool objects = false;  // any but those, cables, pipes, markers and paint
  std::string_view area;

  bool is_passable() const { return ground == Role::floor || ground == Role::door; }
};

// It keeps views of the paths and tiles that it is given, so those must outlive it.
class TileClassifier {
 public:
  explicit TileClassifier(const TypeRules& rules) : rules_(rules) {}

  Role role(std::string_view path);
  TileKind classify(std::string_view tile);

 private:
  const TypeRules& rules_;
  std::unordered_map<std::string_view, Role, TextHash> roles_;
};

}  // namespace mapgraft
