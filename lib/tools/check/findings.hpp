// What a check found. finding_formats.cpp has the three forms in which it is told.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/json_writer.hpp"
#include "map/geometry.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {

struct Finding {
  // What tells it from others of its name, file and operation, such as a type's path or a variant's
  // name. Baselines go by it, so it has no wording, no line and no cell. A roll's error has none.
  std::string cause;
  Location where;
  std::string message;
  std::optional<Coord> at{};
  bool at_is_on_map = true;  // and not in the submap file that `where` names
  std::string command{};     // the run that shows it
  std::string op{};
  std::string name{};  // a warning's stable name, or a fault's error code
  bool is_fault = false;
  bool is_error = false;  // a warning that the rules file makes an error

  // Of its file. Findings that have cells are one if they have one name, file, operation and cause.
  std::set<Coord> cells{};
  std::string help{};  // where the docs say how to mend it

  // For a problem of play in a variant: the cell of its file, which is the one to edit. `cells` are
  // then counted from the corner that the variant had before any resize, so they stay the same
  // wherever it is moved.
  std::optional<Coord> in_variant{};

  bool is_of_change = false;        // it comes from holding the map against another version of it
  bool is_of_combinations = false;  // some of it showed only when sites were combined

  size_t count() const { return std::max<size_t>(cells.size(), 1); }
  static Finding of(const Error& error);
  // On one cell of a variant's file.
  static Finding in_file(const Variant& variant, Coord at, std::string cause, std::string message);
};

// One group of warnings, and whether it was applied to a map.
struct RuleSet {
  std::string_view name;
  std::string why_left_out{};  // "" if it was applied
};

// The check of one file.
struct CheckResult {
  std::string path;
  std::vector<Finding> findings{};
  Proof of_faults{};
  std::string note{};       // what was not checked, or ""
  uint64_t placements = 0;  // pairs of a site and a variant that were reasoned over

  bool has_more = false;  // findings past their limit are left out

  // Only a map has these.
  std::vector<RuleSet> rule_sets{};
  std::vector<std::string_view> switched_off{};
  Proof of_play{};
  std::map<std::string, RollRecipe> recipes{};  // by command
  size_t waived = 0;
  std::vector<Finding> in_baseline{};  // those that are left out for being there

  size_t as_before = 0;         // and for being in the old version too
  bool is_passed_over = false;  // its note says why
  bool is_rolled = true;
  bool is_compared = false;         // with its old version
  std::vector<Finding> mentions{};  // what a change does that is no warning, for `diff`

  // The finding of the same cause that is here already, or null.
  Finding* find_like(const Finding& finding);

  // Whether another warning of this name and operation would be kept.
  bool has_room_for(const Finding& finding) const;

  // Drops a finding that is already here.
  void add(Finding finding);
  void add_fault(std::string_view name, Finding finding);
  void add_warning(std::string_view name, Finding finding);
  size_t faults() const;
  size_t errors() const;
};

enum class FindingFormat { text, json, github };

std::string_view severity_of(const Finding& finding);  // "fault", "error" or "warning"
FindingFormat read_finding_format(Fields& options);
void write_finding(JsonWriter& json, const Finding& finding, const CheckResult& result);
std::string write_results(const std::vector<CheckResult>& results, FindingFormat format);

// The lines that end a check of several files, of which the last is the total. `told` are their
// findings, each cause once.
std::vector<std::string> total_of(const std::vector<CheckResult>& results, const CheckResult& told);
std::string counts_of(const CheckResult& result);  // "1 fault, 2 warnings"
std::string text_of(const Proof& proof);

// The same into an open object.
void write_results(JsonWriter& json, const std::vector<CheckResult>& results);

}  // namespace mapgraft
