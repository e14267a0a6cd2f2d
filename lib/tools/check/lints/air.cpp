// breach: a floor with air that is joined to space, or to an airless floor.
#include <algorithm>
#include <cstdlib>
#include <queue>

#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint breach{"breach", Topic::play,
                      "A floor that has air is open to space, to an airless floor or to a planet's "
                      "own air, on its level or through a hole.",
                      "Put back the wall, window or door, or make the floor airless."};

namespace {

class BreachFinder {
 public:
  explicit BreachFinder(Comparison& maps)
      : maps_(maps), before_(maps.drawn.world), after_(maps.rolled.world) {}

  void run() {
    for (const Coord at : maps_.changed) {
      examine_lost_doors(at);
      if (!differs(at)) continue;
      note_if_leaky(at, at);
      for (const Reach& side : six_sides) {
        const Coord next = beyond(at, side);
        if (!after_.holds(next)) continue;
        if (side.z == 0) note_if_leaky(next, at);
        examine(at, side);
        if (!differs(next)) examine(next, reverse(side));
      }
    }
    find_joined_rooms();
    // A placeholder may be drawn open to space. If one variant closes it, all should.
    for (const Patch& patch : maps_.patches) {
      if (patch.precedents == nullptr || !patch.precedents->can_be_airtight) continue;
      patch.box.for_each([&](Coord at) {
        if (const std::optional<Coord> next = find_leak(after_, at)) report(at, *next);
      });
    }
  }

 private:
  bool differs(Coord at) const {
    return before_[at].air != after_[at].air || before_[at].holds_air != after_[at].holds_air ||
           before_[at].turf->is_hole != after_[at].turf->is_hole;
  }

  // The other cells of a wide door, or of a spawner, that was here.
  void examine_lost_doors(Coord from) {
    for (const Part* part : before_[from].objects) {
      for (const Step step : part->doors_elsewhere) {
        const Coord at = from.moved(step);
        for (const Reach& side : four_sides) {
          const Coord next = beyond(at, side);
          if (!after_.holds(at) || !after_.holds(next) || differs(at) || differs(next)) continue;
          const size_t known = maps_.problems.size();
          examine(at, side);
          examine(next, reverse(side));
          if (maps_.problems.size() > known) maps_.problems.back().causes = {from};
        }
      }
    }
  }

  void note_if_leaky(Coord cell, Coord changed) {
    const std::optional<Node> old = maps_.drawn[Network::air].find(cell);
    if (old && !was_airtight(*old)) maps_.by_leaky_rooms.emplace_back(cell, changed);
  }

  void examine(Coord at, const Reach& side) {
    if (leaks(after_, at, side) && !leaks(before_, at, side) && is_worse(at))
      report(at, beyond(at, side));
  }

  void report(Coord at, Coord next) {
    const char* outside = after_[next].air == Air::planet ? "the planet's air"
                          : after_[next].has(Role::floor) ? "an airless floor"
                                                          : "space";
    Problem problem{
        &breach,
        at,
        fmt::format("lets the air at ({}) out to {} at ({})", at.text(), outside, next.text()),
        {}};
    for (const Coord cell : {at, next}) {
      if (differs(cell)) problem.causes.push_back(cell);
    }
    if (problem.causes.empty()) problem.causes.push_back(at);
    problem.at = problem.causes[0];
    maps_.problems.push_back(std::move(problem));
  }

  // A sound room that is opened into one that is drawn open to space.
  void find_joined_rooms() {
    Graph& old_air = maps_.drawn[Network::air];
    std::map<const Patch*, std::vector<std::pair<Coord, Node>>>
        openings;  // each with the old air beside it
    for (const Coord at : maps_.changed) {
      if (after_[at].air != Air::air || !differs(at)) continue;
      for (const Coord next :
           {at, at.moved(0, 1), at.moved(1, 0), at.moved(0, -1), at.moved(-1, 0)}) {
        const std::optional<Node> old = old_air.find(next);
        if (old && after_[next].air == Air::air)
          openings[maps_.patch_at(at)].emplace_back(at, *old);
      }
    }
    for (const auto& [patch, sides] : openings) {
      Join all;
      for (const auto& [at, old] : sides) all.push_back(old);
      Graph nearby(before_, Network::air,
                   patch != nullptr ? patch->box.widened(2) : before_.grid.box());
      if (!find_gap(nearby, all) ||
          std::ranges::all_of(all, [&](Node it) { return was_airtight(it); }))
        continue;
      for (const auto& [at, old] : sides) {
        if (!was_airtight(old)) continue;
        maps_.opens_leaky_room = true;
        examine_opening(at, old.at);
      }
    }
  }

  void examine_opening(Coord opening, Coord sound) {
    Graph& air = maps_.rolled[Network::air];
    const size_t room = air.component_of(air.find(sound).value_or(Node{}));
    if (room != air.component_of(air.find(opening).value_or(Node{})) ||
        !is_worse_.try_emplace(room, true).second)
      return;
    for (const Node& node : air.nodes_of(room)) {
      if (!find_leak(after_, node.at)) continue;
      const std::string what =
          fmt::format("opens the room at ({}) into one that loses its air at ({})", sound.text(),
                      node.at.text());
      return maps_.problems.push_back({&breach, opening, what, {opening}});
    }
  }

  // One more hole in a room that was drawn open to space makes it no worse.
  bool is_worse(Coord at) {
    Graph& air = maps_.rolled[Network::air];
    const size_t room = air.component_of(air.find(at).value_or(Node{}));
    const auto [known, is_new] = is_worse_.try_emplace(room, true);
    if (!is_new) return known->second;
    for (const Node& node : air.nodes_of(room)) {
      const std::optional<Node> old = maps_.drawn[Network::air].find(node.at);
      if (!old) continue;
      if (was_airtight(*old)) return known->second = true;
      known->second = false;
    }
    return known->second;
  }

  // It goes to the farthest cell first, since a large room leaks at its edge, and stops at the
  // first leak.
  bool was_airtight(Node start) {
    std::unordered_map<size_t, bool>& known = maps_.drawn.is_airtight;
    const auto index_of = [&](Node node) { return before_.grid.index_of(node.at); };
    const auto is_nearer = [&](Node a, Node b) {
      const auto distance = [&](Coord at) {
        return std::abs(at.x - start.at.x) + std::abs(at.y - start.at.y);
      };
      return distance(a.at) < distance(b.at);
    };
    if (const auto found = known.find(index_of(start)); found != known.end()) return found->second;
    std::priority_queue<Node, std::vector<Node>, decltype(is_nearer)> waiting(is_nearer);
    std::vector<size_t> room;
    bool is_tight = true;
    const auto add = [&](Node node) {
      const auto [cell, is_new] = known.try_emplace(index_of(node), true);
      is_tight = is_tight && cell->second;
      if (!is_new) return;
      room.push_back(cell->first);
      waiting.push(node);
    };
    for (add(start); is_tight && !waiting.empty();) {
      const Node node = waiting.top();
      waiting.pop();
      is_tight = !find_leak(before_, node.at);
      maps_.drawn[Network::air].for_each_neighbour(node, add);
    }
    for (const size_t cell : room) known[cell] = is_tight;
    return is_tight;
  }

  Comparison& maps_;
  const World& before_;
  const World& after_;
  std::map<size_t, bool> is_worse_;  // by component of the roll's air
};

}  // namespace

extern const Detector air_detector{.lints = {&breach}, .compare = [](Comparison& maps) {
                                     if (maps.drawn.simulates_air) BreachFinder(maps).run();
                                   }};

}  // namespace mapgraft::lint
