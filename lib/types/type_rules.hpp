// What is known of a type: the built-in rules, with the user's rules on top.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/fields.hpp"

namespace mapgraft {

// What carries an atom's direction.
enum class Turning { dir, path, cable, never, corner };

// What an atom is to `check` and `preview`.
enum class Role {
  other,
  wall,
  window,
  space,
  door,
  maintenance_door,
  cable,
  pipe,
  atmospherics,
  power,
  ai_camera,
  marker,
  maintenance,
  hazard
};

// All that is known of one type.
struct TypeFacts {
  Role role = Role::other;
  Turning turning = Turning::dir;
  bool has_turning_rule = false;
  std::optional<bool> is_handed{};  // a flip is right only if it swaps the type
  bool has_size_rule = false;
  int dir = 2;
  int width = 1;  // in cells, when it faces its default direction
  int height = 1;
};

// One rule, for a type and its subtypes. Where two rules set the same field, the longer path wins.
struct TypeRule {
  std::optional<Role> role{};
  std::optional<Turning> turning{};
  std::optional<int> dir{};
  std::optional<std::array<int, 2>> size{};
  std::optional<bool> is_handed{};

  void apply_to(TypeFacts& facts) const;
};

class TypeRules {
 public:
  TypeRules() = default;

  // Reads the keys `types` and `mirror_pairs` of a rules file.
  TypeRules(Fields& fields, Warnings& warnings);

  TypeFacts facts(std::string_view path) const;

  // The type that replaces `path` when a map is mirrored. For most types that is `path` itself.
  std::string mirrored(std::string_view path) const;

 private:
  std::map<std::string, TypeRule, std::less<>> types_;
  std::map<std::string, std::string, std::less<>> mirrors_;
};

}  // namespace mapgraft
