#include "tools/play/part.hpp"

#include <cstdlib>

#include "map/compass.hpp"

namespace mapgraft {
namespace {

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

void find_mount(const AtomValues& atom, Part& part) {
  const Mount mount = atom.facts.mount;
  part.finds_own_wall = mount == Mount::any && atom.number("nostick") != 1;
  if (mount == Mount::none || part.finds_own_wall) return;
  const std::optional<CompassWord> word = find_compass_word(atom.path);
  const Step named = word && is_directional(atom.path, *word) ? step_of(word->dir) : Step{};
  // A light or a camera is shifted along its wall, and not onto it.
  if (mount != Mount::offset) {
    part.mount = mount == Mount::path ? named : step_of(atom.dir());
    return;
  }
  // What is shifted by most of a cell hangs on the next one. Further than that is not judged.
  constexpr int least = 20;
  constexpr int most = 44;
  const int x = atom.number("pixel_x").value_or(named.x * cell_pixels);
  const int y = atom.number("pixel_y").value_or(named.y * cell_pixels);
  if (std::max(std::abs(x), std::abs(y)) > most) return;
  const auto sign = [](int shift) { return shift >= least ? 1 : shift <= -least ? -1 : 0; };
  part.mount = {sign(x), sign(y)};
  if (part.mount != Step{}) part.hangs_at = {x, y};
}

Pair size_of_door(const AtomValues& atom) {
  const TypeFacts& facts = atom.facts;
  const auto cells = [&](const char* var) {
    return std::max(1, atom.number(var).value_or(0) / cell_pixels);
  };
  const Pair size = facts.size.value_or({cells("bound_width"), cells("bound_height")});
  // A name suggests two by two, since it cannot tell which way the door lies.
  const bool is_guess = size == Pair{2, 2} && !facts.size.is_from_user();
  if (!facts.spans.is_set() || (facts.size.is_set() && !is_guess)) return size;
  const int width = std::max(atom.number("width").value_or(1), is_guess ? 2 : 1);
  if (width == 1) return size;
  const bool faces_east_or_west = (atom.dir() & (ends::east | ends::west)) != 0;
  return faces_east_or_west == (facts.spans == Spans::along) ? Pair{width, 1} : Pair{1, width};
}

std::vector<Step> other_cells_of_door(const AtomValues& atom) {
  const Pair size = size_of_door(atom);
  std::vector<Step> cells;
  for (int x = 1; x < std::min(size[0], farthest_door + 1); ++x) cells.push_back({x, 0});
  for (int y = 1; y < std::min(size[1], farthest_door + 1); ++y) cells.push_back({0, y});
  return cells;
}

// The chamber starts one cell to the north-east. Its doors are in the middle of two of its sides,
// and a side of even length has two. With no code, a door may be on any side.
std::vector<Step> doors_of_chamber(const AtomValues& atom) {
  const auto length = [&](const char* var) {
    return std::clamp(atom.number(var).value_or(1), 1, farthest_door - 1);
  };
  const int width = length("tiles_in_x_direction"), height = length("tiles_in_y_direction");
  const int sides = atom.number("interior_direction").value_or(ends::sides) |
                    atom.number("exterior_direction").value_or(ends::sides);
  std::vector<Step> cells;
  for (const int x : {(width + 1) / 2, width / 2 + 1}) {
    if ((sides & ends::north) != 0) cells.push_back({x, height + 1});
    if ((sides & ends::south) != 0) cells.push_back({x, 0});
  }
  for (const int y : {(height + 1) / 2, height / 2 + 1}) {
    if ((sides & ends::east) != 0) cells.push_back({width + 1, y});
    if ((sides & ends::west) != 0) cells.push_back({0, y});
  }
  return cells;
}

// The AI and the lobby are shut in on purpose, and a spawner is seldom for the crew.
bool never_walks(const AtomValues& spawn) {
  const auto is_such = [](std::string_view name) {
    return Words("ai new_player observer_start spawner").contains(name);
  };
  return is_such(lower_case(spawn.text("name").value_or(""))) ||
         std::ranges::any_of(split(spawn.path, '/'), is_such);
}

Ends sides_that_hold_air(const AtomValues& atom, Role role) {
  if (!holds_air(atom, role)) return 0;
  const Ports sides = atom.facts.glazed.value_or(role == Role::pane ? Ports::end : Ports::all);
  return sides == Ports::all ? ends::sides : sides_of(sides, atom.dir());
}

}  // namespace

Part part_of(const AtomValues& atom, bool has_numbered_cables) {
  if (layer_of(atom.path) == Layer::turf) return part_of_turf(atom);
  const TypeFacts& facts = atom.facts;
  Part part{.path = atom.path,
            .role = role_of_object(atom),
            .is_walkway = facts.is_walkway,
            .gives_light = facts.gives_light,
            .is_spawn_point = facts.role == Role::spawn_point && !never_walks(atom),
            .support = facts.support,
            .chute = facts.chute,
            .needs = facts.needs,
            .controls = controls_of(atom)};
  if (part.is_spawn_point)
    part.job = std::string(
        trim_end(fmt::format("{} {}", atom.path, atom.atom().var("name").value_or(""))));
  if (part.role == Role::marker) return part;
  part.holds_air = sides_that_hold_air(atom, part.role);
  if (part.role == Role::other || part.role == Role::apc) find_mount(atom, part);
  part.is_dense = part.role == Role::table || part.role == Role::window ||
                  (part.role == Role::other && is_dense(atom, false));
  part.is_furniture = facts.is_dense;
  part.stands_in_walls = part.role == Role::other && facts.stands_in_walls;
  if (facts.role == Role::pane && part.role == Role::pane)
    part.blocks = sides_of(Ports::end, atom.dir());
  if (part.is_dense && part.role == Role::other && facts.is_anchored &&
      atom.number("anchored", facts.is_anchored) != 0)
    part.blocks = ends::sides;
  if ((part.role == Role::door || part.role == Role::shutter) && part.holds_air != 0)
    part.doors_elsewhere = other_cells_of_door(atom);
  if (facts.builds_airlock) part.doors_elsewhere = doors_of_chamber(atom);
  if (part.role == Role::apc) part.powers = atom.text("areastring").value_or("");
  part.link = link_of(atom, has_numbered_cables);
  if (part.link) part.link->dir = atom.dir();
  return part;
}

}  // namespace mapgraft
