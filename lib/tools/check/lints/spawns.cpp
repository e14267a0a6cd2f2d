// spawn-trapped.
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

  void examine(Coord spawn, Coord cause) {
    if (told_.contains(spawn)) return;
    const std::vector<Coord> trap = trap_around(after_, spawn);
    if (trap.empty()) return;
    told_.insert(trap.begin(), trap.end());
    const bool is_in_wall = after_.world()[spawn].is_solid();
    if (!is_in_wall && !has_more_beside(trap)) return;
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

}  // namespace

extern const Detector spawns_detector{
    .lints = {&spawn_trapped}, .compare = [](Comparison& maps) { SpawnChecker(maps).run(); }};

}  // namespace mapgraft::lint
