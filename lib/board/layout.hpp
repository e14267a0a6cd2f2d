// Boards joined door to door.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/dice.hpp"
#include "base/json_writer.hpp"
#include "board/board.hpp"

namespace mapgraft {

struct PlacedBoard {
  Board board;  // turned already
  Turn turn;
  Box box;
};

// Its coordinates are those of its first board, so they may be negative.
class Layout {
 public:
  explicit Layout(const Board& first, Turn turn = {});

  const std::vector<PlacedBoard>& boards() const { return boards_; }
  Box bounds() const { return bounds_; }

  // Null for a cell that is empty or blank.
  const BoardTile* tile_at(Coord at) const;

  struct FreeDoor {
    Door door;
    size_t board;
  };
  const std::vector<FreeDoor>& free_doors() const { return free_doors_; }
  bool is_joined(Coord doorway) const;

  // Whether one step leads from a tile to its neighbour: inside a board, or across a joined door.
  bool connects(Coord a, Coord b) const;

  // The number of tiles that can be reached from one, itself included.
  size_t reach(Coord start) const;
  size_t tile_count() const { return owners_.size(); }

  // The ways to join `board` at a free door, by clockwise turn. Each covers only empty cells.
  struct Join {
    size_t door;
    Turn turn;
    Box box;
  };
  std::vector<Join> joins(size_t door, const Board& board) const;
  void join(const Board& board, const Join& join);

  Layout turned(Turn turn) const;

 private:
  Layout() = default;
  void add(PlacedBoard placed);
  void close_facing_doors(size_t first_new);

  std::vector<PlacedBoard> boards_;
  std::map<Coord, size_t> owners_;  // the board of each tile that is not blank
  std::vector<FreeDoor> free_doors_;
  std::set<std::pair<Coord, Coord>> crossings_;  // both ways
  Box bounds_;
};

// Whether blank tiles cut off part of a board from its first door, which it must have.
bool is_in_parts(const Board& board);

// `layout` with the one board of `other` joined at a free door, named by side or number from "1".
Layout joined_at(Layout layout, std::string_view door, const Layout& other);

// A connected dungeon with `rooms` boards that are not corridors. A `unique` board comes once at
// most, and an objective room, if the deck has any, comes last. It fits `room`, if that is given.
Layout grow_layout(const std::vector<Board>& deck, int rooms, std::optional<Size> room, Dice& dice,
                   Budget& work);

// One character a tile: "." floor, "+" doorway, "^" stair, or else a code's first letter. Then a
// line for each board and each free door.
std::string draw_layout(const Layout& layout);

// The keys `width`, `height`, `boards`, `doors` and `tiles`, into an open object.
void describe_layout(const Layout& layout, JsonWriter& json);

// Layout::connects, for a host's coordinates, which may be any numbers.
bool connects(const Layout& layout, int x1, int y1, int x2, int y2);

}  // namespace mapgraft
