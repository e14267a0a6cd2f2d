// Files that mean nothing without a map. check_maps.cpp tells of a config that has none.
#include "roll/run/config_files.hpp"
#include "tools/check/check_context.hpp"

namespace mapgraft::lint {

constexpr Lint submap_alone{
    "submap-alone", Topic::mistakes,
    "You checked a submap file by itself, so its variants were not tried in place. `check` looks "
    "for its map in the same folder and in the two above.",
    "Check the map that the message names."};
constexpr Lint config_without_map{"config-without-map", Topic::mistakes,
                                  "A config has no `.dmm` of the same name beside it.",
                                  "Rename the config after its map, or remove it."};

namespace {

// By itself a submap file has no rolls, so it would pass whatever its variants do.
void find_lone_submap(const CheckContext& context) {
  const std::string& path = context.project.map_path;
  if (context.others != CheckedWith::nothing || !context.project.plan.operations.empty()) return;
  if (const auto map = find_map_that_uses(context.analysis.request.files, path)) {
    context.warn(
        submap_alone, nullptr,
        {"submap",
         {path, 1, 1},
         fmt::format("this file's variants were not tried in place: check {}, which uses them",
                     *map)});
  }
}

}  // namespace

extern const Detector lone_files_detector{.lints = {&submap_alone, &config_without_map},
                                          .find = find_lone_submap};

}  // namespace mapgraft::lint
