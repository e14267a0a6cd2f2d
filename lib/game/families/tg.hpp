// /tg/station with its forks, such as Nova; and BeeStation, which left it long ago.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

inline constexpr Row tg_types[] = {
    {"/area/station/engineering/supermatter /area/station/maintenance/space_hut "
     "/area/station/science/ordnance/bomb "
     "/area/station/science/ordnance/burnchamber /area/station/science/ordnance/freezerchamber",
     {.power = Power::none}},
    {"/area/station/engineering/supermatter/room", {.power = Power::needs}},
    {"/area/station/construction/mining/aux_base /area/station/holodeck", {.gives_light = true}},
    {"/turf/closed", {.role = Role::wall, .stacking = Stacking::dropped}},
    {"/turf/closed/mineral", {Role::rock}},
    {"/turf/open/chasm /turf/open/lava", {Role::hazard}},
    {"/turf/open/genturf", {.air = Air::other}},  // the game puts ground in its place
    {"/turf/open/openspace", {Role::hole}},
    {"/turf/open/space", {Role::space}},
    {"/turf/open/space/openspace", {.role = Role::hole, .air = Air::vacuum}},
    {"/turf/open/space /turf/baseturf_bottom", {.stacking = Stacking::bottom}},
    {"/obj/modular_map_connector /obj/modular_map_root", {Role::marker}},
    {"/obj/machinery/button/delam_scram", {.linking = Linking::none}},  // Skyrat's; it needs no id
    {"/obj/effect/landmark/latejoin", {Role::spawn_point}},
    {"/obj/effect/spawner/structure/window /obj/structure/window/fulltile "
     "/obj/structure/window/reinforced/fulltile",
     {Role::window}},
    {"/obj/effect/mapping_helpers/airalarm", {.needs = "/obj/machinery/airalarm"}},
    {"/obj/effect/mapping_helpers/apc", {.needs = "/obj/machinery/power/apc"}},
    {"/obj/effect/mapping_helpers/mail_sorting",
     {.mail_vars = "sort_type", .needs = "/obj/structure/disposalpipe/sorting/mail"}},
    {"/obj/machinery/airalarm", {.role = Role::atmospherics, .overlays = "alarm0"}},
    // `flipped` swaps the inlet and the outlet, and leaves the side port on the right.
    {"/obj/machinery/atmospherics/components/trinary",
     {.is_handed = true, .hand_var = "flipped", .twin_faces_back = true}},
    {"/obj/machinery/atmospherics/components/binary/circulator /obj/machinery/plumbing/filter "
     "/obj/structure/disposalpipe/rotator /obj/structure/disposalpipe/sorting",
     {.is_handed = true}},
    {"/obj/machinery/atmospherics/components/binary/circulator", {.ports = Ports::across}},
    {"/obj/machinery/door/airlock/multi_tile/public", {.spans = Spans::across}},
    {"/obj/machinery/duct",
     {.dir_vars = "connects", .is_under_floor = true, .joining = Joining::letters}},
    {"/obj/machinery/power/shuttle_engine", {.power = Power::none}},
    {"/obj/machinery/power/shuttle_engine/huge", {.size = Pair{3, 3}}},
    {"/obj/machinery/power/shuttle_engine/large", {.size = Pair{2, 2}}},
    {"/obj/structure/table/wood/shuttle_bar", {.dir_vars = "boot_dir"}},
};

inline constexpr Row tg_differences[] = {
    {"/obj/machinery/door/airlock", {.spans = Spans::across}},
    {"/obj/structure/window/plastitanium", {.is_full = true}},
};

inline constexpr std::array<std::string_view, 2> tg_twins[] = {
    {"/obj/machinery/atmospherics/components/trinary/filter",
     "/obj/machinery/atmospherics/components/trinary/filter/flipped"},
    {"/obj/machinery/atmospherics/components/trinary/mixer",
     "/obj/machinery/atmospherics/components/trinary/mixer/flipped"},
};

inline constexpr Family tg{"tg",     "/turf/closed /turf/open /datum/controller/subsystem/mapping",
                           tg_types, tg_differences,
                           tg_twins, "/turf/closed /turf/open"};
inline constexpr Family beestation{
    "beestation", "/turf/closed /datum/map_template/random_room", {}, tg_differences};

}  // namespace mapgraft::families
