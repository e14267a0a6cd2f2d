// What a check found, and the three forms in which it is told.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/json_writer.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

struct Finding {
  Location where;
  std::string message;
  std::optional<Coord> at{};
  bool at_is_on_map = true;  // and not in the submap file that `where` names
  std::string command{};     // the run that shows it
  std::string op{};
  std::string name{};  // a warning's stable name, or a fault's error code
  bool is_fault = false;

  static Finding of(const Error& error);
};

// The check of one file.
struct CheckResult {
  std::string path;
  std::vector<Finding> findings{};
  std::string why_sampled{};  // "" if the result is proved
  std::string note{};         // what was not checked, or ""
  uint64_t placements = 0;    // pairs of a site and a variant that were reasoned over
  uint64_t rolls = 0;         // that were run
  bool has_more = false;      // findings past their limit are left out

  // Drops a finding that is already here.
  void add(Finding finding);
  void add_fault(std::string_view name, Finding finding);
  void add_warning(std::string_view name, Finding finding);
  size_t faults() const;
};

enum class FindingFormat { text, json, github };

FindingFormat read_finding_format(Fields& options);
void write_finding(JsonWriter& json, const Finding& finding, const CheckResult& result);
std::string write_results(const std::vector<CheckResult>& results, FindingFormat format);

}  // namespace mapgraft
