// Baystation, and its fork Aurora.
#pragma once

#include "game/families/common.hpp"

namespace mapgraft::families {

inline constexpr Row baystation_types[] = {
    {"/turf/simulated/open", {Role::hole}},
    {"/turf/unsimulated/mineral", {Role::wall}},
    {"/obj/effect/floor_decal", {Role::paint}},
    {"/obj/effect/wallframe_spawn /obj/effect/wingrille_spawn", {Role::window}},
    {"/obj/machinery/atmospherics/trinary/mixer/t_mixer", {.ports = Ports::y}},
    {"/obj/machinery/atmospherics/omni", {.side_vars = "tag_* tag_*_con"}},
    {"/obj/machinery/atmospherics/tvalve /obj/structure/disposalpipe/diversion_junction",
     {.is_handed = true}},
    {"/obj/machinery/camera/network", {.turning = Turning::dir}},
};

inline constexpr Row aurora_types[] = {
    {"/area/horizon/maintenance", {Role::maintenance}},
    {"/turf/unsimulated/floor/asteroid", {.air = Air::vacuum}},
    {"/obj/effect/map_effect/window_spawner /obj/effect/map_effect/wingrille_spawn",
     {Role::window}},
};

// In both, a wall takes its look from a material, and only plating shows what lies under it.
inline constexpr Row steel_walls{"/turf/simulated/wall",
                                 {.covers_wiring = true, .material = "steel"}};
inline constexpr Row plasteel_walls{"/turf/simulated/wall/r_wall", {.material = "plasteel"}};
inline constexpr Row fixed_floors{"/turf/unsimulated /turf/simulated/floor/fixed",
                                  {.covers_wiring = true}};

inline constexpr Row baystation_differences[] = {
    steel_walls,
    plasteel_walls,
    fixed_floors,
    {"/turf/simulated/wall",
     {.joining = Joining::quarters, .joins_with = "/obj/machinery/door /obj/structure/wall_frame"}},
    {"/obj/structure/grille /obj/structure/table /obj/structure/wall_frame /obj/structure/window",
     {.joining = Joining::quarters}},
    open_flaps,
    airtight_flaps,
    {"/obj/machinery/door", {.spans = Spans::across}},
};
inline constexpr Row aurora_differences[] = {
    steel_walls, plasteel_walls, fixed_floors,
    open_flaps,  airtight_flaps, {"/obj/structure/table", {.joining = Joining::quarters}},
};

inline constexpr Family baystation{.name = "baystation",
                                   .signs = "/zone /connection_edge",
                                   .types = baystation_types,
                                   .differences = baystation_differences,
                                   .map_signs = "/obj/effect/floor_decal",
                                   .compiles_its_maps = true};
inline constexpr Family aurora{.name = "aurora",
                               .signs = "/zone /datum/controller/subsystem/atlas",
                               .types = aurora_types,
                               .differences = aurora_differences,
                               .dialect = Dialect::aurora};

}  // namespace mapgraft::families
