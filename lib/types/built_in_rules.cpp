#include "types/built_in_rules.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

struct BuiltInRule {
  std::string_view path;
  TypeRule rule;
};

constexpr TypeRule by_path{.turning = Turning::path};
constexpr TypeRule unturned{.turning = Turning::never};
constexpr TypeRule two_wide{.dir = 4, .size = std::array{2, 1}};
constexpr TypeRule has_hands{.is_handed = true};

constexpr BuiltInRule built_in_rules[] = {
    {"/area/aisat/maintenance", {Role::maintenance}},
    {"/area/horizon/maintenance", {Role::maintenance}},
    {"/area/maintenance", {Role::maintenance}},
    {"/area/station/maintenance", {Role::maintenance}},
    {"/obj/disposalpipe", {Role::pipe, Turning::path}},
    {"/obj/effect/decal/warning_stripes", by_path},
    {"/obj/effect/map_effect/marker", {Role::marker, Turning::never}},
    {"/obj/effect/map_effect/marker_helper", {Role::marker}},
    {"/obj/effect/map_effect/window_spawner", {Role::window}},
    {"/obj/effect/mapgraft", {Role::marker, Turning::never}},
    {"/obj/effect/spawner/structure/window", {Role::window}},
    {"/obj/effect/spawner/window", {Role::window}},
    {"/obj/item/device/radio/intercom", by_path},
    {"/obj/machinery/air_sensor", {Role::atmospherics}},
    {"/obj/machinery/airalarm", {Role::atmospherics}},
    {"/obj/machinery/alarm", {Role::atmospherics}},
    {"/obj/machinery/atmospherics", {Role::atmospherics, Turning::path}},
    {"/obj/machinery/atmospherics/components/trinary", has_hands},
    {"/obj/machinery/atmospherics/pipe", {Role::pipe}},
    {"/obj/machinery/atmospherics/trinary", has_hands},
    {"/obj/machinery/camera", {Role::ai_camera}},
    {"/obj/machinery/camera/network", {.turning = Turning::dir}},
    {"/obj/machinery/conveyor", by_path},
    {"/obj/machinery/door", {Role::door}},
    {"/obj/machinery/door/airlock/maintenance", {Role::maintenance_door}},
    {"/obj/machinery/door/airlock/maintenance_hatch", {Role::maintenance_door}},
    {"/obj/machinery/door/firedoor", {Role::other}},
    {"/obj/machinery/door/poddoor/multi_tile/two_tile_hor", two_wide},
    {"/obj/machinery/door/window", {Role::other, Turning::path}},
    {"/obj/machinery/firealarm", by_path},
    {"/obj/machinery/gravity_generator", unturned},
    {"/obj/machinery/launcher_loader", by_path},
    {"/obj/machinery/light_switch", by_path},
    {"/obj/machinery/meter", {Role::atmospherics}},
    {"/obj/machinery/portable_atmospherics", {Role::atmospherics}},
    {"/obj/machinery/power", {Role::power}},
    {"/obj/machinery/power/apc", by_path},
    {"/obj/structure/cable", {Role::cable, Turning::cable}},
    {"/obj/structure/closet/walllocker/emerglocker", by_path},
    {"/obj/structure/disposalpipe", {Role::pipe}},
    {"/obj/structure/disposalpipe/junction", has_hands},
    {"/obj/structure/disposalpipe/segment/corner", {.turning = Turning::corner}},
    {"/obj/structure/disposalpipe/sorting", has_hands},
    {"/obj/structure/disposalpipe/sortjunction", has_hands},
    {"/obj/structure/falsewall", {Role::door}},
    {"/obj/structure/grille", {Role::window}},
    {"/obj/structure/mineral_door", {Role::door}},
    {"/obj/structure/stairs", by_path},
    {"/obj/structure/window/full", {Role::window}},
    {"/obj/structure/window/fulltile", {Role::window}},
    {"/obj/structure/window/reinforced/fulltile", {Role::window}},
    {"/obj/window", by_path},
    {"/turf/closed", {Role::wall}},
    {"/turf/open/chasm", {Role::hazard}},
    {"/turf/open/lava", {Role::hazard}},
    {"/turf/open/openspace", {Role::space}},
    {"/turf/open/space", {Role::space}},
    {"/turf/simulated/floor/caution", by_path},
    {"/turf/simulated/floor/chasm", {Role::hazard}},
    {"/turf/simulated/floor/lava", {Role::hazard}},
    {"/turf/simulated/mineral", {Role::wall}},
    {"/turf/simulated/open", {Role::space}},
    {"/turf/simulated/shuttle/wall", {Role::wall}},
    {"/turf/simulated/wall", {Role::wall}},
    {"/turf/space", {Role::space}},
    {"/turf/template_noop", unturned},
    {"/turf/unsimulated/floor/caution", by_path},
    {"/turf/unsimulated/mineral", {Role::wall}},
    {"/turf/unsimulated/wall", {Role::wall}},
    {"/turf/wall", {Role::wall}},
};

constexpr bool by_name(const BuiltInRule& a, const BuiltInRule& b) { return a.path < b.path; }
static_assert(std::is_sorted(std::begin(built_in_rules), std::end(built_in_rules), by_name));

// Most paths have no rule. This small hash table of flags rules them out without a search.
constexpr size_t sieve_size = 1024;
constexpr size_t sieve_index(std::string_view path) {
  return (path.size() * 32 + static_cast<unsigned char>(path.back())) % sieve_size;
}
constexpr std::array<bool, sieve_size> sieve = [] {
  std::array<bool, sieve_size> holes{};
  for (const BuiltInRule& rule : built_in_rules) holes.at(sieve_index(rule.path)) = true;
  return holes;
}();

constexpr std::array<std::string_view, 2> built_in_mirrors[] = {
    {"/obj/machinery/atmospherics/components/trinary/filter",
     "/obj/machinery/atmospherics/components/trinary/filter/flipped"},
    {"/obj/machinery/atmospherics/components/trinary/mixer",
     "/obj/machinery/atmospherics/components/trinary/mixer/flipped"},
    {"/obj/machinery/atmospherics/trinary/filter",
     "/obj/machinery/atmospherics/trinary/filter/flipped"},
    {"/obj/machinery/atmospherics/trinary/mixer",
     "/obj/machinery/atmospherics/trinary/mixer/flipped"},
};

}  // namespace

const TypeRule* built_in_rule(std::string_view path) {
  if (path.empty() || !sieve.at(sieve_index(path))) return nullptr;
  const auto* found = std::lower_bound(std::begin(built_in_rules), std::end(built_in_rules),
                                       BuiltInRule{path, {}}, by_name);
  return found != std::end(built_in_rules) && found->path == path ? &found->rule : nullptr;
}

std::string_view built_in_mirror(std::string_view path) {
  for (const auto& [left, right] : built_in_mirrors) {
    if (path == left) return right;
    if (path == right) return left;
  }
  return {};
}

}  // namespace mapgraft
