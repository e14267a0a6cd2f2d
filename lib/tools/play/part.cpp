#include "tools/play/part.hpp"

#include <cstdlib>

#include "game/built_in_rules.hpp"
#include "map/compass.hpp"

namespace mapgraft {
namespace {

using Kind = Part::Kind;

Air air_of_floor(const AtomValues& turf) {
  if (turf.is({"/turf/unsimulated"}) || turf.number("planetary_atmos") == 1) return Air::other;
  if (const std::optional<std::string> mix = turf.text("initial_gas_mix")) {
    if (mix->starts_with("TEMP=")) return Air::vacuum;
    return mix->starts_with("o2=") ? Air::air : Air::other;
  }
  const std::optional<int> oxygen = turf.number("oxygen");
  if (!oxygen) return turf.is_named({"airless", "vacuum"}) ? Air::vacuum : Air::air;
  if (*oxygen > 0) return Air::air;
  const auto is_there = [&](const char* gas) { return turf.number(gas).value_or(0) > 0; };
  return std::ranges::any_of(std::array{"nitrogen", "toxins", "carbon_dioxide"}, is_there)
             ? Air::other
             : Air::vacuum;
}

Part part_of_turf(const AtomValues& turf) {
  const Role role = turf.facts.role;
  if (turf.path == noop_turf || role == Role::hazard) return {turf.path, Kind::gap};
  if (role == Role::space) {
    const bool is_hole = turf.is({"/turf/open/openspace", "/turf/simulated/open"});
    return {turf.path, Kind::gap,
            is_hole && !turf.is_named({"airless"}) ? Air::other : Air::vacuum};
  }
  if (role == Role::wall || role == Role::window || turf.number("density") == 1) {
    const bool is_rock = turf.is(
        {"/turf/closed/mineral", "/turf/simulated/mineral", "/turf/simulated/wall/asteroid"});
    return {turf.path, is_rock ? Kind::rock : Kind::wall, Air::other, ends::sides};
  }
  return {turf.path, Kind::floor, air_of_floor(turf)};
}

bool fills_its_cell(const AtomValues& window) {
  if (const std::optional<int> is_full = window.number("fulltile"))
    return *is_full != 0 || is_diagonal(window.dir());
  // Paradise's is a pane, though /tg/'s once filled its cell.
  if (window.path == "/obj/structure/window/plastitanium") return is_diagonal(window.dir());
  return is_diagonal(window.dir()) || is_named_as_full_window(window.path) ||
         window.is_named({"auto"});
}

Kind kind_of_object(const AtomValues& atom) {
  const Role role = atom.facts.role;
  if (role == Role::marker) return Kind::nothing;
  if (role == Role::wall) return Kind::wall;
  if (atom.is({"/obj/structure/grille", "/obj/grille"})) return Kind::grille;
  if (role == Role::window) return Kind::window;
  if (atom.is({"/obj/structure/window", "/obj/window"})) {
    return fills_its_cell(atom) ? Kind::window : Kind::pane;
  }
  if (atom.is({"/obj/machinery/door/window"})) return Kind::pane;
  if (atom.is({"/obj/structure/falsewall"})) return Kind::false_wall;
  if (role == Role::door || role == Role::maintenance_door)
    return atom.is_named({"poddoor", "blast"}) ? Kind::shutter : Kind::door;
  if (atom.is({"/obj/structure/table", "/obj/table"})) return Kind::table;
  if (atom.is({"/obj/structure/fence"})) return Kind::fence;
  if (atom.is({"/obj/machinery/power/apc"})) return Kind::apc;
  if (atom.is_named({"ladder", "stairs"})) return Kind::ladder;
  const bool is_paint = atom.is({"/obj/effect", "/obj/decal", "/obj/landmark"});
  return is_paint && !atom.is_named({"spawner", "mob_spawn"}) ? Kind::nothing : Kind::other;
}

Ends sides_that_hold_air(const AtomValues& atom, Kind kind) {
  switch (kind) {
    case Kind::wall:
    case Kind::window:
    case Kind::false_wall: return ends::sides;
    case Kind::door: return atom.number("density") == 0 ? 0 : ends::sides;
    case Kind::pane: return static_cast<Ends>(atom.dir() & ends::sides);
    case Kind::shutter:
      return atom.number("density").value_or(!atom.is_named({"preopen", "open"})) != 0 ? ends::sides
                                                                                       : 0;
    default: break;
  }
  if (atom.is({"/obj/machinery/door"})) return atom.is_named({"closed"}) ? ends::sides : 0;
  // /tg/'s var is 1 for what never stops air.
  const bool holds =
      atom.number("can_atmos_pass").value_or(1) != 1 ||
      atom.is({"/obj/structure/fans", "/obj/structure/plasticflaps", "/obj/structure/inflatable",
               "/obj/structure/shuttle", "/obj/structure/spacepoddoor", "/obj/forcefield",
               "/obj/machinery/power/turbine"});
  return holds ? ends::sides : 0;
}

bool is_dense(const AtomValues& atom) {
  // These are meant to stand in walls.
  if (atom.is_named({"shuttle", "shuttle_engine", "porta_turret", "processing_unit_console",
                     "stacking_unit_console"}))
    return false;
  if (const std::optional<int> density = atom.number("density")) return *density != 0;
  return !atom.is_named({"walllocker", "fireaxecabinet", "wallmed", "telescreen", "directional"}) &&
         atom.is({"/obj/structure/rack", "/obj/structure/closet", "/obj/structure/girder",
                  "/obj/structure/bookcase", "/obj/structure/reagent_dispensers",
                  "/obj/machinery/computer", "/obj/machinery/vending",
                  "/obj/machinery/economy/vending", "/obj/machinery/portable_atmospherics",
                  "/obj/machinery/power/smes", "/obj/rack", "/obj/storage"});
}

Step step_of(int dir) {
  const auto sign = [&](int plus, int minus) {
    return (dir & plus) != 0 ? 1 : (dir & minus) != 0 ? -1 : 0;
  };
  return {sign(ends::east, ends::west), sign(ends::north, ends::south)};
}

Step mount_of(const AtomValues& atom) {
  const std::optional<CompassWord> word = find_compass_word(atom.path);
  const bool names_its_side = word && is_directional(atom.path, *word);
  // A light or a camera is shifted along its wall, and not onto it.
  if (atom.is({"/obj/machinery/light"}))
    return atom.is_named({"floor", "lamp", "runway_light"}) ? Step{} : step_of(atom.dir());
  if (atom.is({"/obj/machinery/camera"})) return names_its_side ? step_of(word->dir) : Step{};
  const bool is_known = atom.is_named(
      {"apc", "alarm", "airalarm", "firealarm", "light_switch", "intercom", "extinguisher_cabinet",
       "newscaster", "status_display", "requests_console", "noticeboard", "mirror",
       "fireaxecabinet", "wallmed", "telescreen", "sign", "button", "door_control"});
  if (!is_known || atom.is_named({"barsign"})) return {};

  // What is shifted by most of a cell hangs on the next one. Further than that is not judged.
  constexpr int least = 20;
  constexpr int most = 44;
  const Step named = names_its_side ? step_of(word->dir) : Step{};
  const int x = atom.number("pixel_x").value_or(named.x * cell_pixels);
  const int y = atom.number("pixel_y").value_or(named.y * cell_pixels);
  if (std::max(std::abs(x), std::abs(y)) > most) return {};
  const auto sign = [](int shift) { return shift >= least ? 1 : shift <= -least ? -1 : 0; };
  return {sign(x), sign(y)};
}

Pair size_of_door(const AtomValues& atom) {
  const auto cells = [&](const char* var) {
    return std::max(1, atom.number(var).value_or(0) / cell_pixels);
  };
  if (atom.facts.size) return *atom.facts.size;
  if (atom.is_named({"multi_tile"})) return {2, 2};  // it may lie either way
  return {cells("bound_width"), cells("bound_height")};
}

}  // namespace

Part part_of(const AtomValues& atom, bool has_numbered_cables) {
  if (layer_of(atom.path) == Layer::turf) return part_of_turf(atom);
  Part part{atom.path, kind_of_object(atom)};
  if (part.kind == Kind::nothing) return part;
  part.holds_air = sides_that_hold_air(atom, part.kind);
  part.is_dense = part.kind == Kind::table || part.kind == Kind::window ||
                  (part.kind == Kind::other && is_dense(atom));
  if (part.kind == Kind::other || part.kind == Kind::apc) part.mount = mount_of(atom);
  part.needs_wall = part.mount != Step{} && !atom.is_named({"button", "door_control", "intercom",
                                                            "telescreen", "light_switch", "sign"});
  if (part.kind == Kind::door || part.kind == Kind::shutter) part.size = size_of_door(atom);
  if (part.kind == Kind::apc) part.powers = atom.text("areastring").value_or("");
  part.link = link_of(atom, has_numbered_cables);
  return part;
}

}  // namespace mapgraft
