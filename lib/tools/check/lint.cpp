#include "tools/check/lint.hpp"

#include <algorithm>

namespace mapgraft {

namespace lint {
// One for each file of lints/.
extern const Detector air_detector, areas_detector, cuts_detector, fixtures_detector, ways_detector,
    supply_detector, disposals_detector, links_detector, ladders_detector, access_detector,
    lights_detector, spawns_detector, overwritten_detector, merge_markers_detector,
    hidden_edits_detector, counts_detector, erased_sites_detector, run_warnings_detector,
    mistakes_detector, game_rooms_detector, lone_files_detector, boxes_detector,
    bare_names_detector, guidelines_detector, stale_types_detector, unknown_names_detector,
    stale_settings_detector;
}  // namespace lint

std::span<const Detector* const> all_detectors() {
  using namespace lint;
  // `cuts` asks `areas` where an APC has gone, so it must come after that.
  static constexpr std::array all = {
      &air_detector,           &areas_detector,         &cuts_detector,
      &fixtures_detector,      &ways_detector,          &supply_detector,
      &disposals_detector,     &links_detector,         &ladders_detector,
      &access_detector,        &lights_detector,        &spawns_detector,
      &overwritten_detector,   &counts_detector,        &erased_sites_detector,
      &run_warnings_detector,  &mistakes_detector,      &game_rooms_detector,
      &merge_markers_detector, &hidden_edits_detector,  &lone_files_detector,
      &boxes_detector,         &bare_names_detector,    &guidelines_detector,
      &stale_types_detector,   &unknown_names_detector, &stale_settings_detector};
  return all;
}

std::vector<const Lint*> all_lints() {
  std::vector<const Lint*> lints;
  for (const Detector* detector : all_detectors()) lints.insert(lints.end(), detector->lints);
  return lints;
}

bool is_about_wiring(std::string_view finding_name) {
  return std::ranges::any_of(
      all_lints(), [&](const Lint* it) { return it->name == finding_name && it->is_about_wiring; });
}

}  // namespace mapgraft
