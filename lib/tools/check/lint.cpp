#include "tools/check/lint.hpp"

#include <algorithm>

namespace mapgraft {
namespace detectors {

// One for each file of lints/.
extern const Detector air, areas, cuts, fixtures, ways, counts, erased_sites, run_warnings,
    mistakes, lone_files, boxes, bare_names, guidelines, stale_types, unknown_names, stale_settings;

// `cuts` asks `areas` where an APC has gone, so it must come after that.
constexpr std::array all = {&air,        &areas,       &cuts,          &fixtures,
                            &ways,       &counts,      &erased_sites,  &run_warnings,
                            &mistakes,   &lone_files,  &boxes,         &bare_names,
                            &guidelines, &stale_types, &unknown_names, &stale_settings};

}  // namespace detectors

std::span<const Detector* const> all_detectors() { return detectors::all; }

std::vector<const Lint*> all_lints() {
  std::vector<const Lint*> lints;
  for (const Detector* detector : all_detectors())
    std::ranges::remove_copy(detector->lints, std::back_inserter(lints), nullptr);
  return lints;
}

const Lint* find_lint(std::string_view name) {
  for (const Lint* lint : all_lints()) {
    if (lint->name == name) return lint;
  }
  return nullptr;
}

}  // namespace mapgraft
