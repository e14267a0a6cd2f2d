// The few types that mapgraft reads or writes by name, whatever their traits.
#pragma once

#include <string_view>
#include <utility>

namespace mapgraft {

// BYOND's own.
constexpr std::string_view any_datum = "/datum", any_atom = "/atom", any_area = "/area",
                           any_turf = "/turf", any_object = "/obj", any_mob = "/mob";

constexpr std::string_view noop_turf = "/turf/template_noop";
constexpr std::string_view noop_area = "/area/template_noop";
constexpr std::string_view noop_tile = "/turf/template_noop,\n/area/template_noop";
constexpr std::string_view one_noop_cell =  // as a whole map
    "\"a\" = (/turf/template_noop,/area/template_noop)\n(1,1,1) = {\"\na\n\"}\n";

// /tg/'s modular maps. A root is a site, and a connector is the cell of a module that lands on it.
constexpr std::string_view module_root = "/obj/modular_map_root";
constexpr std::string_view module_connector = "/obj/modular_map_connector";

// BeeStation's random rooms, and Monkestation's engines and bars: the sites, and the rooms of each.
inline constexpr std::string_view room_spawners[] = {
    "/obj/effect/spawner/room", "/obj/effect/spawner/random_engines",
    "/obj/effect/spawner/random_bar", "/obj/effect/spawner/random_engines",
    "/obj/effect/spawner/random_bars"};
inline constexpr std::string_view room_templates[] = {
    "/datum/map_template/random_room", "/datum/map_template/random_room/random_engines",
    "/datum/map_template/random_room/random_bar", "/datum/map_template/random_engines",
    "/datum/map_template/random_bars"};

// Colonial Marines' nightmare: a site, and the type that tests one name of a `when`.
constexpr std::string_view nightmare_landmark = "/obj/effect/landmark/nightmare";
constexpr std::string_view nightmare_condition = "/datum/component/nmnode_cond";

// Skyrat's automapper, and the type that says what an empty cell holds.
constexpr std::string_view automapper_subsystem = "/datum/controller/subsystem/automapper";
constexpr std::string_view world_type = "/world";

// The markers that `cut` writes are under this one.
constexpr std::string_view submap_marker = "/obj/effect/map_effect/marker/mapmanip/submap";

// What each character of a level is in a map, if no legend says. A level is written with the first
// entry for a character, and read by the closest.
constexpr std::string_view level_wall = "/turf/simulated/wall";
inline constexpr std::pair<char, std::string_view> level_legend[] = {
    {' ', "/turf/simulated/floor"},
    {'#', level_wall},
    {'=', "/turf/simulated/wall/mineral/wood"},
    {'M', "/turf/simulated/wall/r_wall"},
    {'L', "/turf/simulated/floor/lava"},
    {'X', "/obj/effect/landmark{\n\tname = \"exit\"\n\t},\n/turf/simulated/floor"},
    {'X', "/obj/effect/landmark{\n\tname = \"exit\"\n\t}"},
    {'#', "/turf/closed"},
    {' ', "/turf/open"},
    {' ', "/turf/space"},
    {' ', noop_turf},
};

}  // namespace mapgraft
