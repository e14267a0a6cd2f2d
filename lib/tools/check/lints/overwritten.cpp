// room-overwritten.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint room_overwritten{
    "room-overwritten", Topic::play,
    "A variant reaches into a room that is not its site's, and takes part of it for another area. "
    "Or a change fills part of a built room with rock.",
    "Make the variant smaller, make those cells noop, or move its site."};

namespace {

bool is_room(const Cell& cell) {
  return cell.air == Air::air && cell.is_floor() && !cell.area_needs.is_space &&
         cell.area != noop_area;
}

// Whether the drawn room goes on in the roll, and is a built one: it has a door, and no rock.
bool is_clipped(Comparison& maps, size_t number, std::string_view area) {
  const std::vector<Node>& room = maps.drawn[Network::air].nodes_of(number);
  const World& before = maps.drawn.world;
  const auto goes_on = [&](const Node& it) {
    return is_room(maps.rolled.world[it.at]) && maps.rolled.world[it.at].area == area;
  };
  return cached(maps.drawn.is_built, number,
                [&] {
                  return borders_on(before, room, Role::door) &&
                         !borders_on(before, room, Role::rock);
                }) &&
         std::ranges::any_of(room, goes_on);
}

// Whether the site lies in another room and area, and this room goes on outside its box.
bool is_a_neighbours(Comparison& maps, Coord at, size_t room) {
  const World& before = maps.drawn.world;
  Graph& air = maps.drawn[Network::air];
  const Patch* patch = maps.patch_at(at);
  if (patch == nullptr || !before.holds(patch->site) || before[patch->site].area == before[at].area)
    return false;
  const std::optional<Node> site = air.find(patch->site);
  return (!site || air.component_of(*site) != room) &&
         std::ranges::any_of(air.nodes_of(room),
                             [&](const Node& it) { return !patch->box.holds(it.at); });
}

void find_overwritten_rooms(Comparison& maps) {
  const World& before = maps.drawn.world;
  const World& after = maps.rolled.world;
  Graph& air = maps.drawn[Network::air];
  std::map<std::pair<size_t, std::string_view>, bool> clipped;
  for (const Coord at : maps.changed) {
    const std::string_view area = before[at].area;
    const bool is_rock = after[at].has(Role::rock);
    if (!is_room(before[at]) || (!is_rock && (maps.is_plain || after[at].area == area))) continue;
    const size_t room = air.component_of(air.find(at).value_or(Node{}));
    const bool is_rockfall = is_rock && !before[at].area_needs.is_maintenance;
    if (!is_rockfall && !maps.is_plain && !is_a_neighbours(maps, at, room)) continue;
    if (cached(clipped, std::pair(room, area), [&] { return is_clipped(maps, room, area); }))
      maps.problems.push_back({&room_overwritten,
                               at,
                               fmt::format("overwrites part of a room of {} with {}", area,
                                           is_rock ? "rock" : after[at].area),
                               {at},
                               area});
  }
}

}  // namespace

extern const Detector overwritten_detector{.lints = {&room_overwritten},
                                           .compare = find_overwritten_rooms};

}  // namespace mapgraft::lint
