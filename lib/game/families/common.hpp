// The types that several families share.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

constexpr StateRule corners(std::string_view north_east, std::string_view south_east,
                            std::string_view south_west, std::string_view north_west) {
  return {.table = {"", "", "", "", north_east, south_east, south_west, north_west}};
}

inline constexpr StateRule hull_states[] = {
    {"swall*"},
    {"swall_s*"},
    {"swall_f*"},
    {"vwall*"},
    {"vwall_f*"},
    corners("swallc3", "swallc2", "swallc1", "swallc4"),
    corners("vwallc3", "vwallc2", "vwallc1", "vwallc4"),
    corners("gwall_f4", "gwall_f2", "gwall_f1", "gwall_f3")};
inline constexpr StateRule decal_states[] = {
    {.table = {"rock_side_n", "rock_side_e", "rock_side_s", "rock_side_w"}}};
inline constexpr StateRule tube_states[] = {
    {.table = {"N-S", "E-W", "N-S", "E-W"}},
    {.table = {"N-S-Pass", "E-W-Pass", "N-S-Pass", "E-W-Pass"}}};

inline constexpr Row common_types[] = {
    // Areas and turfs.
    {"/area/maintenance /area/station/maintenance", {Role::maintenance}},
    {"/area/holodeck", {.gives_light = true, .power = Power::none}},
    {"/area/space /turf/space", {Role::space}},
    {"/turf/simulated /turf/unsimulated", {.states = hull_states}},
    {"/turf/wall /turf/simulated/wall /turf/simulated/shuttle/wall /turf/unsimulated/wall",
     {Role::wall}},
    {"/turf/simulated/mineral", {Role::rock}},
    {"/turf/template_noop", {.turning = Turning::never}},

    // Effects and markers.
    {"/obj/effect", {.is_intangible = true}},
    {"/obj/effect/decal /obj/effect/turf_decal /obj/effect/mapping_helpers", {Role::paint}},
    {"/obj/effect/decal", {.states = decal_states}},
    {"/obj/effect/mapgraft", {Role::marker, Turning::never}},
    {"/obj/effect/landmark/start /obj/effect/landmark/observer_start", {Role::spawn_point}},
    {"/obj/effect/mapping_helpers /obj/effect/baseturf_helper /obj/effect/landmark "
     "/obj/effect/step_trigger /obj/effect/abstract /obj/docking_port",
     {.is_hidden = true}},
    {"/obj/effect/step_trigger/thrower", {.dir_vars = "direction facedir"}},
    // A shuttle's port is given from its bow, and its way of travel is on another level.
    {"/obj/docking_port",
     {.is_handed = true, .still_vars = "port_direction preferred_direction", .ids = Ids::shared}},

    // Doors and windows.
    {"/obj/machinery/door",
     {.role = Role::door, .dir_vars = "checkdir cyclelinkeddir lock_dir space_dir unres_sides"}},
    {"/obj/machinery/door /obj/structure/door_assembly", {.sizes_itself = true}},
    {"/obj/machinery/door/airlock/maintenance /obj/machinery/door/airlock/maintenance_hatch",
     {Role::maintenance_door}},
    {"/obj/machinery/door/firedoor", {Role::firedoor}},
    {"/obj/machinery/door/window", {Role::window_door, Turning::path}},
    {"/obj/structure/falsewall", {Role::false_wall}},
    {"/obj/structure/mineral_door", {Role::door}},
    {"/obj/structure/grille", {Role::grille}},
    {"/obj/structure/window", {Role::pane, Turning::window}},
    {"/obj/structure/window/full", {Role::window}},

    // Power, pipes and disposals.
    {"/obj/structure/cable", {Role::cable, Turning::cable}},
    {"/obj/machinery/power", {Role::power}},
    {"/obj/machinery/power/apc",
     {.role = Role::apc,
      .turning = Turning::path,
      .overlays = "apcox-1 apco3-2 apco0-3 apco1-3 apco2-3"}},
    {"/obj/machinery/power/solar", {.still_vars = "adir ndir"}},
    {"/obj/machinery/power/terminal /obj/machinery/navbeacon", {.is_under_floor = true}},
    {"/obj/machinery/air_sensor /obj/machinery/alarm /obj/machinery/meter "
     "/obj/machinery/portable_atmospherics",
     {Role::atmospherics}},
    // What is not known to have fewer ports may join on any side, so it never seems to cut a line.
    {"/obj/machinery/atmospherics",
     {.role = Role::atmospherics,
      .turning = Turning::path,
      .dir_vars = "initialize_directions",
      .still_vars = "connect_dir_type pump_direction",
      .ports = Ports::all}},
    {"/obj/machinery/atmospherics/pipe", {Role::pipe}},
    {"/obj/structure/disposalpipe", {.role = Role::disposal_pipe, .still_vars = "initialize_dirs"}},
    {"/obj/structure/disposalpipe/junction /obj/structure/disposalpipe/sortjunction",
     {.is_handed = true}},
    {"/obj/structure/disposalpipe/junction/yjunction", {.is_handed = false}},

    {"/obj/machinery/atmospherics/pipe/heat_exchanging "
     "/obj/machinery/atmospherics/pipe/simple/heat_exchanging",
     {.hot_ports = Ports::all}},
    {"/obj/machinery/atmospherics/pipe/heat_exchanging/junction "
     "/obj/machinery/atmospherics/pipe/simple/heat_exchanging/junction",
     {.hot_ports = Ports::end}},

    // Who gives power and who takes it. What is not known may give, so nothing seems unwired for
    // it.
    {"/obj/machinery/power", {.power = Power::gives}},
    {"/obj/machinery/power/apc", {.power = Power::needs}},
    {"/obj/machinery/power/smes", {.power = Power::stores}},
    {"/obj/machinery/power/terminal", {.power = Power::charges}},
    {"/obj/machinery/power/emitter /obj/machinery/power/floodlight /obj/machinery/power/monitor "
     "/obj/machinery/power/sensor /obj/machinery/power/shieldwallgen "
     "/obj/machinery/power/solar_control /obj/machinery/power/tracker",
     {.power = Power::uses}},

    // Bins and mail. A sorter with no tags sends what is unwrapped straight on.
    {"/obj/machinery/disposal", {.chute = Chute::bin}},
    {"/obj/structure/disposaloutlet", {.chute = Chute::outlet}},
    {"/obj/structure/disposalpipe/sortjunction /obj/structure/disposalpipe/sorting "
     "/obj/structure/disposalpipe/wrapsortjunction /obj/structure/disposalpipe/diversion_junction",
     {.mail_vars = "sort_type_txt sortType sortTypes sort_type"}},

    // Links and access.
    {"/obj", {.link_vars = "id id_tag"}},
    {"/obj/machinery/button /obj/machinery/conveyor_switch /obj/machinery/crema_switch "
     "/obj/machinery/door_control /obj/machinery/door_timer /obj/machinery/driver_button "
     "/obj/machinery/flasher_button /obj/machinery/holosign_switch /obj/machinery/ignition_switch",
     {.linking = Linking::control}},
    {"/obj/machinery/door_buttons",
     {.linking = Linking::control, .link_vars = "idDoor idExterior idInterior"}},
    {"/obj/machinery/conveyor /obj/machinery/door/blast /obj/machinery/door/poddoor "
     "/obj/machinery/flasher /obj/machinery/igniter /obj/machinery/mass_driver "
     "/obj/machinery/sparker",
     {.linking = Linking::driven}},
    {"/obj/machinery/door /obj/machinery/conveyor/auto /obj/machinery/flasher/portable "
     "/obj/machinery/holosign /obj/structure/bodycontainer/crematorium /obj/structure/crematorium "
     "/obj/structure/curtain",
     {.linking = Linking::answers}},
    {"/obj/structure/ladder", {.linking = Linking::ladder}},
    {"/obj/machinery/door",
     {.access_vars = "req_access req_access_txt req_one_access req_one_access_txt"}},
    {"/obj/effect/mapping_helpers/airlock",
     {.needs = "/obj/machinery/door/airlock /obj/machinery/door/window"}},
    {"/obj/effect/mapping_helpers/airlock/access "
     "/obj/effect/mapping_helpers/airlock/windoor/access",
     {.sets_access = true}},

    // Other machines.
    {"/obj/machinery", {.is_anchored = true}},
    {"/obj/machinery/portable_atmospherics /obj/machinery/turnstile /obj/machinery/recycler "
     "/obj/machinery/gateway /obj/machinery/transformer",
     {.is_anchored = false}},
    {"/obj/machinery/light /obj/machinery/floodlight /obj/machinery/floor_light "
     "/obj/machinery/power/floodlight /obj/structure/bonfire /obj/structure/fireplace",
     {.gives_light = true}},
    {"/obj/machinery", {.panels = Panels::machine}},
    {"/obj/machinery/camera", {.role = Role::ai_camera, .mount = Mount::path}},
    {"/obj/machinery/conveyor",
     {.turning = Turning::bend, .dir_vars = "basedir", .hand_var = "flipped"}},
    {"/obj/machinery/firealarm", {.turning = Turning::path, .overlays = "fire_0 overlay_green"}},
    {"/obj/machinery/gravity_generator", {.turning = Turning::never}},
    {"/obj/machinery/gravity_generator/main", {.size = Pair{3, 3}, .anchor = Pair{2, 1}}},
    {"/obj/machinery/light", {.mount = Mount::dir}},
    {"/obj/machinery/mecha_part_fabricator /obj/machinery/mineral",
     {.dir_vars = "drop_direction input_dir machinedir output_dir"}},

    // Other objects.
    {"/obj/item", {Role::item}},
    {"/obj/structure/bed", {.still_vars = "left_headrest_dirs"}},
    {"/obj/structure/closet", {.panels = Panels::closet}},
    {"/obj/structure/catwalk /obj/structure/lattice", {.is_walkway = true}},
    {"/obj/structure/fence", {Role::fence}},
    {"/obj/structure/ladder", {.ids = Ids::alike}},
    {"/obj/structure/shuttle/engine/large", {.size = Pair{2, 2}}},
    {"/obj/structure/sign", {.support = Support::post}},
    {"/obj/structure/table", {Role::table}},
    {"/obj/structure/transit_tube", {.states = tube_states}},
    {"/obj/structure/transit_tube/curved /obj/structure/transit_tube/diagonal "
     "/obj/structure/transit_tube/junction",
     {.is_handed = true}},
    // A flipped station has the same tubes as a plain one, and is boarded from the other side.
    {"/obj/structure/transit_tube/station", {.is_handed = true, .twin_faces_back = true}},
    {"/obj/effect/decal/warning_stripes /obj/item/device/radio/intercom "
     "/obj/machinery/light_switch /obj/structure/closet/walllocker/emerglocker "
     "/obj/structure/stairs",
     {.turning = Turning::path}},
    // These are upright or round, so a wide sprite is no obstacle.
    {"/obj/effect/rune /obj/structure/flora", {.turning = Turning::dir}},
    {"/obj/structure/fans /obj/structure/plasticflaps /obj/structure/inflatable "
     "/obj/structure/shuttle /obj/machinery/power/turbine /obj/structure/holosign/barrier/atmos",
     {.holds_air = true}},
    {"/obj/structure/rack /obj/structure/closet /obj/structure/girder /obj/structure/bookcase "
     "/obj/structure/reagent_dispensers /obj/machinery/computer /obj/machinery/vending "
     "/obj/machinery/portable_atmospherics /obj/machinery/power/smes",
     {.is_dense = true}},
};

// For the families in which plain flaps let air through.
inline constexpr Row open_flaps{"/obj/structure/plasticflaps", {.holds_air = false}};
inline constexpr Row airtight_flaps{
    "/obj/structure/plasticflaps/airtight /obj/structure/plasticflaps/mining", {.holds_air = true}};

inline constexpr Family common{.name = "common", .types = common_types};

}  // namespace mapgraft::families
