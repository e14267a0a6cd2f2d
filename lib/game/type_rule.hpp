// What a rule can say of a type, and all that is known of one once the rules are applied.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "game/types_file.hpp"

namespace mapgraft {

// What carries an atom's direction. The last is for built-in rules only.
enum class Turning { dir, path, cable, never, corner, bend, full_window };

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

// A set of icon states that are one picture, facing different ways.
struct StateRule {
  static constexpr std::array<int, 8> dirs = {1, 4, 2, 8, 5, 6, 10, 9};

  std::string_view pattern{};               // such as "swall*", where * is a mask of sides
  std::array<std::string_view, 8> table{};  // or else a state for each of `dirs`, or ""
};

struct TypeFacts {
  Role role = Role::other;
  Turning turning = Turning::dir;
  bool has_turning_rule = false;
  std::optional<bool> is_handed{};  // a flip is right only if it swaps the type
  int dir = 2;
  std::span<const StateRule> states{};
  std::span<const std::string_view> dir_vars{};    // each holds a direction, or a mask of them
  std::span<const std::string_view> side_vars{};   // such as "tag_*", where * is a compass word
  std::span<const std::string_view> still_vars{};  // these only seem to hold a direction on the map
  std::string_view unturnable_var{};  // it holds a direction, but not every direction works
  std::string_view hand_var{};        // it is 1 for the mirror image of the type, and else 0
  bool twin_faces_back = false;       // its mirror image has the opposite dir
  bool is_exact = false;              // a user has vouched for however it turns

  // What it covers: `size` cells when it faces its default direction, or else its bounds.
  std::optional<Pair> size{};
  Pair anchor{1, 1};  // the one of those cells that it stands on
  Bounds bounds{};

  // The rest are known only from a types file.
  bool is_from_code = false;
  Pair offset{};
  Pair sprite{cell_pixels, cell_pixels};
  bool is_wide_and_fixed = false;
  bool is_named_and_fixed = false;
  std::optional<bool> has_siblings{};
  const Defaults* defaults = nullptr;
  std::span<const std::string> code_dir_vars{};  // see TypeEntry
  std::span<const std::string> code_still_vars{};
  std::span<const std::string> code_vague_vars{};
  std::span<const std::string> base_turfs{};

  std::optional<std::string_view> default_of(std::string_view var) const {
    if (defaults == nullptr) return std::nullopt;
    const auto found = defaults->find(var);
    return found == defaults->end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }
};

// One rule, for a type and its subtypes. Where two rules set the same field, the longer path wins.
struct TypeRule {
  std::optional<Role> role{};
  std::optional<Turning> turning{};
  std::optional<int> dir{};
  std::optional<Pair> size{};
  std::optional<Pair> anchor{};
  std::optional<bool> is_handed{};
  std::optional<std::span<const StateRule>> states{};
  std::optional<std::span<const std::string_view>> dir_vars{};
  std::optional<std::span<const std::string_view>> side_vars{};
  std::optional<std::span<const std::string_view>> still_vars{};
  std::optional<std::string_view> unturnable_var{};
  std::optional<std::string_view> hand_var{};
  std::optional<bool> twin_faces_back{};
  std::optional<bool> is_exact{};
};

}  // namespace mapgraft
