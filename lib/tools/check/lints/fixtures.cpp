// What is wrong on one cell, or between it and the next: in-wall, duplicate, door-blocked,
// mount-without-wall and mounts-overlap.
#include <algorithm>

#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint door_blocked{"door-blocked", Topic::play,
                            "A door opens onto a wall, or onto a machine that cannot be moved.",
                            "Clear the cell in front of the door, or remove the door."};
constexpr Lint in_wall{"in-wall",
                       Topic::play,
                       "A door or a dense object is inside a wall.",
                       "Move it. If the object belongs to the map, give the variant a real turf on "
                       "that cell, which removes the map's objects.",
                       WarningPolicy::Level::warning,
                       Lint::Reach::cell};
constexpr Lint mounts_overlap{
    "mounts-overlap",
    Topic::play,
    "Two things hang on the same spot of a wall, so that one hides the other.",
    "Move one, or shift it along the wall.",
    WarningPolicy::Level::warning,
    Lint::Reach::cell};
constexpr Lint mount_without_wall{
    "mount-without-wall", Topic::play,
    "A light, an alarm or another wall-mounted object has no wall behind it. A button, a switch, "
    "an intercom, a telescreen or a sign may be on a table instead.",
    "Turn it, move it, or put the wall back."};
constexpr Lint duplicate{
    "duplicate",
    Topic::play,
    "A cell ends up with the same cable, pipe or wall light twice, or with two doors, tables or "
    "windows.",
    "Remove the object from the variant. Where the variant has a noop turf, the map's objects "
    "stay.",
    WarningPolicy::Level::warning,
    Lint::Reach::cell,
    Lint::InChange::warned_of_new_maps};

namespace {

struct Flaw {
  const Lint* lint;
  std::string_view subject;
  const Part* part;
  const Part* overlapped = nullptr;

  // A door that is blocked in the drawn map is no worse for being of another type.
  bool is_like(const Flaw& other) const {
    return lint == other.lint && subject == other.subject &&
           (lint == &in_wall ? part->path == other.part->path : part->mount == other.part->mount);
  }
};

// What two of them are called, or "" if they may share a cell.
std::string_view name_as_duplicates(const Part& a, const Part& b) {
  if (a.link && b.link && a.link->ends != 0 && a.link->is_like(*b.link) &&
      (!a.link->is_machine || a.path == b.path)) {
    if (a.link->network != Network::cables) return "pipes";
    return a.link->is_machine ? "" : "cables";
  }
  if (a.gives_light && a.path == b.path && a.mount != Step{} && a.mount == b.mount) return "lights";
  if (a.role != b.role) return "";
  if (a.role == Role::pane) return a.holds_air == b.holds_air && a.path == b.path ? "windows" : "";
  return a.role == Role::door     ? "doors"
         : a.role == Role::table  ? "tables"
         : a.role == Role::window ? "windows"
                                  : "";
}

// A grille can be cut, and is often put behind a door on purpose.
bool stops_a_door(const Cell& cell) { return cell.is_wall() || cell.has(Role::window); }

// A machine does too, unless it has a cupboard to itself.
bool stops_a_door(const World& world, Coord at) {
  if (!world.holds(at)) return false;
  const auto is_open = [&](Step to) {
    return world.holds(at.moved(to)) && !world[at.moved(to)].is_solid();
  };
  return stops_a_door(world[at]) ||
         (world[at].blocked == ends::sides && std::ranges::count_if(four_ways, is_open) > 1);
}

// Buttons and signs are set side by side, a quarter of a cell apart.
bool overlap(const Part& a, const Part& b) {
  constexpr int least_apart = 4;
  return a.hangs_at && b.hangs_at && std::abs(a.hangs_at->x - b.hangs_at->x) < least_apart &&
         std::abs(a.hangs_at->y - b.hangs_at->y) < least_apart;
}

// The sides of a door that are no way through it: walls, windows, and the other leaves of a wide
// door.
Ends closed_sides(const World& world, Coord at) {
  Ends closed = 0;
  Ends doors = 0;
  for (const Reach& side : four_sides) {
    const Coord next = beyond(at, side);
    if (stops_a_door(world, next)) closed |= side.from;
    if (world.holds(next) && world[next].has(Role::door)) doors |= side.from;
  }
  // Between two walls, the next door is one to go through.
  constexpr Ends upright = ends::north | ends::south;
  constexpr Ends level = ends::east | ends::west;
  if ((closed & upright) == upright || (closed & level) == level) return closed;
  return closed | doors;
}

bool leads_through(Ends closed) {
  return (closed & (ends::north | ends::south)) == 0 || (closed & (ends::east | ends::west)) == 0;
}

// Two rows of doors may stand back to back, as where a shuttle docks.
bool leads_through_other_doors(const World& world, Coord at) {
  const auto opens_to = [&](Step to) {
    const Coord next = at.moved(to);
    const Coord end = world.holds(next) && world[next].has(Role::door) ? next.moved(to) : next;
    return !stops_a_door(world, end) && (!world.holds(end) || !world[end].has(Role::door));
  };
  return (opens_to({0, 1}) && opens_to({0, -1})) || (opens_to({1, 0}) && opens_to({-1, 0}));
}

// A door on a corner is not blocked, and one on a table is a hatch.
bool is_blocked_door(const World& world, Coord at) {
  if (world[at].has(Role::table) || leads_through(closed_sides(world, at))) return false;
  int exits = 0;
  bool meets_a_wall = false;
  for (const Reach& side : four_sides) {
    const Coord next = beyond(at, side);
    exits += !world.holds(next) || (!stops_a_door(world, next) && !world[next].has(Role::door));
    meets_a_wall = meets_a_wall || (world.holds(next) && world[next].is_wall());
  }
  return exits < 2 && meets_a_wall && !leads_through_other_doors(world, at);
}

// A sign may hang on a fence.
bool can_hold_a_mount(const Cell& cell) {
  return cell.is_solid() || cell.has(Role::false_wall) || cell.has(Role::pane) ||
         cell.has(Role::fence);
}

// A button may lie on a table.
bool hangs_on_nothing(const World& world, Coord at, const Part& part) {
  const auto holds = [&](int x, int y) {
    const Coord next = at.moved(x, y);
    return !world.holds(next) || can_hold_a_mount(world[next]) ||
           (part.support != Support::wall && world[next].has(Role::table));
  };
  if (part.finds_own_wall)
    return !holds(0, 0) &&
           std::ranges::none_of(four_ways, [&](Step to) { return holds(to.x, to.y); });
  const Step mount = part.mount;
  return !holds(0, 0) && !holds(mount.x, mount.y) && !holds(mount.x, 0) && !holds(0, mount.y);
}

std::vector<Flaw> flaws_at(const World& world, Coord at) {
  constexpr size_t most_compared = 64;
  std::vector<Flaw> flaws;
  const Cell& cell = world[at];
  std::vector<const Part*> earlier;
  for (const Part* part : cell.objects) {
    if (cell.is_wall() && !part->stands_in_walls && (part->is_dense || part->role == Role::door)) {
      flaws.push_back({&in_wall, "", part});
    } else if (part->role == Role::door && is_blocked_door(world, at)) {
      flaws.push_back({&door_blocked, "", part});
    }
    // Out of doors, a sign stands on a post.
    const bool may_stand = cell.air == Air::other && part->support == Support::post;
    if ((part->mount != Step{} || part->finds_own_wall) && !may_stand &&
        hangs_on_nothing(world, at, *part))
      flaws.push_back({&mount_without_wall, "", part});
    if (!part->link && !part->hangs_at && !part->gives_light && part->role == Role::other) continue;
    for (const Part* other : earlier) {
      const std::string_view both = name_as_duplicates(*part, *other);
      if (!both.empty()) flaws.push_back({&duplicate, both, part});
      if (overlap(*part, *other)) flaws.push_back({&mounts_overlap, "", part, other});
    }
    if (earlier.size() < most_compared) earlier.push_back(part);
    if (flaws.size() > most_compared) break;
  }
  return flaws;
}

std::string describe(const Flaw& flaw, const World& world, Coord at) {
  const std::string_view path = flaw.part->path;
  if (flaw.lint == &in_wall) return fmt::format("leaves {} inside a wall", path);
  if (flaw.lint == &door_blocked) {
    std::string_view obstacle = "a wall";
    for (const Step to : four_ways) {
      if (!world.holds(at.moved(to)) || world[at.moved(to)].is_solid()) continue;
      const Part* machine =
          world[at.moved(to)].find([](const Part& it) { return it.blocks == ends::sides; });
      if (machine != nullptr) obstacle = machine->path;
    }
    return fmt::format("leaves {} opening onto {}", path, obstacle);
  }
  if (flaw.lint == &mounts_overlap)
    return fmt::format("hangs {} and {} on the same spot", flaw.overlapped->path, path);
  if (flaw.part->finds_own_wall) return fmt::format("leaves {} with no wall beside it", path);
  if (flaw.lint == &duplicate)
    return fmt::format("leaves two {} of one kind on a cell: {}", flaw.subject, path);
  const Step to = flaw.part->mount;
  return fmt::format("leaves {} with no wall to its {}{}", path,
                     to.y > 0   ? "north"
                     : to.y < 0 ? "south"
                                : "",
                     to.x > 0   ? "east"
                     : to.x < 0 ? "west"
                                : "");
}

bool differs_in_build(const Cell& a, const Cell& b) {
  return stops_a_door(a) != stops_a_door(b) || a.blocked != b.blocked ||
         can_hold_a_mount(a) != can_hold_a_mount(b) || a.has(Role::table) != b.has(Role::table);
}

void examine(Comparison& maps, Coord at) {
  const World& before = maps.drawn.world;
  const World& after = maps.rolled.world;
  if (after[at].objects.empty()) return;
  std::vector<Flaw> flaws = flaws_at(after, at);
  // A door that led straight through must still do so, whatever else lies beside it.
  const auto is_newly_closed = [&](const Reach& side) {
    const Coord next = beyond(at, side);
    return stops_a_door(after, next) && !stops_a_door(before, next);
  };
  const auto door = std::ranges::find(after[at].objects, Role::door, &Part::role);
  if (door != after[at].objects.end() && before[at].has(Role::door) && !after[at].is_wall() &&
      !after[at].has(Role::table) && leads_through(closed_sides(before, at)) &&
      !leads_through(closed_sides(after, at)) && std::ranges::any_of(four_sides, is_newly_closed)) {
    flaws.push_back({&door_blocked, "", *door});
  }
  if (flaws.empty()) return;

  const std::vector<Flaw> old_flaws = flaws_at(before, at);
  for (const Flaw& flaw : flaws) {
    if (std::ranges::any_of(old_flaws, [&](const Flaw& old) { return old.is_like(flaw); }))
      continue;
    Problem problem{flaw.lint, at, describe(flaw, after, at), {}, flaw.subject};
    const auto blame_if_changed = [&](Coord next) {
      if (after.holds(next) && differs_in_build(before[next], after[next]))
        problem.causes.push_back(next);
    };
    const bool was_there =
        std::ranges::find(before[at].objects, flaw.part) != before[at].objects.end();
    // A mapper may mean to put scenery in a wall.
    const bool is_scenery =
        flaw.part->role == Role::other && flaw.part->blocks == 0 && !flaw.part->is_furniture;
    if (maps.is_plain && flaw.lint == &in_wall && is_scenery && !was_there) continue;
    if (was_there && flaw.lint == &mount_without_wall) blame_if_changed(at.moved(flaw.part->mount));
    const bool looks_around = flaw.lint == &door_blocked || flaw.part->finds_own_wall;
    for (const Reach& side : four_sides) {
      if (was_there && looks_around) blame_if_changed(beyond(at, side));
    }
    if (problem.causes.empty()) problem.causes.push_back(at);
    maps.problems.push_back(std::move(problem));
  }
}

void find_misplaced_fixtures(Comparison& maps) {
  const World& before = maps.drawn.world;
  const World& after = maps.rolled.world;
  for (const Coord at : maps.changed) {
    examine(maps, at);
    if (!differs_in_build(before[at], after[at])) continue;
    Box{at, {}}.widened(1).intersected(after.grid.box()).for_each([&](Coord next) {
      if (before.grid[next] == after.grid[next]) examine(maps, next);
    });
  }
}

}  // namespace

extern const Detector fixtures_detector{
    .lints = {&door_blocked, &in_wall, &mount_without_wall, &mounts_overlap, &duplicate},
    .compare = find_misplaced_fixtures};

}  // namespace mapgraft::lint
