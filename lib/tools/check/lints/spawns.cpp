// spawn-trapped, and required-missing for a plain change.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint spawn_trapped{
    "spawn-trapped",
    Topic::play,
    "A player who starts at a spawn point is in a wall, or cannot walk out to the rest of the map.",
    "Move the spawn point, or leave it a way out.",
    WarningPolicy::Level::warning,
    Lint::Reach::map};

namespace {

constexpr size_t largest_trap = 400;

const Part* spawn_on(const Cell& cell) { return cell.find(std::mem_fn(&Part::is_spawn_point)); }

// The cells that one can walk to from here, if they are few and have no way on; or else none.
std::vector<Coord> trap_around(Graph& ways, Coord start) {
  const World& world = ways.world();
  if (world[start].is_solid()) return {start};
  std::set<size_t> parts;
  if (const std::optional<Node> node = ways.find(start)) {
    parts.insert(ways.component_of(*node));
  } else {
    const Link off_a_machine{Network::ways, ends::sides};
    ways.for_each_neighbour({start, &off_a_machine},
                            [&](Node next) { parts.insert(ways.component_of(next)); });
  }
  std::vector<Coord> cells;
  if (!ways.find(start)) cells.push_back(start);
  for (const size_t part : parts) {
    if (cells.size() + ways.nodes_of(part).size() > largest_trap) return {};
    for (const Node& node : ways.nodes_of(part)) cells.push_back(node.at);
  }
  const auto leads_out = [&](Coord at) {
    return world[at].has(Role::ladder) || std::ranges::any_of(four_ways, [&](Step to) {
             const Coord next = at.moved(to);
             return !world.holds(next) || (world[next].has(Role::space) &&
                                           !world[next].is_solid() && !world[next].is_floor());
           });
  };
  return std::ranges::any_of(cells, leads_out) ? std::vector<Coord>() : cells;
}

class SpawnChecker {
 public:
  explicit SpawnChecker(Comparison& maps)
      : maps_(maps), before_(maps.drawn[Network::ways]), after_(maps.rolled[Network::ways]) {}

  void run() {
    const World& old = before_.world();
    const World& now = after_.world();
    for (const Coord at : maps_.changed) {
      const bool is_closed = (old[at].ways() & ~now[at].ways()) != 0;
      if (spawn_on(now[at]) != nullptr && (is_closed || spawn_on(old[at]) == nullptr))
        examine(at, at);
      if (!is_closed || !maps_.drawn.census().has_spawn_points) continue;
      for (const Step to : {Step{}, four_ways[0], four_ways[1], four_ways[2], four_ways[3]}) {
        const std::optional<Node> node = after_.find(at.moved(to));
        if (node && seen_.insert(after_.component_of(*node)).second)
          examine_all_in(after_.nodes_with(*node), at);
      }
    }
  }

 private:
  void examine_all_in(const std::vector<Node>& room, Coord cause) {
    if (room.size() > largest_trap) return;
    for (const Node& node : room) {
      if (spawn_on(after_.world()[node.at]) != nullptr) examine(node.at, cause);
    }
  }

  // A map that is one closed room has no outside to walk to.
  bool has_more_beside(const std::vector<Coord>& trap) {
    const auto is_in_more = [&](Coord at) {
      const std::optional<Node> node = after_.find(at);
      return node && after_.nodes_with(*node).size() > trap.size();
    };
    return std::ranges::any_of(trap, [&](Coord at) {
      return Box{at, {}}.widened(2).find(is_in_more).has_value();
    });
  }

  // A new room with no door, on a map whose players start elsewhere.
  bool is_apart_from_all_others(const std::vector<Coord>& trap) {
    return maps_.drawn.census().has_spawn_points && std::ranges::none_of(trap, [&](Coord at) {
             return before_.world()[at].is_floor() || after_.world()[at].has(Role::door);
           });
  }

  void examine(Coord spawn, Coord cause) {
    if (told_.contains(spawn)) return;
    const std::vector<Coord> trap = trap_around(after_, spawn);
    if (trap.empty()) return;
    told_.insert(trap.begin(), trap.end());
    const bool is_in_wall = after_.world()[spawn].is_solid();
    if (!is_in_wall && !has_more_beside(trap) && !is_apart_from_all_others(trap)) return;
    // Those that were shut in before are meant to be, and so are more of them in the same room.
    const std::vector<Coord> old_trap = trap_around(before_, spawn);
    const auto had_spawn = [&](Coord at) { return spawn_on(before_.world()[at]) != nullptr; };
    if (old_trap.size() <= 2 * trap.size() && std::ranges::any_of(old_trap, had_spawn)) return;
    const std::string_view path = spawn_on(after_.world()[spawn])->path;
    maps_.problems.push_back(
        {&spawn_trapped,
         spawn,
         fmt::format(
             "leaves {} at ({}) {}", path, spawn.text(),
             is_in_wall ? "in a wall" : fmt::format("shut in {}", count_of(trap.size(), "cell"))),
         {cause},
         path});
  }

  Comparison& maps_;
  Graph& before_;
  Graph& after_;
  std::set<size_t> seen_;  // components of the roll
  std::set<Coord> told_;
};

// counts.cpp does this for rolls. A spawn point that has another in its place is renamed.
void find_lost_jobs(Comparison& maps) {
  std::map<std::string_view, Coord> lost;
  for (const Coord at : maps.changed) {
    const Part* old = spawn_on(maps.drawn.world[at]);
    if (old != nullptr && spawn_on(maps.rolled.world[at]) == nullptr) lost.emplace(old->job, at);
  }
  if (lost.empty()) return;
  maps.rolled.world.for_each_cell(spawn_on, [&](Coord, const Cell& cell) {
    cell.for_each_part([&](const Part& it) { lost.erase(it.job); });
  });
  for (const auto& [job, at] : lost)
    maps.problems.push_back(
        {&required_missing, at, fmt::format("takes away the last {}", job), {at}, job});
}

void find_spawn_problems(Comparison& maps) {
  SpawnChecker(maps).run();
  if (maps.is_plain) find_lost_jobs(maps);
}

}  // namespace

extern const Detector spawns_detector{.lints = {&spawn_trapped}, .compare = find_spawn_problems};

}  // namespace mapgraft::lint
