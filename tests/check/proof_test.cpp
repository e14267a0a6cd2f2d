// What "play: proved" says, held against a look at every roll.
#include <utility>

#include "support/room.hpp"

namespace mapgraft::test {
namespace {

using Spot = std::pair<int, int>;  // a column and a row of a drawing, from 0

char& cell_of(Rows& rows, Spot at) {
  return rows.at(static_cast<size_t>(at.second)).at(static_cast<size_t>(at.first));
}

std::array<Spot, 4> spots_beside(Spot at) {
  const auto [x, y] = at;
  return {{{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}};
}

// The floor that is joined to this floor, and any space beside it. The drawing's edge has no floor.
std::set<Spot> flood(Rows rows, Spot start) {
  std::set<Spot> seen;
  for (std::vector<Spot> open = {start}; !open.empty();) {
    const Spot at = open.back();
    open.pop_back();
    if (cell_of(rows, at) == '#' || !seen.insert(at).second || cell_of(rows, at) == '_') continue;
    for (const Spot& next : spots_beside(at)) open.push_back(next);
  }
  return seen;
}

bool loses_air(Rows rows, Spot start) {
  return std::ranges::any_of(flood(rows, start), [&](Spot at) { return cell_of(rows, at) == '_'; });
}

// Three by three rooms of one cell, and the gaps between and around them. Some gaps are sites, of
// which none touches another.
struct Maze {
  Maze(Dice& dice, char outside, int open_percent) : rows(9, std::string(9, outside)) {
    for (int y = 1; y <= 7; ++y) {
      for (int x = 1; x <= 7; ++x) {
        const bool is_hull = x == 1 || x == 7 || y == 1 || y == 7;
        const bool is_gap = (x + y) % 2 == 1 && (!is_hull || outside == '_');
        const bool is_open =
            is_gap ? dice.percent(is_hull ? 15 : open_percent) : x % 2 + y % 2 == 0;
        cell_of(rows, {x, y}) = is_open ? '.' : '#';
        const auto is_near = [&](Spot it) {
          return std::abs(it.first - x) < 2 && std::abs(it.second - y) < 2;
        };
        if (is_gap && sites.size() < 5 && dice.percent(35) && std::ranges::none_of(sites, is_near))
          sites.emplace_back(x, y);
      }
    }
  }

  // Each way to make the sites floors and walls.
  std::vector<Rows> rolls() const {
    std::vector<Rows> all;
    for (size_t bits = 0; bits < size_t{1} << sites.size(); ++bits) {
      all.push_back(rows);
      for (size_t i = 0; i < sites.size(); ++i)
        cell_of(all.back(), sites[i]) = (bits >> i & 1) != 0 ? '.' : '#';
    }
    return all;
  }

  Rows rows;
  std::vector<Spot> sites;
};

// Counts the proofs by their verdict.
void hold_against(const Answer& answer, const std::string& warning, bool is_so,
                  std::map<bool, int>& counts) {
  CAPTURE(answer.text);
  const bool is_told = contains(answer.found(), warning);
  REQUIRE((is_so || !is_told));
  if (!contains(answer.text, "play: proved")) return;
  REQUIRE(is_told == is_so);
  ++counts[is_so];
}

Legend legend_of_sites() {
  return Room{{},
              {},
              {},
              {{'w', "/obj/i,/turf/simulated/wall"},
               {'g', "/obj/j"},
               {'o', "/obj/j,/turf/simulated/wall"},
               {'X', "/obj/x,/turf/simulated/wall"},
               {'F', "/obj/x"}}}
      .legend();
}

}  // namespace

TEST_CASE("A proof finds a cut cable exactly when some roll has one", "[check]") {
  constexpr int side = 7;
  using Cables = std::set<std::pair<int, int>>;
  const auto parts_of = [](const Cables& cables) {
    std::map<std::pair<int, int>, int> parts;
    for (const auto& start : cables) {
      const int number = static_cast<int>(parts.size());
      for (std::vector<std::pair<int, int>> open = {start}; !open.empty();) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (!cables.contains({x, y}) || !parts.try_emplace({x, y}, number).second) continue;
        open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
      }
    }
    return parts;
  };
  Dice dice(3);
  std::map<bool, int> counts;
  for (int round = 0; round < 600; ++round) {
    Room room{Rows(side, std::string(side, '.')), {}, {{"+"}, {"."}}};
    Cables drawn;
    for (int y = 1; y <= side; ++y) {
      for (int x = 1; x <= side; ++x) {
        if (dice.percent(x % 2 == 0 && y % 2 == 0 ? 5 : 92)) drawn.emplace(x, y);
        if (drawn.contains({x, y}))
          room.map[static_cast<size_t>(side - y)][static_cast<size_t>(x - 1)] = '+';
      }
    }
    Cables sites;
    while (sites.size() < 3) sites.emplace(dice.between(1, side), dice.between(1, side));
    room.sites.assign(sites.begin(), sites.end());
    const auto before = parts_of(drawn);
    bool is_cut = false;
    for (int combination = 0; combination < 27; ++combination) {
      Cables rolled = drawn;
      int digits = combination;
      for (const auto& site : sites) {
        const int digit = std::exchange(digits, digits / 3) % 3;
        if (digit == 1) rolled.insert(site);
        if (digit == 2) rolled.erase(site);
      }
      std::map<int, int> becomes;
      for (const auto& [cell, part] : parts_of(rolled)) {
        if (before.contains(cell))
          is_cut = becomes.try_emplace(before.at(cell), part).first->second != part || is_cut;
      }
    }
    CAPTURE(round, room.map, room.sites);
    hold_against(room.project().check(), "power-cut", is_cut, counts);
  }
  CHECK(counts[true] > 50);
  CHECK(counts[false] > 50);
}

TEST_CASE("A proof finds a breach exactly when some roll has one", "[check]") {
  Dice dice(4);
  std::map<bool, int> counts;
  const Legend legend = legend_of_sites();
  for (int round = 0; round < 500; ++round) {
    Maze maze(dice, '_', 35);
    // A site that opens the hull of a sound room would be a breach by itself.
    std::erase_if(maze.sites, [&](Spot at) {
      return cell_of(maze.rows, at) == '#' && (at.first % 6 == 1 || at.second % 6 == 1);
    });
    bool is_breached = false;
    for (const Rows& roll : maze.rolls()) {
      for (int room = 0; room < 9; ++room) {
        const Spot at{2 + room % 3 * 2, 2 + room / 3 * 2};
        is_breached = is_breached || (!loses_air(maze.rows, at) && loses_air(roll, at));
      }
    }
    Rows drawn = maze.rows;
    // The two pools have their variants in opposite orders, so no first roll opens every site.
    for (const Spot& at : maze.sites) cell_of(drawn, at) = cell_of(drawn, at) == '#' ? 'w' : 'g';
    CAPTURE(round, drawn);
    Project project({{"map.dmm", draw(drawn, legend)},
                     {"pool.dmm", draw({"XF"}, legend)},
                     {"gap.dmm", draw({"FX"}, legend)}});
    project.config(
        insertion(R"("chance": 90)") + "," +
        insertion(R"("submaps_dmm": "gap.dmm", "marker_insert": "/obj/j", "chance": 90)"));
    hold_against(project.check(), "breach", is_breached, counts);
  }
  CHECK(counts[true] > 50);
  CHECK(counts[false] > 50);
}

TEST_CASE("A proof finds a cut way exactly when some roll has one", "[check]") {
  Dice dice(5);
  std::map<bool, int> counts;
  const Legend legend = legend_of_sites();
  for (int round = 0; round < 500; ++round) {
    Maze maze(dice, '#', 75);
    // A placeholder must keep the way that one of its variants has. The other sites only open
    // walls.
    std::set<Spot> placeholders;
    Rows drawn = maze.rows;
    for (const Spot& at : maze.sites) {
      if (dice.percent(50)) placeholders.insert(at);
      cell_of(drawn, at) = placeholders.contains(at) ? 'w' : 'o';
    }
    bool is_cut = false;
    for (const Rows& roll : maze.rolls()) {
      for (const Spot& at : placeholders) {
        const size_t first = at.first % 2 == 1 ? 0 : 2;
        const std::array<Spot, 4> ends = spots_beside(at);
        is_cut = is_cut || !flood(roll, ends.at(first)).contains(ends.at(first + 1));
      }
    }
    CAPTURE(round, drawn);
    Project project({{"map.dmm", draw(drawn, legend)},
                     {"pool.dmm", draw({"XF"}, legend)},
                     {"door.dmm", draw({"F"}, legend)}});
    project.config(
        insertion() + "," +
        insertion(R"("submaps_dmm": "door.dmm", "marker_insert": "/obj/j", "chance": 90)"));
    hold_against(project.check(), "path-cut", is_cut, counts);
  }
  CHECK(counts[true] > 50);
  CHECK(counts[false] > 50);
}

}  // namespace mapgraft::test
