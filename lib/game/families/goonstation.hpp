// Goonstation.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

inline constexpr Row goonstation_types[] = {
    {"/turf/simulated/wall/asteroid", {Role::rock}},
    {"/turf/simulated/floor/caution /turf/unsimulated/floor/caution /obj/machinery/launcher_loader",
     {.turning = Turning::path}},
    {"/obj/cable", {Role::cable, Turning::cable}},
    {"/obj/decal /obj/landmark", {.is_intangible = true}},
    {"/obj/landmark /obj/access_spawn /obj/mapping_helper /obj/map/light", {.is_hidden = true}},
    {"/obj/landmark/start", {Role::spawn_point}},
    {"/obj/disposalpipe", {Role::disposal_pipe, Turning::path}},
    {"/obj/disposalpipe/junction /obj/disposalpipe/switch_junction "
     "/obj/machinery/atmospherics/filter /obj/machinery/atmospherics/mixer",
     {.is_handed = true}},
    {"/obj/forcefield", {.holds_air = true}},
    {"/obj/grille", {Role::grille}},
    {"/obj/machinery/cargo_router", {.dir_vars = "default_direction"}},
    {"/obj/machinery/power/data_terminal", {.is_under_floor = true}},
    {"/obj/rack /obj/storage", {.is_dense = true}},
    {"/obj/table", {Role::table}},
    {"/obj/window", {Role::pane, Turning::window_path}},
    {"/obj/wingrille_spawn", {Role::window}},
};

inline constexpr Family goonstation{"goonstation", "/datum/bioEffect /obj/disposalpipe",
                                    goonstation_types};

}  // namespace mapgraft::families
