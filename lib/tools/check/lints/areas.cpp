// apc-count and area-changed.

#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint apc_count{"apc-count",
                         Topic::play,
                         "An area loses its only APC, or gains a second one, or a new area that "
                         "needs power has none. An APC with an "
                         "`areastring` counts for the area that it names.",
                         "Keep exactly one APC in the area.",
                         WarningPolicy::Level::warning,
                         Lint::Reach::map};
constexpr Lint area_changed{"area-changed", Topic::play,
                            "A floor that has air ends up in a space area. Or, on a station, a "
                            "cell is moved to an area that was not in or next to the site. A new "
                            "area counts only under the guidelines.",
                            "Give the cell the right area, or `/area/template_noop`."};

namespace {

bool is_floor_in_space(const Cell& cell) {
  return cell.air == Air::air && cell.has(Role::floor) && cell.area_needs.is_space;
}

void find_wrong_apc_counts(Comparison& maps) {
  struct Change {
    DrawnMap::Area by;
    std::optional<Coord> lost_at, gained_at;
    std::optional<Coord> needs_one_at;  // a floor that it has gained
    bool takes_over_unpowered = false;  // as when an area that has no APC is renamed
  };
  std::map<std::string_view, Change> changes;
  for (const Coord at : maps.changed) {
    const Cell& before = maps.drawn.world[at];
    const Cell& after = maps.rolled.world[at];
    if (before.area != after.area || before.is_floor() != after.is_floor()) {
      changes[before.area].by.floors -= before.is_floor() ? 1 : 0;
      changes[after.area].by.floors += after.is_floor() ? 1 : 0;
      if (before.area != after.area && after.is_floor() && after.area_needs.needs_apc) {
        changes[after.area].needs_one_at = at;
        if (before.is_floor() && before.area_needs.needs_apc &&
            maps.drawn.area(before.area).apcs == 0)
          changes[after.area].takes_over_unpowered = true;
      }
    }
    if (before.powers == after.powers) continue;
    std::map<std::string_view, int> gains;
    for (const std::string_view area : before.powers) --gains[area];
    for (const std::string_view area : after.powers) ++gains[area];
    for (const auto& [area, gain] : gains) {
      if (gain == 0) continue;
      Change& change = changes[area];
      change.by.apcs += gain;
      (gain < 0 ? change.lost_at : change.gained_at) = at;
      maps.apc_changes.emplace_back(area, at);
    }
  }
  const auto in_roll = [&](std::string_view area) {
    const DrawnMap::Area was = maps.drawn.area(area);
    const auto change = changes.find(area);
    const DrawnMap::Area by = change == changes.end() ? DrawnMap::Area{} : change->second.by;
    return DrawnMap::Area{was.floors + by.floors, was.apcs + by.apcs};
  };
  const auto add = [&](std::string_view area, Coord at, std::string what) {
    maps.problems.push_back({&apc_count, at, std::move(what), {at}, area});
  };
  for (const auto& [area, change] : changes) {
    if ((change.by.apcs == 0 && !change.needs_one_at) || area == noop_area) continue;
    const DrawnMap::Area now = in_roll(area);
    if (change.needs_one_at && now.floors == change.by.floors) {
      maps.apc_changes.emplace_back(area, *change.needs_one_at);
      if (now.apcs == 0 && !change.takes_over_unpowered && maps.drawn.census().has_apcs)
        add(area, *change.needs_one_at, fmt::format("brings the area {}, which has no APC", area));
    }
    const auto does_without = [&, &area = area](const Cell& cell) {
      return cell.area == area && !cell.area_needs.needs_apc;
    };
    if (now.apcs == 0 && now.floors > 0 && change.lost_at &&
        !(maps.is_plain && does_without(maps.rolled.world[*change.lost_at])))
      add(area, *change.lost_at, fmt::format("takes away the last APC of {}", area));
    if (now.apcs > 1 && change.by.apcs > 0 && change.gained_at)
      add(area, *change.gained_at, fmt::format("leaves {} with {} APCs", area, now.apcs));
  }
  for (const Patch& patch : maps.patches) {
    if (patch.precedents == nullptr) continue;
    for (const std::string_view area : patch.precedents->apc_areas) {
      if (area == noop_area || in_roll(area).apcs != 0 || maps.drawn.area(area).apcs != 0) continue;
      const std::optional<Coord> floor = patch.box.find([&](Coord at) {
        return maps.rolled.world[at].area == area && maps.rolled.world[at].is_floor();
      });
      if (floor)
        add(area, *floor, fmt::format("gives {} no APC, though another variant has one", area));
    }
  }
}

// A placeholder says nothing of the areas that belong in it. There, an area is foreign only if
// some variants do without it.
void find_foreign_areas(Comparison& maps, const Patch& patch) {
  const World& before = maps.drawn.world;
  const World& after = maps.rolled.world;
  std::set<std::string_view> touched;
  patch.box.for_each([&](Coord at) {
    if (before.grid[at] == after.grid[at] || after[at].is_wall()) return;
    const std::string_view area = after[at].area;
    if (area == before[at].area || after[at].area_needs.is_space || area == noop_area) return;
    if (touched.empty()) {
      patch.box.widened(1).intersected(before.grid.box()).for_each([&](Coord near) {
        touched.insert(before[near].area);
      });
    }
    // An area that the map lacks is a room that the variant means to add.
    if (touched.contains(area) || (!maps.drawn.has_guidelines && maps.drawn.area(area).floors == 0))
      return;
    if (const Precedents* precedents = patch.precedents) {
      const auto uses = precedents->areas.find(area);
      const bool is_usual = precedents->all.size() > 1 && uses != precedents->areas.end() &&
                            uses->second == precedents->all;
      if (is_usual || before[at].area_needs.is_space || before[at].area == noop_area) return;
    }
    maps.problems.push_back(
        {&area_changed,
         at,
         fmt::format("moves a cell from {} to {}, which the site does not touch", before[at].area,
                     area),
         {at},
         area});
  });
}

void find_area_problems(Comparison& maps) {
  find_wrong_apc_counts(maps);
  for (const Coord at : maps.changed) {
    const Cell& cell = maps.rolled.world[at];
    const Cell& old = maps.drawn.world[at];
    // A mapper who gives air to a floor outside means to.
    const bool was_outside = maps.is_plain && old.has(Role::floor) && old.area_needs.is_space;
    if (!maps.drawn.simulates_air || !is_floor_in_space(cell) || is_floor_in_space(old) ||
        was_outside)
      continue;
    maps.problems.push_back({&area_changed,
                             at,
                             fmt::format("puts a floor with air in {}", cell.area),
                             {at},
                             cell.area});
  }
  if (!maps.drawn.is_station) return;
  for (const Patch& patch : maps.patches) find_foreign_areas(maps, patch);
}

}  // namespace

extern const Detector areas_detector{.lints = {&apc_count, &area_changed},
                                     .helps_with = {&power_cut},
                                     .compare = find_area_problems};

}  // namespace mapgraft::lint
