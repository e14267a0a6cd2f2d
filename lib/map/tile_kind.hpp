// Classifies tiles as floor, wall, door and so on, for checks and pictures.
#pragma once

#include <string_view>
#include <unordered_map>

#include "base/hash.hpp"
#include "game/type_rules.hpp"

namespace mapgraft {

struct TileKind {
  enum class Ground { floor, wall, window, door, space, hazard, nothing };

  Ground ground = Ground::nothing;
  bool cable = false;
  bool pipe = false;
  bool objects = false;  // any but those above, markers and decals
  std::string_view area;

  bool is_passable() const { return ground == Ground::floor || ground == Ground::door; }
};

// Decals and helpers lie on most of a station's floor, and would drown out what stands on it.
bool is_paint(std::string_view path);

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
