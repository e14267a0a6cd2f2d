#include "game/built_in_rules.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {
namespace {

struct BuiltInRule {
  std::string_view path;
  TypeRule rule;
};

constexpr TypeRule by_path{.turning = Turning::path};
constexpr TypeRule unturned{.turning = Turning::never};
constexpr TypeRule has_hands{.is_handed = true};
constexpr TypeRule has_no_hands{.is_handed = false};
constexpr TypeRule upright_or_round{.turning = Turning::dir};     // so a wide sprite is no obstacle
constexpr TypeRule may_be_full{.turning = Turning::full_window};  // see `is_full_window`

// Doors of several cells.
constexpr TypeRule lying(int cells) { return {.dir = 4, .size = Pair{cells, 1}}; }
constexpr TypeRule standing(int cells) { return {.dir = 1, .size = Pair{1, cells}}; }

constexpr StateRule corners(std::string_view north_east, std::string_view south_east,
                            std::string_view south_west, std::string_view north_west) {
  return {.table = {"", "", "", "", north_east, south_east, south_west, north_west}};
}

constexpr StateRule hull_states[] = {{"swall*"},
                                     {"swall_s*"},
                                     {"swall_f*"},
                                     {"vwall*"},
                                     {"vwall_f*"},
                                     corners("swallc3", "swallc2", "swallc1", "swallc4"),
                                     corners("vwallc3", "vwallc2", "vwallc1", "vwallc4"),
                                     corners("gwall_f4", "gwall_f2", "gwall_f1", "gwall_f3")};
constexpr StateRule decal_states[] = {
    {.table = {"rock_side_n", "rock_side_e", "rock_side_s", "rock_side_w"}}};

constexpr StateRule tube_states[] = {{.table = {"N-S", "E-W", "N-S", "E-W"}},
                                     {.table = {"N-S-Pass", "E-W-Pass", "N-S-Pass", "E-W-Pass"}}};

// A shuttle's port is given from its bow, and its way of travel is on another level.
constexpr std::string_view port_still_vars[] = {"port_direction", "preferred_direction"};
// The first is given from the pipe's own dir. The second says whether a vent blows or sucks.
constexpr std::string_view pipe_still_vars[] = {"connect_dir_type", "pump_direction"};

// These are given from the object's own dir, or are angles that its code works out anew.
constexpr std::string_view bed_still_vars[] = {"left_headrest_dirs"};
constexpr std::string_view disposal_still_vars[] = {"initialize_dirs"};
constexpr std::string_view solar_still_vars[] = {"adir", "ndir"};

constexpr std::string_view duct_vars[] = {"connects"};
constexpr std::string_view bar_vars[] = {"boot_dir"};
constexpr std::string_view conveyor_vars[] = {"basedir"};
constexpr std::string_view door_vars[] = {"checkdir", "cyclelinkeddir", "lock_dir", "space_dir",
                                          "unres_sides"};
constexpr std::string_view omni_vars[] = {"tag_*", "tag_*_con"};
constexpr std::string_view ore_vars[] = {"drop_direction", "input_dir", "machinedir", "output_dir"};
constexpr std::string_view pipe_vars[] = {"initialize_directions"};
constexpr std::string_view router_vars[] = {"default_direction"};
constexpr std::string_view thrower_vars[] = {"direction", "facedir"};

constexpr BuiltInRule built_in_rules[] = {
    {"/area/aisat/maintenance", {Role::maintenance}},
    {"/area/horizon/maintenance", {Role::maintenance}},
    {"/area/maintenance", {Role::maintenance}},
    {"/area/station/maintenance", {Role::maintenance}},
    {"/obj/cable", {Role::cable, Turning::cable}},
    {"/obj/disposalpipe", {Role::pipe, Turning::path}},
    {"/obj/disposalpipe/junction", has_hands},
    {"/obj/disposalpipe/switch_junction", has_hands},
    {"/obj/docking_port", {.is_handed = true, .still_vars = port_still_vars}},
    {"/obj/effect/decal", {.states = decal_states}},
    {"/obj/effect/decal/warning_stripes", by_path},
    {"/obj/effect/map_effect/marker", {Role::marker, Turning::never}},
    {"/obj/effect/map_effect/marker_helper", {Role::marker}},
    {"/obj/effect/map_effect/window_spawner", {Role::window}},
    {"/obj/effect/mapgraft", {Role::marker, Turning::never}},
    {"/obj/effect/rune", upright_or_round},
    {"/obj/effect/spawner/structure/window", {Role::window}},
    {"/obj/effect/spawner/window", {Role::window}},
    {"/obj/effect/step_trigger/thrower", {.dir_vars = thrower_vars}},
    {"/obj/grille", {Role::window}},
    {"/obj/item/device/radio/intercom", by_path},
    {"/obj/machinery/air_sensor", {Role::atmospherics}},
    {"/obj/machinery/airalarm", {Role::atmospherics}},
    {"/obj/machinery/alarm", {Role::atmospherics}},
    {"/obj/machinery/atmospherics",
     {.role = Role::atmospherics,
      .turning = Turning::path,
      .dir_vars = pipe_vars,
      .still_vars = pipe_still_vars}},
    // Paradise's has sprites only for the east and the west side of its generator.
    {"/obj/machinery/atmospherics/binary/circulator",
     {.is_handed = true, .unturnable_var = "side"}},
    {"/obj/machinery/atmospherics/components/binary/circulator", has_hands},
    // /tg/'s `flipped` swaps the inlet and the outlet, and leaves the side port on the right.
    {"/obj/machinery/atmospherics/components/trinary",
     {.is_handed = true, .hand_var = "flipped", .twin_faces_back = true}},
    {"/obj/machinery/atmospherics/filter", has_hands},
    {"/obj/machinery/atmospherics/mixer", has_hands},
    {"/obj/machinery/atmospherics/omni", {.side_vars = omni_vars}},
    {"/obj/machinery/atmospherics/pipe", {Role::pipe}},
    // Paradise's `flipped` moves the side port to the left.
    {"/obj/machinery/atmospherics/trinary", {.is_handed = true, .hand_var = "flipped"}},
    {"/obj/machinery/atmospherics/tvalve", has_hands},
    {"/obj/machinery/camera", {Role::ai_camera}},
    {"/obj/machinery/camera/network", {.turning = Turning::dir}},
    {"/obj/machinery/cargo_router", {.dir_vars = router_vars}},
    {"/obj/machinery/conveyor",
     {.turning = Turning::bend, .dir_vars = conveyor_vars, .hand_var = "flipped"}},
    {"/obj/machinery/door", {.role = Role::door, .dir_vars = door_vars}},
    {"/obj/machinery/door/airlock/maintenance", {Role::maintenance_door}},
    {"/obj/machinery/door/airlock/maintenance_hatch", {Role::maintenance_door}},
    {"/obj/machinery/door/firedoor", {Role::other}},
    {"/obj/machinery/door/poddoor/multi_tile/four_tile_hor", lying(4)},
    {"/obj/machinery/door/poddoor/multi_tile/four_tile_ver", standing(4)},
    {"/obj/machinery/door/poddoor/multi_tile/three_tile_hor", lying(3)},
    {"/obj/machinery/door/poddoor/multi_tile/three_tile_ver", standing(3)},
    {"/obj/machinery/door/poddoor/multi_tile/two_tile_hor", lying(2)},
    {"/obj/machinery/door/poddoor/multi_tile/two_tile_ver", standing(2)},
    {"/obj/machinery/door/window", {Role::other, Turning::path}},
    {"/obj/machinery/duct", {.dir_vars = duct_vars}},
    {"/obj/machinery/firealarm", by_path},
    {"/obj/machinery/gravity_generator", unturned},
    {"/obj/machinery/gravity_generator/main", {.size = Pair{3, 3}, .anchor = Pair{2, 1}}},
    {"/obj/machinery/launcher_loader", by_path},
    {"/obj/machinery/light_switch", by_path},
    {"/obj/machinery/mecha_part_fabricator", {.dir_vars = ore_vars}},
    {"/obj/machinery/meter", {Role::atmospherics}},
    {"/obj/machinery/mineral", {.dir_vars = ore_vars}},
    {"/obj/machinery/plumbing/filter", has_hands},
    {"/obj/machinery/portable_atmospherics", {Role::atmospherics}},
    {"/obj/machinery/power", {Role::power}},
    {"/obj/machinery/power/apc", by_path},
    {"/obj/machinery/power/shuttle_engine/huge", {.size = Pair{3, 3}}},
    {"/obj/machinery/power/shuttle_engine/large", {.size = Pair{2, 2}}},
    {"/obj/machinery/power/solar", {.still_vars = solar_still_vars}},
    {"/obj/modular_map_connector", {Role::marker}},
    {"/obj/modular_map_root", {Role::marker}},
    {"/obj/structure/bed", {.still_vars = bed_still_vars}},
    {"/obj/structure/cable", {Role::cable, Turning::cable}},
    {"/obj/structure/closet/walllocker/emerglocker", by_path},
    {"/obj/structure/disposalpipe", {.role = Role::pipe, .still_vars = disposal_still_vars}},
    {"/obj/structure/disposalpipe/diversion_junction", has_hands},
    {"/obj/structure/disposalpipe/junction", has_hands},
    {"/obj/structure/disposalpipe/junction/y", has_no_hands},
    {"/obj/structure/disposalpipe/junction/yjunction", has_no_hands},
    {"/obj/structure/disposalpipe/rotator", has_hands},
    {"/obj/structure/disposalpipe/segment/corner", {.turning = Turning::corner}},
    {"/obj/structure/disposalpipe/sorting", has_hands},
    {"/obj/structure/disposalpipe/sortjunction", has_hands},
    {"/obj/structure/disposalpipe/wrapsortjunction", has_hands},
    {"/obj/structure/falsewall", {Role::door}},
    {"/obj/structure/flora", upright_or_round},
    {"/obj/structure/grille", {Role::window}},
    {"/obj/structure/mineral_door", {Role::door}},
    {"/obj/structure/shuttle/engine/large", {.size = Pair{2, 2}}},
    {"/obj/structure/stairs", by_path},
    {"/obj/structure/table/wood/shuttle_bar", {.dir_vars = bar_vars}},
    {"/obj/structure/transit_tube", {.states = tube_states}},
    {"/obj/structure/transit_tube/curved", has_hands},
    {"/obj/structure/transit_tube/diagonal", has_hands},
    {"/obj/structure/transit_tube/junction", has_hands},
    // A flipped station has the same tubes as a plain one, and is boarded from the other side.
    {"/obj/structure/transit_tube/station", {.is_handed = true, .twin_faces_back = true}},
    {"/obj/structure/window", may_be_full},
    {"/obj/structure/window/full", {Role::window}},
    {"/obj/structure/window/fulltile", {Role::window}},
    {"/obj/structure/window/reinforced/fulltile", {Role::window}},
    {"/obj/window", may_be_full},
    {"/obj/wingrille_spawn", {Role::window}},
    {"/turf/closed", {Role::wall}},
    {"/turf/open/chasm", {Role::hazard}},
    {"/turf/open/lava", {Role::hazard}},
    {"/turf/open/openspace", {Role::space}},
    {"/turf/open/space", {Role::space}},
    {"/turf/simulated", {.states = hull_states}},
    {"/turf/simulated/floor/caution", by_path},
    {"/turf/simulated/floor/chasm", {Role::hazard}},
    {"/turf/simulated/floor/lava", {Role::hazard}},
    {"/turf/simulated/mineral", {Role::wall}},
    {"/turf/simulated/open", {Role::space}},
    {"/turf/simulated/shuttle/wall", {Role::wall}},
    {"/turf/simulated/wall", {Role::wall}},
    {"/turf/space", {Role::space}},
    {"/turf/template_noop", unturned},
    {"/turf/unsimulated", {.states = hull_states}},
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
    {"/obj/machinery/conveyor/northeast", "/obj/machinery/conveyor/northeast/ccw"},
    {"/obj/machinery/conveyor/northwest", "/obj/machinery/conveyor/northwest/ccw"},
    {"/obj/machinery/conveyor/southeast", "/obj/machinery/conveyor/southeast/ccw"},
    {"/obj/machinery/conveyor/southwest", "/obj/machinery/conveyor/southwest/ccw"},
};

}  // namespace

const TypeRule* built_in_rule(std::string_view path) {
  if (path.empty() || !sieve.at(sieve_index(path))) return nullptr;
  const auto* found = std::lower_bound(std::begin(built_in_rules), std::end(built_in_rules),
                                       BuiltInRule{path, {}}, by_name);
  return found != std::end(built_in_rules) && found->path == path ? &found->rule : nullptr;
}

// Built-in pairs are exact, since nothing says that a subtype has a twin.
std::string built_in_mirror(std::string_view path) {
  for (const auto& [left, right] : built_in_mirrors) {
    if (path == left || path == right) return std::string(path == left ? right : left);
  }
  return {};
}

std::string built_in_quarter_turn(std::string_view path) {
  const bool is_lying = path.ends_with("_tile_hor");
  if ((!is_lying && !path.ends_with("_tile_ver")) || built_in_rule(path) == nullptr) return {};
  return fmt::format("{}{}", path.substr(0, path.size() - 3), is_lying ? "ver" : "hor");
}

bool is_named_as_full_window(std::string_view path) {
  constexpr std::array<std::string_view, 4> names = {"full", "fulltile", "plastitanium", "shuttle"};
  const auto is_such_a_name = [&](std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  return std::ranges::any_of(split(path, '/'), is_such_a_name);
}

bool is_full_window(std::string_view path, const TypeFacts& facts) {
  const bool is_diagonal = (facts.dir & 3) != 0 && (facts.dir & 12) != 0;
  const std::optional<std::string_view> var = facts.default_of(full_window_var);
  return is_diagonal || (var ? var != "0" && var != "null" : is_named_as_full_window(path));
}

}  // namespace mapgraft
