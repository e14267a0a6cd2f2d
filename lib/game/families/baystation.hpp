// Baystation, and its fork Aurora.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

inline constexpr Row baystation_types[] = {
    {"/turf/simulated/open", {Role::hole}},
    {"/turf/unsimulated/mineral", {Role::wall}},
    {"/obj/effect/floor_decal", {Role::paint}},
    {"/obj/machinery/atmospherics/omni", {.side_vars = "tag_* tag_*_con"}},
    {"/obj/machinery/atmospherics/tvalve /obj/structure/disposalpipe/diversion_junction",
     {.is_handed = true}},
    {"/obj/machinery/camera/network", {.turning = Turning::dir}},
};

inline constexpr Row aurora_types[] = {
    {"/area/horizon/maintenance", {Role::maintenance}},
    {"/obj/effect/map_effect/window_spawner", {Role::window}},
};

inline constexpr Family baystation{"baystation", "/zone /connection_edge", baystation_types};
inline constexpr Family aurora{"aurora", "/zone /datum/controller/subsystem/atlas", aurora_types};

}  // namespace mapgraft::families
