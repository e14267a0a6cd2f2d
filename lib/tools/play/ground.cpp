// What a turf and an area mean for play.
#include "tools/play/part.hpp"

namespace mapgraft {
namespace {

// What its vars say that it starts with, if they say.
std::optional<Air> gas_of(const AtomValues& turf) {
  if (const std::optional<std::string> mix = turf.text("initial_gas_mix")) {
    if (mix->starts_with("TEMP=")) return Air::vacuum;
    return mix->starts_with("o2=") ? Air::air : Air::other;
  }
  if (const dm::Constant gases = turf.value("initial_gas"); gases.is_known()) {
    if (gases.is(dm::Constant::Kind::null) || gases.text == "list()") return Air::vacuum;
    return contains(gases.text, "oxygen") ? Air::air : Air::other;
  }
  const std::optional<int> oxygen = turf.number("oxygen");
  if (!oxygen) return std::nullopt;
  if (*oxygen > 0) return Air::air;
  const auto is_there = [&](const char* gas) { return turf.number(gas).value_or(0) > 0; };
  return std::ranges::any_of(std::array{"nitrogen", "toxins", "carbon_dioxide"}, is_there)
             ? Air::other
             : Air::vacuum;
}

// Of a turf whose gas never runs out. A beach has a station's air, and does a station no harm.
Air endless_air_of(const AtomValues& turf) {
  if (const std::optional<std::string> name = turf.text("atmos_environment"))
    return name == "temperate" ? Air::other : Air::planet;
  if (const std::optional<std::string> mix = turf.text("initial_gas_mix"))
    return mix->starts_with("o2=22;n2=82;TEMP=29") ? Air::other : Air::planet;
  const int oxygen = turf.number("oxygen").value_or(0);
  const int kelvin = turf.number("temperature").value_or(0);
  return oxygen >= 20 && oxygen <= 23 && kelvin >= 273 && kelvin <= 310 ? Air::other : Air::planet;
}

Air air_of(const AtomValues& turf) {
  constexpr int open_to_its_planet = 2;
  const Trait<Air>& trait = turf.facts.air;
  if (trait.is_from_user() || (trait.is_set() && trait == Air::other)) return trait;
  if (turf.number("planetary_atmos") == 1 || turf.number("atmos_mode") == open_to_its_planet)
    return endless_air_of(turf);
  return gas_of(turf).value_or(trait.value_or(Air::air));
}

}  // namespace

Part part_of_turf(const AtomValues& turf) {
  const TypeFacts& facts = turf.facts;
  if (turf.path == noop_turf || facts.is(Role::hazard)) return {turf.path, Role::space};
  if (facts.role == Role::hole) {
    const Air air = facts.air == Air::vacuum ? Air::vacuum : air_of(turf);
    return {.path = turf.path, .role = Role::space, .air = air, .is_hole = true};
  }
  if (facts.is(Role::space)) return {turf.path, Role::space, facts.air.value_or(Air::vacuum)};
  if (facts.role == Role::false_wall) return {turf.path, Role::false_wall, Air::other, ends::sides};
  const bool is_dense = turf.number("density", facts.is_dense)
                            .value_or(facts.is_dense.is_from_user() && facts.is_dense) == 1;
  if (facts.is(Role::wall) || facts.is(Role::window) || is_dense)
    return {turf.path, facts.role == Role::rock ? Role::rock : Role::wall, Air::other, ends::sides};
  return {.path = turf.path,
          .role = Role::floor,
          .air = air_of(turf),
          .gives_light = turf.number("light_range") > 0};
}

AreaNeeds needs_of(const AtomValues& area) {
  AreaNeeds needs{.is_space = area.path == any_area || area.facts.role == Role::space,
                  .is_maintenance = area.facts.role == Role::maintenance};
  if (needs.is_space || area.path == noop_area || area.number("outdoors") == 1) return needs;
  needs.needs_apc = area.facts.power.value_or(Power::needs) != Power::none &&
                    area.number("requires_power") != 0 && area.number("always_unpowered") != 1;
  needs.needs_light = !needs.is_maintenance && !area.facts.gives_light &&
                      area.number("force_fullbright") != 1 && area.number("static_lighting") != 0 &&
                      area.number("dynamic_lighting") != 0;
  return needs;
}

}  // namespace mapgraft
