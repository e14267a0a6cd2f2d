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

// The cells that one can walk to from here, if they are few and have no way on. One can step off a
// machine. The result is empty if there is a way out.
std::set<Coord> trap_around(const Graph& ways, Coord start) {
  const World& world = ways.world();
  std::set<Coord> seen = {start};
  if (world[start].is_solid()) return seen;
  for (std::vector<Coord> waiting = {start}; !waiting.empty();) {
    const Coord at = waiting.back();
    waiting.pop_back();
    const auto add = [&](Node next) {
      if (seen.insert(next.at).second) waiting.push_back(next.at);
    };
    const Link off_a_machine{Network::ways, ends::sides};
    ways.for_each_neighbour(ways.find(at).value_or(Node{at, &off_a_machine}), add);
    const auto leads_out = [&](Step to) {
      return !world.holds(at.moved(to)) ||
             (world[at.moved(to)].has(Role::space) && !world[at.moved(to)].is_solid() &&
              !world[at.moved(to)].is_floor());
    };
    if (seen.size() > largest_trap || world[at].has(Role::ladder) ||
        std::ranges::any_of(four_ways, leads_out))
      return {};
  }
  return seen;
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
      if (!is_closed) continue;
      for (const Step to : {Step{}, four_ways[0], four_ways[1], four_ways[2], four_ways[3]}) {
        if (!after_.find(at.moved(to)) || seen_.contains(at.moved(to))) continue;
        const std::set<Coord> trap = trap_around(after_, at.moved(to));
        maps_.effort += 200 * (trap.empty() ? largest_trap : trap.size());
        seen_.insert(trap.begin(), trap.end());
        for (const Coord cell : trap) {
          if (spawn_on(now[cell]) != nullptr) examine(cell, at);
        }
      }
    }
  }

 private:
  // A map that is one closed room has no outside to walk to.
  bool has_more_beside(const std::set<Coord>& trap) {
    return std::ranges::any_of(trap, [&](Coord at) {
      return Box{at, {}}
          .widened(2)
          .find([&](Coord next) {
            const std::optional<Node> node = trap.contains(next) ? std::nullopt : after_.find(next);
            return node && after_.nodes_with(*node).size() > trap.size();
          })
          .has_value();
    });
  }

  void examine(Coord spawn, Coord cause) {
    if (told_.contains(spawn)) return;
    const std::set<Coord> trap = trap_around(after_, spawn);
    if (trap.empty()) return;
    told_.insert(trap.begin(), trap.end());
    const bool is_in_wall = after_.world()[spawn].is_solid();
    if (!is_in_wall && !has_more_beside(trap)) return;
    // Those that were shut in before are meant to be, and so are more of them in the same room.
    const std::set<Coord> old_trap = trap_around(before_, spawn);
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
  std::set<Coord> seen_;  // cells of traps
  std::set<Coord> told_;
};

}  // namespace

extern const Detector spawns_detector{
    .lints = {&spawn_trapped}, .compare = [](Comparison& maps) { SpawnChecker(maps).run(); }};

}  // namespace mapgraft::lint
