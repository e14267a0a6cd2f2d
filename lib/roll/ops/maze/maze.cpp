#include "roll/ops/maze/maze.hpp"

#include <algorithm>
#include <array>

#include "base/union_find.hpp"

namespace mapgraft {
namespace {

class MazeCarver {
 public:
  MazeCarver(Grid<MazeCell>& cells, const MazeSettings& settings, Dice& dice)
      : cells_(cells), settings_(settings), dice_(dice), regions_(cells.size(), no_region) {}

  void carve(const std::vector<MazeRoom>& rooms) {
    for (const MazeRoom& room : rooms) {
      const int region = new_region();
      room.box.for_each([&](Coord at) { regions_[at] = region; });
    }
    for (int y = 2; y < cells_.size().y; y += 2) {
      for (int x = 2; x < cells_.size().x; x += 2) {
        if (cell({x, y, 1}) == MazeCell::wall) grow({x, y, 1});
      }
    }
    open_doors();
    dig_tunnels();
    remove_dead_ends();
  }

 private:
  static constexpr int no_region = -1;

  MazeCell cell(Coord at) const {
    return cells_.size().holds(at) ? cells_[at] : MazeCell::forbidden;
  }
  bool is_open(Coord at) const { return cell(at) >= MazeCell::corridor; }
  bool is_inner_wall(Coord at) const {
    return cell(at) == MazeCell::wall && !cells_.box().on_rim(at);
  }

  int new_region() { return region_count_++; }
  size_t leader(int region) { return joined_.leader_of(static_cast<size_t>(region)); }

  void dig(Coord at, int region) {
    cells_[at] = MazeCell::corridor;
    regions_[at] = region;
  }

  // Digs a cell out, and joins all the regions that it touches.
  void dig_through(Coord at) {
    const int region = new_region();
    dig(at, region);
    for (const Step way : four_ways) {
      if (is_open(at.moved(way))) joined_.join(leader(regions_[at.moved(way)]), leader(region));
    }
  }

  // The growing tree, two cells at a stride.
  void grow(Coord start) {
    const int region = new_region();
    dig(start, region);
    std::vector<Coord> trail = {start};
    Step last;
    while (!trail.empty()) {
      const Coord at = trail.back();
      std::array<Step, 4> ways;
      size_t count = 0;
      bool can_go_on = false;
      for (const Step way : four_ways) {
        if (!is_inner_wall(at.moved(way)) || !is_inner_wall(at.moved(2 * way.x, 2 * way.y))) {
          continue;
        }
        ways.at(count++) = way;
        can_go_on = can_go_on || way == last;
      }
      if (count == 0) {
        trail.pop_back();
        last = {};
        continue;
      }
      if (!can_go_on || dice_.percent(settings_.winding_percent)) {
        last = ways.at(dice_.index(count));
      }
      dig(at.moved(last), region);
      trail.push_back(at.moved(2 * last.x, 2 * last.y));
      dig(trail.back(), region);
    }
  }

  void open_doors() {
    std::vector<std::pair<Coord, Step>> doors;  // each with the way through it
    cells_.box().for_each([&](Coord at) {
      if (cells_[at] != MazeCell::wall) return;
      for (const Step way : {Step{1, 0}, Step{0, 1}}) {
        const Coord before = at.moved(-way.x, -way.y);
        const Coord after = at.moved(way);
        if (is_open(before) && is_open(after) && regions_[before] != regions_[after]) {
          doors.emplace_back(at, way);
        }
      }
    });
    dice_.shuffle(doors);
    for (const auto& [at, way] : doors) {
      const bool needed =
          leader(regions_[at.moved(-way.x, -way.y)]) != leader(regions_[at.moved(way)]);
      const bool beside_a_door =
          is_open(at.moved(way.y, way.x)) || is_open(at.moved(-way.y, -way.x));
      if (needed || (!beside_a_door && dice_.percent(settings_.extra_connector_chance))) {
        dig_through(at);
      }
    }
  }

  // A neck of the allowed area may lie off the lattice, where no corridor grows. All regions
  // spread through the walls at once, and where two unjoined regions meet, their paths are dug.
  void dig_tunnels() {
    Grid<int> came_from(cells_.size(), no_region);
    std::vector<Coord> queue;
    cells_.box().for_each([&](Coord at) {
      if (is_open(at)) queue.push_back(at);
    });
    const auto is_stranger = [&](Coord at) {
      return leader(regions_[at]) != leader(regions_[queue.front()]);
    };
    if (std::ranges::none_of(queue, is_stranger)) return;

    const auto dig_back = [&](Coord at) {
      for (; cell(at) == MazeCell::wall; at = cells_.coord_of(static_cast<size_t>(came_from[at]))) {
        dig_through(at);
      }
    };
    for (size_t head = 0; head < queue.size(); ++head) {
      const Coord at = queue[head];
      for (const Step way : four_ways) {
        const Coord next = at.moved(way);
        if (cell(next) == MazeCell::forbidden) continue;
        if (regions_[next] == no_region) {
          regions_[next] = regions_[at];
          came_from[next] = static_cast<int>(cells_.index_of(at));
          queue.push_back(next);
        } else if (leader(regions_[next]) != leader(regions_[at])) {
          dig_back(at);
          dig_back(next);
        }
      }
    }
  }

  void remove_dead_ends() {
    cells_.box().for_each([&](Coord at) {
      while (cell(at) == MazeCell::corridor) {
        int exits = 0;
        Coord exit = at;
        for (const Step way : four_ways) {
          if (!is_open(at.moved(way))) continue;
          ++exits;
          exit = at.moved(way);
        }
        if (exits > 1) return;
        cells_[std::exchange(at, exit)] = MazeCell::wall;
      }
    });
  }

  Grid<MazeCell>& cells_;
  const MazeSettings& settings_;
  Dice& dice_;
  Grid<int> regions_;
  int region_count_ = 0;
  UnionFind joined_;
};

}  // namespace

std::vector<MazeRoom> carve_maze(Grid<MazeCell>& cells, const MazeSettings& settings, Dice& dice,
                                 Budget& work) {
  std::vector<MazeRoom> rooms = place_rooms(cells, settings.rooms, dice, work);
  MazeCarver(cells, settings, dice).carve(rooms);
  return rooms;
}

}  // namespace mapgraft
