// A warning as one unit. Each file of lints/ has its warnings, their lines in the manual, and the
// detector that finds them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "game/warning_policy.hpp"

namespace mapgraft {

class CheckContext;
struct Comparison;

// The table of docs/check.md that has it. Those of `code` need a codebase.
enum class Topic { play, mistakes, code, guidelines };

struct Lint {
  std::string_view name;  // users' files hold it, so it never changes once it is released
  Topic topic;
  std::string_view means;  // these two are Markdown
  std::string_view fix;
  WarningPolicy::Level level = WarningPolicy::Level::warning;
  // For play: how far from a problem the change that causes it can lie.
  enum class Reach { cell, site, map } reach = Reach::site;
  // For play: what becomes of it when a map is held against its old self. A map that has none may
  // be a wreck by design, so few warnings apply to it.
  enum class InChange { mentioned, warned, warned_of_new_maps } in_change = InChange::warned;
  bool is_about_wiring = false;  // so a picture of it shows what lies under the floor
};

// Its warnings, with the functions that it has of these three.
struct Detector {
  std::initializer_list<const Lint*> lints;
  // Those of other files that its `compare` gives too, or works something out for.
  std::initializer_list<const Lint*> helps_with{};
  // It holds each trial roll against the drawn map, and a changed map against its old self.
  void (*compare)(Comparison&) = nullptr;
  // It looks at the project once, and cannot change what another detector sees.
  void (*find)(const CheckContext&) = nullptr;
  // It looks at what all the others have found.
  void (*review)(CheckContext&) = nullptr;
};

// Both are in the order in which findings are told.
std::span<const Detector* const> all_detectors();
std::vector<const Lint*> all_lints();

bool is_about_wiring(std::string_view finding_name);

// These are given in other files than their own too.
namespace lint {
extern const Lint config_without_map, matches_nothing, power_cut, required_missing, run_warning,
    unwired;
}

}  // namespace mapgraft
