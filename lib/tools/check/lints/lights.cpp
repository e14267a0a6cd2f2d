// unlit. A room is all that one can reach with no door to open: a component of the air.
#include "tools/check/comparison.hpp"

namespace mapgraft::lint {

constexpr Lint unlit{"unlit",
                     Topic::play,
                     "A room, or a large part of one, had a light and now has none. Or a new room "
                     "has none. Maintenance may be dark.",
                     "Add a light.",
                     WarningPolicy::Level::warning,
                     Lint::Reach::map};

namespace {

constexpr int light_range = 8;       // in cells, as a tube has
constexpr size_t smallest_room = 4;  // that has lost its light
constexpr size_t smallest_new_room = 16, smallest_dark_part = 20;

class LightChecker {
 public:
  explicit LightChecker(Comparison& maps)
      : maps_(maps), before_(maps.drawn[Network::air]), after_(maps.rolled[Network::air]) {}

  void run() {
    for (const Coord at : maps_.changed) {
      if (before_.world()[at].has_light && !after_.world()[at].has_light) examine_loss(at);
    }
    for (const Coord at : maps_.changed) {
      if (before_.find(at).has_value() == after_.find(at).has_value()) continue;
      // A new wall can make a room as well as a new floor can.
      for (const Step to : {Step{}, four_ways[0], four_ways[1], four_ways[2], four_ways[3]})
        examine_room(at.moved(to), at);
    }
  }

 private:
  bool needs_light(Coord at) const {
    const Cell& cell = after_.world()[at];
    return cell.is_floor() && cell.air == Air::air && cell.area_needs.needs_light;
  }

  // The cells of its room that hold a light, or that have one in the door or the wall beside them.
  const std::vector<Coord>& lights_of(Graph& air, Node node) {
    return cached(lights_, std::pair(&air, air.component_of(node)), [&] {
      std::vector<Coord> lights;
      for (const Node& it : air.nodes_with(node)) {
        const auto has_one = [&](Step to) {
          const Coord next = it.at.moved(to);
          return air.world().holds(next) && air.world()[next].has_light && !air.find(next);
        };
        if (air.world()[it.at].has_light || std::ranges::any_of(four_ways, has_one))
          lights.push_back(it.at);
      }
      return lights;
    });
  }

  bool is_lit(Graph& air, Node node) {
    return std::ranges::any_of(lights_of(air, node), [&](Coord at) {
      return Box{at, {}}.widened(light_range).holds(node.at);
    });
  }

  // A mapper may mean a small room to have its light through its windows, or a void to have none.
  bool may_be_meant(const std::vector<Node>& room) const {
    return !borders_on(after_.world(), room, Role::door) ||
           (room.size() < smallest_dark_part && borders_on(after_.world(), room, Role::window));
  }

  void examine_loss(Coord lamp) {
    const std::optional<Node> old = before_.find(lamp);
    if (!old || !before_.world()[lamp].area_needs.needs_light) return;
    maps_.shared.emplace_back(before_.world()[lamp].area, lamp);
    std::map<size_t, std::vector<Node>> dark;  // by room
    Box{lamp, {}}.widened(light_range).for_each([&](Coord at) {
      const std::optional<Node> was = before_.find(at), now = after_.find(at);
      if (was && now && needs_light(at) &&
          before_.component_of(*was) == before_.component_of(*old) && !is_lit(after_, *now))
        dark[after_.component_of(*now)].push_back(*now);
    });
    for (const auto& [room, cells] : dark) {
      const bool has_none = lights_of(after_, cells[0]).empty();
      const bool is_rebuilt =
          !after_.find(lamp) || after_.nodes_of(room).size() != before_.nodes_with(*old).size();
      if (maps_.is_plain && is_rebuilt && may_be_meant(after_.nodes_of(room))) continue;
      if (cells.size() < (has_none ? smallest_room : smallest_dark_part) ||
          !told_.insert(room).second)
        continue;
      report(lamp, has_none ? after_.nodes_of(room).size() : cells.size(), cells[0].at);
    }
  }

  void examine_room(Coord at, Coord cause) {
    const std::optional<Node> node = after_.find(at);
    if (!node || !needs_light(at) || !maps_.drawn.census().has_lights ||
        !seen_.insert(after_.component_of(*node)).second || !lights_of(after_, *node).empty())
      return;
    const auto is_newly_dark = [&](const Node& it) {
      const std::optional<Node> old = before_.find(it.at);
      return needs_light(it.at) &&
             (old ? is_lit(before_, *old) : !before_.world()[it.at].is_floor());
    };
    const std::vector<Node>& room = after_.nodes_with(*node);
    if (static_cast<size_t>(std::ranges::count_if(room, is_newly_dark)) >= smallest_new_room &&
        !may_be_meant(room) && told_.insert(after_.component_of(*node)).second)
      report(cause, room.size(), at);
  }

  void report(Coord cause, size_t cells, Coord dark) {
    const std::string_view area = after_.world()[dark].area;
    maps_.problems.push_back(
        {&unlit,
         cause,
         fmt::format("leaves {} of {} with no light", count_of(cells, "cell"), area),
         {cause},
         area});
  }

  Comparison& maps_;
  Graph& before_;
  Graph& after_;
  std::map<std::pair<Graph*, size_t>, std::vector<Coord>> lights_;
  std::set<size_t> seen_;  // these two are rooms of the roll
  std::set<size_t> told_;
};

}  // namespace

extern const Detector lights_detector{
    .lints = {&unlit}, .compare = [](Comparison& maps) { LightChecker(maps).run(); }};

}  // namespace mapgraft::lint
