// ladder-broken.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint ladder_broken{"ladder-broken",
                             Topic::play,
                             "A ladder loses the ladder above or below it, or the one that shares "
                             "its `id`. Or it is added with none, on a map of several levels.",
                             "Keep both ends on the same cell of their levels, and out of walls.",
                             WarningPolicy::Level::warning,
                             Lint::Reach::map};

namespace {

const Part* ladder_on(const World& world, Coord at) {
  if (!world.holds(at) || world[at].is_solid()) return nullptr;
  return world[at].find([](const Part& it) { return it.controls.linking == Linking::ladder; });
}

bool has_other_end(const World& world, Coord at) {
  return ladder_on(world, at.moved(0, 0, 1)) != nullptr ||
         ladder_on(world, at.moved(0, 0, -1)) != nullptr;
}

void report(Comparison& maps, Coord ladder, Coord cause) {
  maps.problems.push_back(
      {&ladder_broken,
       cause,
       fmt::format("leaves the ladder at ({}) with no other end", ladder.text()),
       {cause}});
}

void examine_lost(Comparison& maps, Coord at, const Part& lost) {
  const World& after = maps.rolled.world;
  for (const std::string& id : lost.controls.ids) {
    std::vector<IdEnd> left = maps.ends_in_roll(id, &DrawnMap::Census::ids);
    std::erase_if(left, [&](const IdEnd& it) { return ladder_on(after, it.at) != it.part; });
    if (left.size() == 1 && ladder_on(maps.drawn.world, left[0].at) == left[0].part)
      report(maps, left[0].at, at);
  }
  for (const Coord next : {at.moved(0, 0, 1), at.moved(0, 0, -1)}) {
    if (lost.controls.ids.empty() && ladder_on(maps.drawn.world, next) != nullptr &&
        ladder_on(after, next) != nullptr && !has_other_end(after, next))
      report(maps, next, at);
  }
}

void find_broken_ladders(Comparison& maps) {
  const World& after = maps.rolled.world;
  for (const Coord at : maps.changed) {
    const Part* old = ladder_on(maps.drawn.world, at);
    const Part* now = ladder_on(after, at);
    if (old == now) continue;
    const std::vector<std::string>& ids = (now != nullptr ? now : old)->controls.ids;
    if (!ids.empty()) maps.shared.emplace_back(ids[0], at);
    if (ids.empty() && (old == nullptr || now == nullptr))
      maps.toggled.emplace_back(fmt::format("ladder at {},{}", at.x, at.y), at);
    if (old != nullptr && (now == nullptr || now->controls.ids != old->controls.ids))
      examine_lost(maps, at, *old);
    // One that has an id may lead to another map.
    if (old == nullptr && now->controls.ids.empty() && after.grid.size().z > 1 &&
        !has_other_end(after, at))
      report(maps, at, at);
  }
}

}  // namespace

extern const Detector ladders_detector{.lints = {&ladder_broken}, .compare = find_broken_ladders};

}  // namespace mapgraft::lint
