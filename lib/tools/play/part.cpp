#include "tools/play/part.hpp"

#include <cstdlib>

#include "map/compass.hpp"

namespace mapgraft {
namespace {

Air air_of_floor(const AtomValues& turf) {
  const Trait<Air>& trait = turf.facts.air;
  if (trait.is_from_user() || (trait.is_set() && trait == Air::other)) return trait;
  if (turf.number("planetary_atmos") == 1) return Air::other;
  if (const std::optional<std::string> mix = turf.text("initial_gas_mix")) {
    if (mix->starts_with("TEMP=")) return Air::vacuum;
    return mix->starts_with("o2=") ? Air::air : Air::other;
  }
  const std::optional<int> oxygen = turf.number("oxygen");
  if (!oxygen) return trait.value_or(Air::air);
  if (*oxygen > 0) return Air::air;
  const auto is_there = [&](const char* gas) { return turf.number(gas).value_or(0) > 0; };
  return std::ranges::any_of(std::array{"nitrogen", "toxins", "carbon_dioxide"}, is_there)
             ? Air::other
             : Air::vacuum;
}

Part part_of_turf(const AtomValues& turf) {
  const TypeFacts& facts = turf.facts;
  if (turf.path == noop_turf || facts.is(Role::hazard)) return {turf.path, Role::space};
  if (facts.is(Role::space))
    return {turf.path, Role::space,
            facts.air.value_or(facts.role == Role::hole ? Air::other : Air::vacuum)};
  const bool is_dense = turf.number("density", facts.is_dense)
                            .value_or(facts.is_dense.is_from_user() && facts.is_dense) == 1;
  if (facts.is(Role::wall) || facts.is(Role::window) || is_dense)
    return {turf.path, facts.role == Role::rock ? Role::rock : Role::wall, Air::other, ends::sides};
  return {turf.path, Role::floor, air_of_floor(turf)};
}

Role role_of_object(const AtomValues& atom) {
  const TypeFacts& facts = atom.facts;
  switch (facts.role) {
    case Role::pane:
      return is_diagonal(atom.dir()) ||
                     atom.number(full_window_var, facts.is_full).value_or(*facts.is_full) != 0
                 ? Role::window
                 : Role::pane;
    case Role::window_door: return Role::pane;
    case Role::maintenance_door: return Role::door;
    case Role::rock: return Role::wall;
    case Role::marker:
    case Role::table:
    case Role::fence:
    case Role::apc:
    case Role::ladder: return facts.role;
    default: break;
  }
  if (facts.is(Role::wall) || facts.is(Role::window) || facts.is(Role::door)) return facts.role;
  return facts.is_intangible ? Role::marker : Role::other;
}

bool is_dense(const AtomValues& atom, bool by_default) {
  return atom.number("density", atom.facts.is_dense)
             .value_or(atom.facts.is_dense.value_or(by_default)) != 0;
}

bool holds_air(const AtomValues& atom, Role role) {
  const TypeFacts& facts = atom.facts;
  if (facts.holds_air.is_from_user()) return facts.holds_air;
  switch (role) {
    case Role::wall:
    case Role::window:
    case Role::pane:
    case Role::false_wall: return true;
    case Role::door:
      return atom.number("density", facts.is_dense)
                 .value_or(!facts.is_dense.is_from_user() || facts.is_dense) != 0;
    case Role::shutter: return is_dense(atom, true);
    // /tg/'s var is 1 for what never stops air. A firedoor has it, but is open.
    default:
      return facts.holds_air ||
             (facts.role != Role::firedoor && atom.number("can_atmos_pass").value_or(1) != 1);
  }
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
  if (atom.facts.mount == Mount::dir) return step_of(atom.dir());
  const Step named = names_its_side ? step_of(word->dir) : Step{};
  if (atom.facts.mount != Mount::offset) return atom.facts.mount == Mount::path ? named : Step{};

  // What is shifted by most of a cell hangs on the next one. Further than that is not judged.
  constexpr int least = 20;
  constexpr int most = 44;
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
  return atom.facts.size.value_or({cells("bound_width"), cells("bound_height")});
}

}  // namespace

Part part_of(const AtomValues& atom, bool has_numbered_cables) {
  if (layer_of(atom.path) == Layer::turf) return part_of_turf(atom);
  Part part{atom.path, role_of_object(atom)};
  if (part.role == Role::marker) return part;
  if (holds_air(atom, part.role))
    part.holds_air =
        static_cast<Ends>(ends::sides & (part.role == Role::pane ? atom.dir() : ends::sides));
  part.is_dense =
      part.role == Role::table || part.role == Role::window ||
      (part.role == Role::other && !atom.facts.stands_in_walls && is_dense(atom, false));
  if (part.role == Role::other || part.role == Role::apc) part.mount = mount_of(atom);
  part.support = atom.facts.support;
  if (part.role == Role::door || part.role == Role::shutter) part.size = size_of_door(atom);
  if (part.role == Role::apc) part.powers = atom.text("areastring").value_or("");
  part.link = link_of(atom, has_numbered_cables);
  return part;
}

}  // namespace mapgraft
