#include <algorithm>

#include "base/text.hpp"
#include "roll/ops/maze/maze.hpp"

namespace mapgraft {
namespace {

class RoomPlacer {
 public:
  RoomPlacer(Grid<MazeCell>& cells, Dice& dice, Budget& work)
      : cells_(cells), dice_(dice), work_(work) {}

  enum class Style { scattered, packed };

  bool add(const RoomKind& kind, Style style) {
    // Rooms start on odd cells, counted from 0, and leave a wall to the map's edge.
    const int across = (cells_.size().x - kind.size.x) / 2;
    const int up = (cells_.size().y - kind.size.y) / 2;
    if (across < 1 || up < 1) return false;
    const auto spot = [&](int number) {
      return Box{{number % across * 2 + 2, number / across * 2 + 2, 1}, kind.size};
    };

    constexpr int probes = 16;
    for (int i = 0; style == Style::scattered && i < probes; ++i) {
      if (const Box box = spot(dice_.between(0, across * up - 1)); is_free(box)) {
        return claim(kind, box);
      }
    }
    std::vector<int> free;
    for (int number = 0; number < across * up && (style == Style::scattered || free.empty());
         ++number) {
      if (is_free(spot(number))) free.push_back(number);
    }
    return !free.empty() && claim(kind, spot(free[dice_.index(free.size())]));
  }

  void clear() {
    for (const MazeRoom& room : rooms) {
      room.box.for_each([&](Coord at) { cells_[at] = MazeCell::wall; });
    }
    rooms.clear();
  }

  std::vector<MazeRoom> rooms;

 private:
  bool is_free(const Box& box) {
    for (int x = 0; x < box.size.x; ++x) {
      work_.charge(static_cast<uint64_t>(box.size.y) + 8);
      const MazeCell* column = &cells_[box.corner.moved(x, 0)];
      if (std::any_of(column, column + box.size.y,
                      [](MazeCell cell) { return cell != MazeCell::wall; })) {
        return false;
      }
    }
    return true;
  }

  bool claim(const RoomKind& kind, const Box& box) {
    box.for_each([&](Coord at) { cells_[at] = MazeCell::room; });
    rooms.push_back({&kind, box});
    return true;
  }

  Grid<MazeCell>& cells_;
  Dice& dice_;
  Budget& work_;
};

// The rooms that `min` demands, largest first. A scatter can block itself, so it is tried several
// times; packing from the corner comes last, and does not depend on the dice.
void place_required_rooms(RoomPlacer& placer, const std::vector<RoomKind>& kinds, size_t usable) {
  auto by_size = list_of(kinds, [](const RoomKind& kind) { return &kind; });
  std::ranges::stable_sort(by_size, std::greater(), [](auto* it) { return it->size.cells(); });

  constexpr int scatters = 20;
  for (int attempt = 0;; ++attempt) {
    const auto style =
        attempt < scatters ? RoomPlacer::Style::scattered : RoomPlacer::Style::packed;
    int placed = 0;
    const auto short_of = std::ranges::find_if(by_size, [&](const RoomKind* kind) {
      for (placed = 0; placed < kind->min && placer.add(*kind, style);) ++placed;
      return placed < kind->min;
    });
    if (short_of == by_size.end()) return;
    if (attempt == scatters) {
      const RoomKind& kind = **short_of;
      throw Error(ErrorCode::pool, kind.where,
                  fmt::format("the maze has room for only {} of the {} rooms of {} cells that "
                              "\"min\" asks for ({}); the allowed area has {}",
                              placed, kind.min, kind.size.text(), kind.marker,
                              count_of(usable, "usable cell")),
                  "lower \"min\" or enlarge the allowed area; a cell is 3x3 tiles, all of them in "
                  "that area");
    }
    placer.clear();
  }
}

}  // namespace

std::vector<MazeRoom> place_rooms(Grid<MazeCell>& cells, const std::vector<RoomKind>& kinds,
                                  Dice& dice, Budget& work) {
  RoomPlacer placer(cells, dice, work);
  place_required_rooms(placer, kinds,
                       static_cast<size_t>(std::ranges::count(cells.cells(), MazeCell::wall)));

  std::vector<const RoomKind*> extras;
  for (const RoomKind& kind : kinds) {
    const auto wanted = static_cast<size_t>(dice.between(kind.min, kind.max) - kind.min);
    work.charge(wanted * 64);
    extras.insert(extras.end(), std::min(wanted, cells.cells().size() / 4), &kind);
  }
  dice.shuffle(extras);
  std::vector<bool> full(kinds.size());
  for (const RoomKind* kind : extras) {
    const auto index = static_cast<size_t>(kind - kinds.data());
    full[index] = full[index] || !placer.add(*kind, RoomPlacer::Style::scattered);
  }
  return std::move(placer.rooms);
}

}  // namespace mapgraft
