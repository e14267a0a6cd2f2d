// access-changed.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint access_changed{
    "access-changed",
    Topic::play,
    "A variant changes who can get through a door or into a department: by a var or a helper, or "
    "by taking away a door or a wall. For a plain change, `diff` only mentions it.",
    "Give the door the access that the map's has, and keep the walls around a locked room.",
    WarningPolicy::Level::warning,
    Lint::Reach::site,
    Lint::InChange::mentioned};

namespace {

// A var says "brig" or "medical" where a helper says "security/brig" or "medical/general".
bool is_the_same(std::string_view a, std::string_view b) {
  if (contains(b, "/")) std::swap(a, b);
  if (a == b || contains(b, "/") || contains(a, " ")) return a == b;
  return (a.ends_with("/general") ? a.substr(0, a.find('/')) : a.substr(a.rfind('/') + 1)) == b;
}

std::string text_of(const std::string& access) {
  return access.empty() ? "no access" : in_quotes(access);
}

// The other half of a wide door asks for what the door does.
const std::string& access_at(const World& world, Coord at) {
  for (const Step step : {Step{1, 0}, Step{0, 1}}) {
    const Coord from = at.moved(-step.x, -step.y);
    const auto reaches_here = [&](const Part& it) { return is_among(step, it.doors_elsewhere); };
    if (world.holds(from) && world[from].has_doors_elsewhere &&
        world[from].find(reaches_here) != nullptr)
      return world[from].access;
  }
  return world[at].access;
}

// The ways of one who has only this access.
Graph ways_for(const std::string& key, World world, const Box& within) {
  return {world, Network::ways, within, [key, world](Coord at) {
            const std::string& access = access_at(world, at);
            return !access.empty() && !is_the_same(access, key);
          }};
}

// Whether one can walk between them only with more access. With no way at all, access is not why.
bool is_locked_between(Networks& map, const std::string& key, Coord a, Coord b) {
  const Link any{Network::ways, 0};
  const Join both = {{a, &any}, {b, &any}};
  // Most can be told near by, which spares following all the ways of the map.
  constexpr int margin = 6;
  const Box near = Box::between(a, b).widened(margin);
  Graph limited = ways_for(key, map.world, near);
  if (!find_gap(limited, both)) return false;
  const auto is_shut_in = [&](Coord at) {
    return std::ranges::none_of(
        limited.nodes_with(limited.find(at).value_or(Node{})),
        [&](const Node& it) { return near.on_rim(it.at) || map.world[it.at].has(Role::ladder); });
  };
  const auto all_limited = [&] { return ways_for(key, map.world, map.world.grid.box()); };
  if (!is_shut_in(a) && !is_shut_in(b) &&
      !find_gap(cached(map.ways_by_access, key, all_limited), both))
    return false;
  Graph free(map.world, Network::ways, near);
  return !find_gap(free, both) || !find_gap(map[Network::ways], both);
}

class AccessChecker {
 public:
  AccessChecker(Comparison& maps, const Patch& patch)
      : maps_(maps), box_(patch.box), before_(maps.drawn.world), after_(maps.rolled.world) {}

  void run() {
    std::set<std::string> keys = {""};
    bool has_told = false;
    box_.for_each([&](Coord at) {
      if (!maps_.is_changed(at)) return;
      const std::string& old = before_[at].access;
      const std::string& now = after_[at].access;
      const bool is_same = is_the_same(old, now);
      if (is_same && before_[at].ways() == after_[at].ways()) return;
      keys.insert({old, now});
      altered_.push_back(at);
      const Part* door = after_[at].door();
      if (is_same || door == nullptr || before_[at].door() == nullptr) return;
      has_told = true;
      report(at, fmt::format("makes {} ask for {}, where it asked for {}", door->path, text_of(now),
                             text_of(old)));
    });
    constexpr size_t most_keys = 16;
    if (has_told || altered_.empty() || keys.size() > most_keys) return;
    for (const std::string& key : keys) {
      if (find_new_way(key, before_, after_) || find_new_way(key, after_, before_)) return;
    }
  }

 private:
  void report(Coord at, std::string what) {
    maps_.problems.push_back({&access_changed, at, std::move(what), {at}});
  }

  // Two departments that are joined in `open` and not in `shut`, for one who has only this access.
  bool find_new_way(const std::string& key, const World& shut, const World& open) {
    const Box near = box_.widened(1).intersected(shut.grid.box());
    Graph near_shut = ways_for(key, shut, near), near_open = ways_for(key, open, near);
    std::map<size_t, std::map<size_t, Coord>>
        rooms;  // a cell of each part in `shut`, by its part in `open`
    near.for_each([&](Coord at) {
      const std::optional<Node> a = near_shut.find(at), b = near_open.find(at);
      const auto is_room = [&](const Cell& cell) {
        return cell.door() == nullptr && cell.air != Air::vacuum && !cell.area_needs.is_space;
      };
      if (a && b && is_room(shut[at]) && is_room(open[at]))
        rooms[near_open.component_of(*b)].try_emplace(near_shut.component_of(*a), at);
    });
    Networks& all_shut = &shut == &before_ ? maps_.drawn : maps_.rolled;
    for (const auto& [part, cells] : rooms) {
      const Coord first = cells.begin()->second;
      for (const auto& [other_part, second] : cells) {
        if (!are_departments(first, second) || !is_locked_between(all_shut, key, first, second))
          continue;
        const Coord at = *std::ranges::min_element(altered_, {}, [&, &second = second](Coord it) {
          return std::abs(it.x - first.x) + std::abs(it.y - first.y) + std::abs(it.x - second.x) +
                 std::abs(it.y - second.y);
        });
        const std::string who =
            key.empty() ? "those with no access" : "those with " + in_quotes(key);
        report(at, fmt::format("{} {} {} between {} and {}", &open == &after_ ? "lets" : "stops",
                               who, &open == &after_ ? "walk" : "from walking", before_[first].area,
                               before_[second].area));
        return true;
      }
    }
    return false;
  }

  bool are_departments(Coord a, Coord b) const {
    return before_[a].area != before_[b].area &&
           !(before_[a].area_needs.is_maintenance && before_[b].area_needs.is_maintenance);
  }

  Comparison& maps_;
  const Box& box_;
  const World& before_;
  const World& after_;
  std::vector<Coord> altered_;  // cells whose access or ways differ
};

void find_changed_access(Comparison& maps) {
  for (const Patch& patch : maps.patches) {
    // A placeholder says nothing of who belongs there.
    if (patch.precedents == nullptr) AccessChecker(maps, patch).run();
  }
}

}  // namespace

extern const Detector access_detector{.lints = {&access_changed}, .compare = find_changed_access};

}  // namespace mapgraft::lint
