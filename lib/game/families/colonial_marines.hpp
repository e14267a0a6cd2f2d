// Colonial Marines. It has /tg/'s turfs, and the common objects.
#pragma once

#include "game/families.hpp"

namespace mapgraft::families {

// Its machinery has moved, as Aurora's has. A row for the usual path holds for the moved one too.
constexpr std::string_view usual_machinery = "/obj/machinery";
constexpr std::string_view moved_machinery = "/obj/structure/machinery";

inline constexpr Row colonial_marines_types[] = {
    {"/area/almayer/hull /area/almayer/maint", {Role::maintenance}},
    {"/obj/structure/blocker/invisible_wall /obj/structure/blocker/forcefield",
     {.is_hidden = true}},
    {"/obj/structure/blocker/forcefield/human", {.is_hidden = false}},
    // Only a proc gives these the `level` that puts them under the floor.
    {"/obj/structure/pipes/standard/cap/hidden /obj/structure/pipes/standard/manifold/hidden "
     "/obj/structure/pipes/standard/manifold/fourway/hidden "
     "/obj/structure/pipes/standard/simple/hidden",
     {.is_under_floor = true}},
    {"/obj/structure/surface/table",
     {.joining = Joining::table, .joins_with = "/obj/structure/surface/table"}},
    {"/obj/structure/window/framed", {.joining = Joining::mask}},
};

inline constexpr Row colonial_marines_differences[] = {
    {"/obj/machinery/door", {.spans = Spans::along}},
    {"/turf/closed/wall", {.joining = Joining::quarters}},
    {"/obj/structure/window_frame", {.joining = Joining::mask}},
};

inline constexpr Family colonial_marines{.name = "colonial_marines",
                                         .signs = "/datum/squad /obj/effect/alien/weeds",
                                         .types = colonial_marines_types,
                                         .differences = colonial_marines_differences,
                                         .simulates_air = false,
                                         .lays_cables = false};

}  // namespace mapgraft::families
