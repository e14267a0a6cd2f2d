// What the detectors work with while one map is checked.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>

#include "map/atom.hpp"
#include "map/map.hpp"
#include "map/tile_kind.hpp"
#include "tools/check/commands.hpp"
#include "tools/check/findings.hpp"
#include "tools/check/lint.hpp"

namespace mapgraft {

// What else is checked with the same options.
enum class CheckedWith { nothing, other_maps, all_maps };

// A detector is given it as a constant. It can then add findings, and cannot read them.
class CheckContext {
 public:
  CheckContext(OpenProject& its_open, CheckedWith its_others);

  // Adds a warning, unless the rules file has switched it off or waived it. `op` may be null.
  // `find_command` is called only if the warning is kept, and is new.
  void warn(const Lint& lint, const Operation* op, Finding finding,
            const std::function<std::string()>& find_command = {}) const;
  // Whether the rules file lets it through. This fills in its name, level and help.
  bool admits(const Lint& lint, const Operation* op, Finding& finding) const;
  // Adds it as a fault, which nothing can switch off.
  void fail(const Lint& lint, Finding finding) const;
  // Says in the summary that a group of warnings was applied, or with a reason, that it was not.
  void note_rules(std::string_view name, std::string_view why_left_out = "") const;
  void note_what_the_game_lacks() const;
  void note(std::string what_was_not_checked) const {
    result_.note = std::move(what_was_not_checked);
  }

  bool is_on(const Lint& lint) const;
  bool is_marker(std::string_view path) const;

  CheckResult& result() { return result_; }
  bool has_used(const Waiver& waiver) { return used_waivers_.contains(&waiver); }

  OpenProject& open;
  const Codebase* codebase;  // or null
  Analysis& analysis;
  const Project& project;
  const WarningPolicy& policy;
  const CheckedWith others;
  const std::string name_in_rules;  // the map's path, as the rules' patterns see it
  const bool is_station;
  const TypeRules& types;         // they follow the codebase's parents, if there is one
  const bool follows_guidelines;  // Paradise's, for submaps

  mutable TileClassifier classifier;
  mutable CommandFinder commands;

  // What the trial rolls have shown. They are made before any detector's `find`.
  Warnings run_warnings;
  std::set<Coord> erased_sites;
  bool has_tried_each_variant = true;
  std::map<const Operation*, bool> has_met_targets;  // for each that ran in some trial

 private:
  mutable CheckResult result_;
  mutable std::set<const Waiver*> used_waivers_;
  mutable std::set<std::string> waived_;
};

// The two stages that make rolls, in faults.cpp and playability.cpp.
void find_faults(CheckContext& context);
void find_play_problems(CheckContext& context);

// Fills in a warning's name, level and help. False if the rules switch it off.
bool apply_level(const Lint& lint, const WarningPolicy& policy, Finding& finding);

// Where an atom stands in its file.

// The atom must be a view into the tile of this cell. In a TGM file each atom has its own line, and
// in a classic one its tile's.
inline Location place_of(const Atom& atom, const std::string& path, const Map& map, Coord at) {
  const std::string_view tile = map.tile_at(at);
  const bool is_in_file = points_into(tile, map.file.view());
  const auto lines_before = is_in_file ? 1 + std::count(tile.data(), atom.text.data(), '\n') : 0;
  return {path, map.line_at(at) + static_cast<int>(lines_before), 1};
}

}  // namespace mapgraft
