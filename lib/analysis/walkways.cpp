#include "analysis/walkways.hpp"

#include <map>

namespace mapgraft {
namespace {

template <class Test>
int count_exits(const Walkable& cells, Coord at, Test test) {
  int exits = 0;
  for (const Step way : four_ways) {
    const Coord next = at.moved(way.x, way.y);
    exits += cells.size().holds(next) && cells[next] != 0 && test(next) ? 1 : 0;
  }
  return exits;
}

bool is_dead_end(const Walkable& cells, Coord at) {
  return cells[at] != 0 && count_exits(cells, at, [](Coord) { return true; }) == 1;
}

// Numbers the joined parts of `within`, from 1.
Grid<int> number_parts(const Walkable& cells, const Box& within) {
  Grid<int> parts(cells.size());
  int count = 0;
  within.for_each([&](Coord start) {
    if (cells[start] == 0 || parts[start] != 0) return;
    parts[start] = ++count;
    for (std::vector<Coord> open = {start}; !open.empty();) {
      const Coord at = open.back();
      open.pop_back();
      for (const Step way : four_ways) {
        const Coord next = at.moved(way.x, way.y);
        if (!within.holds(next) || cells[next] == 0 || parts[next] != 0) continue;
        parts[next] = count;
        open.push_back(next);
      }
    }
  });
  return parts;
}

}  // namespace

std::optional<Coord> find_new_dead_end(const Walkable& before, const Walkable& after,
                                       const Box& box) {
  std::optional<Coord> found;
  box.widened(1).intersected(after.box()).for_each([&](Coord at) {
    if (!found && is_dead_end(after, at) && !is_dead_end(before, at)) found = at;
  });
  return found;
}

std::optional<std::pair<Coord, Coord>> find_cut_path(const Walkable& before, const Walkable& after,
                                                     const Box& box) {
  const Box around = box.widened(1).intersected(before.box());
  const Grid<int> old_parts = number_parts(before, around);
  const Grid<int> new_parts = number_parts(after, around);
  std::map<int, Coord> first_entrances;
  std::optional<std::pair<Coord, Coord>> found;
  around.for_each([&](Coord at) {
    if (found || box.holds(at) || before[at] == 0 ||
        count_exits(before, at, [&](Coord next) { return box.holds(next); }) == 0) {
      return;
    }
    const Coord first = first_entrances.try_emplace(old_parts[at], at).first->second;
    if (new_parts[first] != new_parts[at]) found = {first, at};
  });
  return found;
}

}  // namespace mapgraft
