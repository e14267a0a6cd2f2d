// Paradise.
#pragma once

#include "game/families/common.hpp"

namespace mapgraft::families {

// Doors of several cells.
constexpr Traits lying(int cells) { return {.dir = 4, .size = Pair{cells, 1}}; }
constexpr Traits standing(int cells) { return {.dir = 1, .size = Pair{1, cells}}; }

inline constexpr Row paradise_types[] = {
    {"/area/aisat/maintenance", {Role::maintenance}},
    {"/turf/simulated/floor/chasm /turf/simulated/floor/lava", {Role::hazard}},
    {"/obj/effect/landmark/spawner", {Role::spawn_point}},
    {"/obj/effect/map_effect /obj/effect/spawner/airlock", {.is_hidden = true}},
    {"/obj/effect/map_effect/marker", {Role::marker, Turning::never}},
    {"/obj/effect/map_effect/marker_helper", {Role::marker}},
    {"/obj/effect/spawner/airlock", {.builds_airlock = true}},
    {"/obj/effect/spawner/window", {Role::window}},
    // It has sprites only for the east and the west side of its generator.
    {"/obj/machinery/atmospherics/binary/circulator",
     {.is_handed = true, .unturnable_vars = "side"}},
    // `flipped` moves the side port to the left.
    {"/obj/machinery/atmospherics/trinary", {.is_handed = true, .hand_var = "flipped"}},
    {"/obj/machinery/door/poddoor/multi_tile/two_tile_hor", lying(2)},
    {"/obj/machinery/door/poddoor/multi_tile/two_tile_ver", standing(2)},
    {"/obj/machinery/door/poddoor/multi_tile/three_tile_hor", lying(3)},
    {"/obj/machinery/door/poddoor/multi_tile/three_tile_ver", standing(3)},
    {"/obj/machinery/door/poddoor/multi_tile/four_tile_hor", lying(4)},
    {"/obj/machinery/door/poddoor/multi_tile/four_tile_ver", standing(4)},
    {"/obj/machinery/economy/vending", {.is_dense = true}},
    {"/obj/structure/disposalpipe/junction/y", {.is_handed = false}},
    {"/obj/structure/disposalpipe/segment/corner", {.turning = Turning::corner}},
    {"/obj/structure/disposalpipe/wrapsortjunction", {.is_handed = true}},
    {"/obj/structure/spacepoddoor", {.holds_air = true}},
    {"/obj/structure/window/plastitanium", {.is_full = false}},
};

inline constexpr Row paradise_differences[] = {
    open_flaps,
    airtight_flaps,
    {"/obj/machinery/door/airlock", {.spans = Spans::along}},
};

inline constexpr std::array<std::string_view, 2> paradise_twins[] = {
    {"/obj/machinery/atmospherics/trinary/filter",
     "/obj/machinery/atmospherics/trinary/filter/flipped"},
    {"/obj/machinery/atmospherics/trinary/mixer",
     "/obj/machinery/atmospherics/trinary/mixer/flipped"},
    {"/obj/machinery/conveyor/northeast", "/obj/machinery/conveyor/northeast/ccw"},
    {"/obj/machinery/conveyor/northwest", "/obj/machinery/conveyor/northwest/ccw"},
    {"/obj/machinery/conveyor/southeast", "/obj/machinery/conveyor/southeast/ccw"},
    {"/obj/machinery/conveyor/southwest", "/obj/machinery/conveyor/southwest/ccw"},
};

inline constexpr Family paradise{.name = "paradise",
                                 .signs = "/turf/simulated /datum/species/kidan",
                                 .types = paradise_types,
                                 .differences = paradise_differences,
                                 .twins = paradise_twins,
                                 .has_submap_guidelines = true,
                                 .dialect = Dialect::paradise};

}  // namespace mapgraft::families
