#include "board/layout.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {

Layout::Layout(const Board& first, Turn turn) {
  add({first.turned(turn), turn, {{}, turn.of(first.tiles.size())}});
}

const BoardTile* Layout::tile_at(Coord at) const {
  const auto owner = owners_.find(at);
  if (owner == owners_.end()) return nullptr;
  const PlacedBoard& placed = boards_[owner->second];
  return &placed.board.tiles[at.into_box(placed.box.corner)];
}

bool Layout::is_joined(Coord doorway) const {
  return std::any_of(std::begin(four_ways), std::end(four_ways), [&](Step way) {
    return crossings_.contains({doorway, doorway.moved(way)});
  });
}

bool Layout::connects(Coord a, Coord b) const {
  const auto from = owners_.find(a);
  const auto to = owners_.find(b);
  if (from == owners_.end() || to == owners_.end() ||
      std::abs(a.x - b.x) + std::abs(a.y - b.y) != 1) {
    return false;
  }
  return from->second == to->second || crossings_.contains({a, b});
}

size_t Layout::reach(Coord start) const {
  std::set<Coord> seen = {start};
  for (std::vector<Coord> open = {start}; !open.empty();) {
    const Coord at = open.back();
    open.pop_back();
    for (const Step way : four_ways) {
      if (const Coord next = at.moved(way); connects(at, next) && seen.insert(next).second) {
        open.push_back(next);
      }
    }
  }
  return seen.size();
}

std::vector<Layout::Join> Layout::joins(size_t door, const Board& board) const {
  const Door& ours = free_doors_.at(door).door;
  const Coord beyond = ours.first.moved(ours.outward);
  const Size size = board.tiles.size();
  const std::vector<Door>& doors = board.doors;
  std::vector<Join> joins;
  for (int quarters = 0; quarters < 4; ++quarters) {
    const Turn turn{quarters};
    for (const Door& theirs : doors) {
      if (turn.of(theirs.outward) != Step{-ours.outward.x, -ours.outward.y}) continue;
      const Box box{beyond.into_box(theirs.turned(turn, size).first), turn.of(size)};
      const auto is_taken = [&](Coord at) {
        return !board.tiles[at].is_blank() &&
               owners_.contains(turn.of(at, size).from_box(box.corner));
      };
      if (!board.tiles.box().find(is_taken)) joins.push_back({door, turn, box});
    }
  }
  return joins;
}

void Layout::join(const Board& board, const Join& join) {
  add({board.turned(join.turn), join.turn, join.box});
}

void Layout::add(PlacedBoard placed) {
  require_within(owners_.size() + placed.box.size.cells(), limits::layout_tiles,
                 "tiles in a layout");
  const Box bounds = boards_.empty() ? placed.box : bounds_.united(placed.box);
  require_within(bounds.size.cells(), limits::cells, "cells in a layout's bounds");
  bounds_ = bounds;
  const size_t index = boards_.size();
  const PlacedBoard& added = boards_.emplace_back(std::move(placed));
  added.board.tiles.box().for_each([&](Coord at) {
    if (!added.board.tiles[at].is_blank()) owners_.emplace(at.from_box(added.box.corner), index);
  });
  const size_t first_new = free_doors_.size();
  for (const Door& door : added.board.doors) {
    free_doors_.push_back({{door.first.from_box(added.box.corner), door.outward}, index});
  }
  close_facing_doors(first_new);
}

// Any two doors that come to face each other are joined, so a dungeon can have loops.
void Layout::close_facing_doors(size_t first_new) {
  const auto beyond = [](const Door& door, Coord tile) { return tile.moved(door.outward); };
  for (size_t i = first_new; i < free_doors_.size(); ++i) {
    const Door& fresh = free_doors_[i].door;
    for (size_t j = 0; j < first_new; ++j) {
      const Door& old = free_doors_[j].door;
      if (beyond(old, old.first) != fresh.first || beyond(fresh, fresh.first) != old.first) {
        continue;
      }
      crossings_.insert({{old.first, fresh.first},
                         {fresh.first, old.first},
                         {old.second(), fresh.second()},
                         {fresh.second(), old.second()}});
    }
  }
  std::erase_if(free_doors_, [&](const FreeDoor& free) {
    return crossings_.contains({free.door.first, beyond(free.door, free.door.first)});
  });
}

bool is_in_parts(const Board& board) {
  const Layout alone(board);
  return alone.reach(board.doors.at(0).first) != alone.tile_count();
}

Layout joined_at(Layout layout, std::string_view door, const Layout& other) {
  if (other.boards().size() != 1) {
    throw Error(ErrorCode::argument, {}, "only a single board can be joined on");
  }
  const Board& board = other.boards()[0].board;
  bool has_door = false;
  for (size_t i = 0; i < layout.free_doors().size(); ++i) {
    if (layout.free_doors()[i].door.side() != door && std::to_string(i + 1) != door) continue;
    has_door = true;
    const std::vector<Layout::Join> joins = layout.joins(i, board);
    if (joins.empty()) continue;
    layout.join(board, joins[0]);
    return layout;
  }
  if (!has_door) {
    throw Error(ErrorCode::argument, {}, "there is no free door " + in_quotes(door),
                "name a side, such as south, or a door's number");
  }
  throw Error(ErrorCode::bounds, board.where,
              fmt::format("{} cannot be joined there: {}", in_quotes(board.name),
                          board.doors.empty() ? "it has no door" : "it would cover other tiles"));
}

Layout Layout::turned(Turn turn) const {
  Layout result;
  const auto land = [&](Coord at) { return turn.of(at.into_box(bounds_.corner), bounds_.size); };
  for (const PlacedBoard& placed : boards_) {
    result.add({placed.board.turned(turn), placed.turn.then(turn),
                Box::between(land(placed.box.corner), land(placed.box.far_corner()))});
  }
  return result;
}

}  // namespace mapgraft
