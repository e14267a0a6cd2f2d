// path-cut, sealed-room and dead-end.
#include <algorithm>

#include "base/union_find.hpp"
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint path_cut{
    "path-cut", Topic::play,
    "A player could walk between two entrances of the box, through it or along its edge, and now "
    "cannot. Or machines or panes block a way, and no way round is left within six cells.",
    "Leave a gap or a door."};
constexpr Lint sealed_room{"sealed-room", Topic::play,
                           "Some open floor cannot be reached from outside the box.",
                           "Give the room a door, or fill it with walls."};
constexpr Lint dead_end{
    "dead-end", Topic::guidelines,
    "A variant makes a passage, one cell wide and at least three long, with nothing at its end. "
    "Caves are exempt.",
    "Put something at the end, connect the passage to something, or wall it off."};

namespace {

// Whether one can get into these cells from outside the box: on foot, from space, by a ladder, by
// digging, or by cutting a grille.
bool can_be_reached(const World& world, const std::vector<Node>& room, const Box& box) {
  return std::ranges::any_of(room, [&](const Node& node) {
    const auto is_way_in = [&](const Reach& side) {
      const Coord next = beyond(node.at, side);
      if (!world.holds(next) || world[next].has(Role::rock)) return true;
      return (world[next].has(Role::space) || world[next].has(Role::grille)) &&
             world[next].holds_air == 0;
    };
    return !box.holds(node.at) || world[node.at].has(Role::ladder) ||
           std::ranges::any_of(four_sides, is_way_in);
  });
}

// A few cells behind machines or panes, as behind a counter or in a showcase.
bool is_nook(const World& world, const std::vector<Node>& room) {
  constexpr size_t largest = 8;
  const auto is_furnished = [&](const Node& node) {
    return world[node.at].blocked != 0 || std::ranges::any_of(four_sides, [&](const Reach& side) {
             const Coord next = beyond(node.at, side);
             return world.holds(next) && (world[next].blocked & side.to) != 0;
           });
  };
  return room.size() <= largest && std::ranges::any_of(room, is_furnished) &&
         std::ranges::none_of(room,
                              [&](const Node& node) { return world[node.at].has(Role::door); });
}

bool is_open_floor(const Cell& cell) {
  return cell.holds_air != ends::sides && std::ranges::none_of(cell.objects, &Part::is_dense);
}

// The cells next to this one that are not solid.
std::vector<Coord> exits_of(const World& world, Coord at) {
  std::vector<Coord> exits;
  for (const Reach& side : four_sides) {
    const Coord next = beyond(at, side);
    if (!world.holds(next) || !world[next].is_solid()) exits.push_back(next);
  }
  return exits;
}

// Whether this is the far end of a passage, one cell wide, that has nothing at its end. A cave
// may end so.
bool is_dead_end(const World& world, Coord at) {
  constexpr int shortest = 3;
  const auto is_worth_a_walk = [](const Part* part) {
    return !part->link && part->mount == Step{};
  };
  if (!world[at].is_floor() || std::ranges::any_of(world[at].objects, is_worth_a_walk))
    return false;
  for (const Reach& side : four_sides) {
    if (world.holds(beyond(at, side)) && world[beyond(at, side)].has(Role::rock)) return false;
  }
  Coord from = at;
  for (int length = 0; length < shortest; ++length) {
    if (!world.holds(at) || !world[at].is_floor() || world[at].has(Role::door)) return false;
    std::vector<Coord> exits = exits_of(world, at);
    std::erase(exits, from);
    if (exits.size() != 1) return false;
    from = std::exchange(at, exits[0]);
  }
  return true;
}

class WayFinder {
 public:
  WayFinder(Comparison& maps, const Patch& patch)
      : maps_(maps),
        patch_(patch),
        box_(patch.box),
        before_(maps.drawn.world),
        after_(maps.rolled.world),
        old_ways_(before_, Network::ways, box_.widened(1)),
        new_ways_(after_, Network::ways, box_.widened(1)) {}

  void run() {
    bool differs = false;
    std::optional<Coord> opened;
    box_.for_each([&](Coord at) {
      if (!maps_.is_changed(at) || before_[at].ways() == after_[at].ways()) return;
      differs = true;
      if ((after_[at].ways() & ~before_[at].ways()) != 0) opened = at;
    });
    if (opened && !std::ranges::all_of(joins_through(new_ways_, box_),
                                       [&](const Join& join) { return has_fixed_way(join); }))
      maps_.new_ways.push_back(*opened);
    const size_t known = maps_.problems.size();
    if (differs) find_cut_paths();
    if (patch_.precedents != nullptr && maps_.problems.size() == known) hold_to_precedents();
    if (differs) find_sealed_rooms();
    if (differs && maps_.drawn.has_guidelines && maps_.problems.size() == known) find_dead_ends();
  }

  void find_cut_paths() {
    for (const Join& join : joins_through(old_ways_, box_)) {
      const auto gap = find_gap(new_ways_, join) ? find_bad_gap(entrances_of(join)) : std::nullopt;
      const std::vector<Coord> blocks = gap ? blocks_at(*gap) : std::vector<Coord>();
      if (blocks.empty() || is_meant_to_go(*gap, blocks[0])) continue;
      Problem problem{&path_cut,
                      blocks[0],
                      fmt::format("cuts the way between ({}) and ({})", gap->first.at.text(),
                                  gap->second.at.text()),
                      {blocks[0]}};
      box_.widened(1).for_each([&](Coord at) {
        if (!box_.holds(at) && old_ways_.find(at) && !new_ways_.find(at))
          problem.allies.push_back(at);
      });
      maps_.problems.push_back(std::move(problem));
    }
  }

 private:
  // Whether these cells are joined whatever any site becomes.
  bool has_fixed_way(const Join& join) {
    std::optional<Graph>& fixed = maps_.drawn.fixed_ways;
    return fixed && !find_gap(*fixed, join) && std::ranges::all_of(join, [&](const Node& node) {
             return fixed->find(node.at).has_value();
           });
  }

  // The same, given what the box and the cells around it are in this roll.
  bool needs_no_other_site(const Join& join) {
    std::optional<Graph>& fixed = maps_.drawn.fixed_ways;
    if (!fixed) return false;
    UnionFind parts;  // of `new_ways_`
    std::map<size_t, size_t> by_fixed_part;
    box_.widened(1).for_each([&](Coord at) {
      const std::optional<Node> outer = fixed->find(at);
      const std::optional<Node> inner = new_ways_.find(at);
      if (!outer || !inner) return;
      const size_t part = new_ways_.component_of(*inner);
      parts.join(part, by_fixed_part.try_emplace(fixed->component_of(*outer), part).first->second);
    });
    std::set<size_t> leaders;
    for (const Node& end : join) {
      if (const std::optional<Node> node = new_ways_.find(end.at))
        leaders.insert(parts.leader_of(new_ways_.component_of(*node)));
    }
    return leaders.size() < 2;
  }

  // The cells of the box, beside these, that could be walked on and now cannot.
  std::vector<Coord> new_blocks_around(const std::vector<Node>& nodes) const {
    std::vector<Coord> blocks;
    for (const Node& node : nodes) {
      for (const Reach& side : four_sides) {
        const Coord next = beyond(node.at, side);
        const auto is_closed = [&](Coord at, Ends end) {
          return box_.holds(at) && (before_[at].ways() & ~after_[at].ways() & end) != 0;
        };
        if (is_closed(next, side.to)) blocks.push_back(next);
        if (is_closed(node.at, side.from)) blocks.push_back(node.at);
      }
    }
    return blocks;
  }

  // A mapper may mean to wall off a few cells.
  bool is_too_small_to_matter(const std::vector<Node>& room) const {
    constexpr size_t few = 3;
    return is_nook(after_, room) ||
           (maps_.is_plain && room.size() <= few && std::ranges::all_of(room, [&](const Node& it) {
              return !after_[it.at].has(Role::door) && after_.grid.box().widened(-1).holds(it.at);
            }));
  }

  // The bare ground of a placeholder joins all around it, and a mapper may build out of doors. Only
  // ways between rooms are meant.
  Join entrances_of(Join join) const {
    const auto is_outdoors = [&](const Node& node) {
      const Air air = after_[node.at].air;
      return air != Air::air && !(maps_.is_plain && air == Air::other) &&
             !after_[node.at].has(Role::door);
    };
    if (patch_.precedents != nullptr || maps_.is_plain) std::erase_if(join, is_outdoors);
    Graph near(after_, Network::ways, box_.widened(detour));
    std::erase_if(join, [&](const Node& end) {
      const std::optional<Node> node = near.find(end.at);
      return node && is_too_small_to_matter(near.nodes_with(*node));
    });
    return join;
  }

  // In a placeholder, a way that no variant keeps is not meant to be there, if there is another.
  bool is_meant_to_go(const std::pair<Node, Node>& gap, Coord block) {
    const Precedents* precedents = patch_.precedents;
    if (precedents == nullptr || precedents->all.size() < 2 ||
        precedents->count_ways(gap.first.at, gap.second.at) > 0 ||
        find_gap(maps_.rolled[Network::ways], {gap.first, gap.second})) {
      return false;
    }
    if (!needs_no_other_site({gap.first, gap.second}))
      maps_.weakened.emplace_back(Network::ways, block);
    return true;
  }

  std::vector<Coord> blocks_at(const std::pair<Node, Node>& gap) {
    return new_blocks_around(new_ways_.nodes_with(new_ways_.find(gap.second.at).value_or(Node{})));
  }

  // Furniture may send a player a few steps round. A mapper's new wall may send one far round.
  std::optional<std::pair<Node, Node>> find_bad_gap(const Join& join) {
    const auto gap = find_gap(new_ways_, join);
    const std::vector<Coord> blocks = gap ? blocks_at(*gap) : std::vector<Coord>();
    if (blocks.empty()) return std::nullopt;
    const bool is_built =
        std::ranges::any_of(blocks, [&](Coord at) { return !after_[at].is_floor(); });
    if (is_built && !maps_.is_plain) return gap;
    Graph near(after_, Network::ways, box_.widened(detour));
    const auto wider = find_gap(is_built ? maps_.rolled[Network::ways] : near, join);
    if (!wider && !maps_.is_plain && !needs_no_other_site(join)) note_neighbours(blocks[0]);
    return wider;
  }

  // The way round may lead through another site.
  void note_neighbours(Coord block) {
    for (const Patch& other : maps_.patches) {
      if (other.box.holds(block) || !other.box.overlaps(box_.widened(detour))) continue;
      maps_.shared.emplace_back("ways round", block);
      maps_.shared.emplace_back("ways round", other.box.corner);
    }
  }

  void hold_to_precedents() {
    const Precedents& precedents = *patch_.precedents;
    for (const auto& [key, known] : precedents.joins) {
      if (known.nodes[0].link->network != Network::ways) continue;
      if (!find_gap(new_ways_, known.nodes)) continue;
      const Join join = entrances_of(known.nodes);
      if (!find_gap(new_ways_, join)) continue;
      const auto gap = find_gap(maps_.rolled[Network::ways], join);
      const Coord at = box_.nearest_to((gap ? gap->second : join[0]).at);
      if (!gap) {
        if (!needs_no_other_site(join)) maps_.weakened.emplace_back(Network::ways, at);
        continue;
      }
      // A way that only a few variants have is something extra of theirs.
      if (2 * precedents.count_ways(gap->first.at, gap->second.at) < precedents.all.size())
        continue;
      maps_.problems.push_back(
          {&path_cut,
           at,
           fmt::format("leaves no way between ({}) and ({}), though other variants have one",
                       gap->first.at.text(), gap->second.at.text()),
           {at}});
      return;
    }
  }

  // False if it was drawn as a sealed room too, or if a mapper has built it so from nothing.
  bool is_newly_sealed(const std::vector<Node>& room) {
    std::set<size_t> old_rooms;
    for (const Node& node : room) {
      if (const auto old = old_ways_.find(node.at)) old_rooms.insert(old_ways_.component_of(*old));
    }
    return (old_rooms.empty() && !maps_.is_plain) ||
           std::ranges::any_of(old_rooms, [&](size_t old) {
             return can_be_reached(before_, old_ways_.nodes_of(old), box_);
           });
  }

  void find_sealed_rooms() {
    std::set<size_t> seen;
    box_.for_each([&](Coord at) {
      const std::optional<Node> node = new_ways_.find(at);
      if (!node || !is_open_floor(after_[at]) ||
          (maps_.is_plain && before_[at].area != after_[at].area))
        return;
      const size_t component = new_ways_.component_of(*node);
      const std::vector<Node>& room = new_ways_.nodes_of(component);
      if (!seen.insert(component).second || can_be_reached(after_, room, box_) ||
          is_too_small_to_matter(room) || !is_newly_sealed(room)) {
        return;
      }
      // A mapper may mean to close off a void.
      if (maps_.is_plain &&
          std::ranges::all_of(room, [&](const Node& it) { return after_[it.at].objects.empty(); }))
        return;
      std::vector<Coord> causes = new_blocks_around(room);
      if (causes.empty() || !before_[at].is_floor()) causes = {at};
      maps_.problems.push_back(
          {&sealed_room, at,
           fmt::format("leaves {} of floor that cannot be reached", count_of(room.size(), "cell")),
           std::move(causes)});
    });
  }

  void find_dead_ends() {
    box_.widened(1).intersected(after_.grid.box()).for_each([&](Coord at) {
      if (!is_dead_end(after_, at) || is_dead_end(before_, at)) return;
      std::vector<Coord> causes = new_blocks_around({{at, nullptr}});
      if (causes.empty() && box_.holds(at)) causes = {at};
      if (causes.empty()) return;
      maps_.problems.push_back(
          {&dead_end, at, "makes a passage that leads to nothing", std::move(causes)});
    });
  }

  static constexpr int detour = 6;  // how far from the box a way round may lead

  Comparison& maps_;
  const Patch& patch_;
  const Box& box_;
  const World& before_;
  const World& after_;
  Graph old_ways_;
  Graph new_ways_;
};

void find_blocked_ways(Comparison& maps) {
  for (const Patch& patch : maps.patches) WayFinder(maps, patch).run();
  if (maps.is_plain) return;
  // Furniture can part a room and leave the box's entrances joined, so each row of it is a box too.
  std::vector<Coord> furnished = maps.changed;
  std::erase_if(furnished, [&](Coord at) {
    const Cell& after = maps.rolled.world[at];
    if (!after.is_floor() || (maps.drawn.world[at].ways() & after.blocked) == 0) return true;
    const Patch* patch = maps.patch_at(at);
    return patch == nullptr || patch->precedents != nullptr;
  });
  if (furnished.empty()) return;
  std::vector<Patch> rows;
  add_patches(furnished, maps.rolled.world.grid.size(), rows);
  for (const Patch& row : rows) WayFinder(maps, row).find_cut_paths();
}

}  // namespace

extern const Detector ways_detector{.lints = {&path_cut, &sealed_room, &dead_end},
                                    .compare = find_blocked_ways};

}  // namespace mapgraft::lint
