// Goonstation.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

inline constexpr Row goonstation_types[] = {
    {"/area/noGenerate", {.power = Power::none}},
    {"/turf/simulated/wall/asteroid", {Role::rock}},
    {"/turf/simulated/floor/caution /turf/unsimulated/floor/caution /obj/machinery/launcher_loader",
     {.turning = Turning::path}},
    {"/turf/simulated/wall/false_wall", {Role::false_wall}},
    {"/turf/variableTurf", {.air = Air::other}},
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
    {"/obj/grille/catwalk", {.role = Role::other, .is_walkway = true}},
    {"/obj/access_spawn", {.sets_access = true, .needs = "/obj/machinery"}},
    {"/obj/disposaloutlet /obj/disposalpipe/block_sensing_outlet "
     "/obj/disposalpipe/type_sensing_outlet",
     {.chute = Chute::outlet}},
    {"/obj/disposalpipe/block_sensing_outlet /obj/disposalpipe/type_sensing_outlet",
     {.ports = Ports::y}},
    {"/obj/disposalpipe/mechanics_switch", {.ports = Ports::branch_left}},
    {"/obj/disposalpipe/switch_junction /obj/disposalpipe/mechanics_switch "
     "/obj/machinery/disposal/mail",
     {.mail_vars = "mail_tag"}},
    {"/obj/machinery/floorflusher", {.chute = Chute::bin}},
    {"/obj/ladder", {.linking = Linking::ladder}},
    {"/obj/machinery/r_door_control", {.linking = Linking::control}},
    {"/obj/machinery/light/incandescent /obj/machinery/light/small/sticky", {.mount = Mount::any}},
    {"/obj/map/light", {.gives_light = true}},
    {"/obj/smes_spawner", {.power = Power::gives}},
    // These reach their network through a data terminal.
    {"/obj/machinery/networked /obj/machinery/computer3 /obj/machinery/communications_dish",
     {.power = Power::uses, .needs = "/obj/machinery/power/data_terminal"}},
    {"/obj/machinery/power/data_terminal", {.power = Power::relays}},
    {"/obj/machinery/power/stats_meter "
     "/obj/machinery/power/pt_laser /obj/machinery/shield_generator",
     {.power = Power::uses}},
    {"/obj/machinery/vehicle /obj/machinery/bot", {.is_anchored = false}},
    {"/obj/indestructible /obj/overlay /obj/disposalpipe", {.stands_in_walls = true}},
    {"/obj/submachine", {.is_anchored = true}},
    {"/obj/machinery/cargo_router", {.dir_vars = "default_direction"}},
    {"/obj/machinery/power/data_terminal", {.is_under_floor = true}},
    {"/obj/rack /obj/storage", {.is_dense = true}},
    {"/obj/table", {Role::table}},
    {"/obj/window", {Role::pane, Turning::window_path}},
    {"/obj/wingrille_spawn", {Role::window}},
};

inline constexpr Row goonstation_differences[] = {
    {"/obj/machinery/atmospherics/pipe/simple/heat_exchanging", {.hot_ports = Ports::none}},
    {"/obj/machinery/mass_driver", {.linking = Linking::answers}},  // a loader on its cell fires it
};

inline constexpr Family goonstation{.name = "goonstation",
                                    .signs = "/datum/bioEffect /obj/disposalpipe",
                                    .types = goonstation_types,
                                    .differences = goonstation_differences,
                                    .map_signs = "/obj/cable /obj/disposalpipe",
                                    .compiles_its_maps = true};

}  // namespace mapgraft::families
