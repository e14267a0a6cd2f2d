// What a name in a type's path suggests, in any family.
#include "base/text.hpp"
#include "game/families.hpp"

namespace mapgraft {
namespace {

// Traits for the types that have one of these names in their path, and that pass the test.
struct NamedRow {
  Words names;
  Traits traits;
  bool (*test)(const Traits&) = [](const Traits&) { return true; };
};

template <auto trait, auto... values>
constexpr bool with(const Traits& it) {
  return ((*(it.*trait) == values) || ...);
}
template <auto trait>
constexpr bool without(const Traits& it) {
  return !(it.*trait).is_set();
}
template <Role... roles>
constexpr auto of = with<&Traits::role, roles...>;

constexpr auto for_pipes = of<Role::pipe, Role::atmospherics, Role::vent>;
constexpr auto for_disposals = of<Role::disposal_pipe>;
// No name gives a pipe the last two, so a table has, and it knows better.
constexpr bool with_ports(const Traits& it) {
  return for_pipes(it) && it.ports.is_set() && it.ports != Ports::across && it.ports != Ports::y;
}
constexpr bool has_unknown_air(const Traits& it) {
  return of<Role::other, Role::ladder>(it) && it.air != Air::vacuum;
}
constexpr bool is_simulated(const Traits& it) { return !it.air.is_set() || it.air != Air::other; }
constexpr bool is_bare_pipe(const Traits& it) {
  return it.role == Role::pipe && !it.ports.is_set();
}
constexpr bool has_side_port(const Traits& it) {
  return for_pipes(it) && it.ports == Ports::branch && !it.twin_faces_back;
}
constexpr bool is_junction(const Traits& it) {
  return for_disposals(it) && it.ports == Ports::branch;
}
constexpr bool is_no_shutter(const Traits& it) { return it.role != Role::shutter; }

// /tg/ numbers its layers from 1 to 5. Paradise and Baystation have one each for supply and waste.
constexpr uint16_t plain_layer = 1 << 3, supply_layer = 1 << 10, waste_layer = 1 << 11;
constexpr Words full_window_names = "full fulltile plastitanium shuttle";
constexpr Words pipe_colours =
    "yellow cyan green orange purple dark brown violet pink red blue supply scrubbers";

// A later row wins, and its test sees what the earlier ones have given.
constexpr NamedRow named_rows[] = {
    {"poddoor blast", {Role::shutter}, of<Role::door, Role::maintenance_door>},
    {"windoor", {.role = Role::window_door, .glazed = Ports::all}, of<Role::door>},
    {"ladder stairs", {Role::ladder}, of<Role::other, Role::item, Role::paint>},
    {"vent_pump vent_scrubber", {Role::vent}, of<Role::atmospherics>},
    {"multi_tile", {.size = Pair{2, 2}}, without<&Traits::size>},
    {full_window_names, {.is_full = true}, without<&Traits::is_full>},
    {"auto", {.is_full = true}},
    {"unsimulated", {.air = Air::other}, has_unknown_air},
    {"airless vacuum", {.air = Air::vacuum}, is_simulated},
    {"lamp lantern candle flashlight torch floodlight colony_floodlight", {.gives_light = true}},
    {"closed", {.holds_air = true}, of<Role::firedoor>},
    {"preopen open", {.is_dense = false}, of<Role::shutter>},
    {"walllocker fireaxecabinet wallmed telescreen directional",
     {.is_dense = false},
     is_no_shutter},
    {"shuttle shuttle_engine porta_turret processing_unit_console stacking_unit_console "
     "smartfridge",
     {.stands_in_walls = true}},
    {"spawner mob_spawn", {.is_intangible = false}},
    {"crate", {.panels = Panels::crate}, with<&Traits::panels, Panels::closet>},

    {"floor lamp runway_light", {.mount = Mount::none}, with<&Traits::mount, Mount::dir>},
    {"apc alarm airalarm firealarm light_switch intercom extinguisher_cabinet newscaster "
     "status_display requests_console noticeboard mirror fireaxecabinet wallmed telescreen sign "
     "button door_control",
     {.mount = Mount::offset},
     without<&Traits::mount>},
    {"barsign", {.mount = Mount::none}, with<&Traits::mount, Mount::offset>},
    {"button door_control intercom telescreen light_switch sign",
     {.support = Support::table},
     without<&Traits::support>},

    {"multilayer", {.layers = every_layer}, of<Role::cable, Role::power, Role::apc>},
    {"multiz", {.is_vertical = true}, of<Role::cable>},

    {"atmospherics", {.ports = Ports::all}, is_bare_pipe},
    {"simple binary valve junction bridge_pipe color_adapter layer_manifold",
     {.ports = Ports::line},
     with_ports},
    {"unary cap portables_connector", {.ports = Ports::end}, with_ports},
    {"trinary", {.ports = Ports::branch}, with_ports},
    {"flipped m_filter m_mixer", {.ports = Ports::branch_left}, has_side_port},
    {"manifold", {.ports = Ports::manifold}, with_ports},
    {"smart manifold4w", {.ports = Ports::all}, with_ports},
    {"multiz zpipe up down", {.ports = Ports::end, .is_vertical = true}, with_ports},
    {"scrubbers", {.layers = waste_layer}, for_pipes},
    {"supply", {.layers = supply_layer}, for_pipes},
    {"vent_scrubber", {.layers = uint16_t{plain_layer | waste_layer}}, for_pipes},
    {"vent_pump", {.layers = uint16_t{plain_layer | supply_layer}}, for_pipes},
    {"smart", {.layers = plain_layer, .is_smart = true}, for_pipes},
    {"bridge_pipe multiz", {.layers = plain_layer}, for_pipes},
    {"layer_manifold universal airlock_pump dp_vent_pump", {.layers = every_layer}, for_pipes},

    {"disposalpipe", {Role::disposal_pipe}, of<Role::pipe>},
    {"disposalpipe", {.is_under_floor = true}},
    {"junction sorting sortjunction switch_junction", {.ports = Ports::branch}, for_disposals},
    {"middle", {.ports = Ports::y}, is_junction},
    // Goonstation names the side as it is seen from the outlet.
    {"flip flipped reversed mirrored right", {.ports = Ports::branch_left}, is_junction},
    {"yjunction y", {.ports = Ports::y}, for_disposals},
    {"corner bent", {.ports = Ports::corner}, for_disposals},
    {"trunk up down", {.ports = Ports::end}, for_disposals},
    {"multiz zpipe up down", {.is_vertical = true}, for_disposals},
    {"horizontal", {.dir = 4}, of<Role::disposal_pipe, Role::pipe>},
    {"broken", {.ports = Ports::none}, for_disposals},
};

bool has_any(const std::vector<std::string_view>& names, Words wanted) {
  for (const std::string_view word : wanted) {
    if (is_among(word, names)) return true;
  }
  return false;
}

}  // namespace

bool is_named_as_full_window(std::string_view path) {
  return has_any(split(path, '/'), full_window_names);
}

void add_traits_of_names(std::string_view path, Traits& traits) {
  const std::vector<std::string_view> names = split(path, '/');
  const auto add = [&](const Traits& suggested) {
    // A name outranks the tables, and not the user. But it may say which kind of door or pipe.
    const Role role =
        traits.role != Role::other ? suggested.role.value_or(traits.role) : *traits.role;
    for_each_trait(
        [](std::string_view, auto& own, const auto& named) {
          if (named.is_set() && !own.is_from_user()) own = named;
        },
        traits, suggested);
    if (role != Role::other) traits.role.value = role;
  };
  for (const NamedRow& row : named_rows) {
    if (row.test(traits) && has_any(names, row.names)) add(row.traits);
  }
  // /tg/'s hollow windows of these shapes choose their panes in a proc, and have a sprite each.
  for (const auto& [shape, sides] :
       {std::pair("end", Ports::y), {"middle", Ports::line}, {"directional", Ports::end}}) {
    if (has_any(names, "hollow") && has_any(names, shape)) add({.glazed = sides, .spawns = ""});
  }
  // Only its pipes mind colour, which their path names: .../smart/manifold4w/cyan/visible.
  if (!has_any(names, "smart bridge_pipe layer_manifold multiz components") || !for_pipes(traits))
    return;
  for (const std::string_view name : names) {
    if (pipe_colours.contains(name))
      add({.colour = name == "supply" ? "blue" : name == "scrubbers" ? "red" : name});
  }
}

}  // namespace mapgraft
