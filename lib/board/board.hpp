// A zone board: a small grid of tiles, each a list of function codes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/source.hpp"
#include "map/grid.hpp"

namespace mapgraft {

constexpr std::string_view floor_code = "N";
constexpr std::string_view doorway_code = "IO";
constexpr std::string_view blank_code = "B";
constexpr std::string_view stair_code = "ST";

// Real files write D for N, and Stair for ST.
constexpr std::string_view plain_code(std::string_view code) {
  return code == "D" ? floor_code : code == "Stair" ? stair_code : code;
}

struct BoardTile {
  std::vector<std::string> codes;  // none if it is blank

  bool is_blank() const { return codes.empty(); }
  bool has(std::string_view code) const { return is_among(code, codes); }
};

// Two doorway tiles side by side on an outer edge.
struct Door {
  Coord first;  // the western or southern one
  Step outward;

  Coord second() const { return outward.x == 0 ? first.moved(1, 0) : first.moved(0, 1); }
  Door turned(Turn turn, Size board) const {
    return {std::min(turn.of(first, board), turn.of(second(), board)), turn.of(outward)};
  }
  std::string_view side() const {
    return outward.y > 0 ? "north" : outward.x > 0 ? "east" : outward.y < 0 ? "south" : "west";
  }
};

struct Board {
  std::string name;
  std::string sub_type;
  bool unique = false;
  Location where;
  Grid<BoardTile> tiles;  // y grows north, as on a map

  // North, east, south and west; along a side, from the west or the south. They are found once and
  // then turn with the board, since three doorway tiles in a row pair up differently from each end.
  std::vector<Door> doors{};

  void find_doors();
  Board turned(Turn turn) const;
};

Json read_notation(const Source& source);

// A board with no `name` takes its file's.
Board read_board(const Source& source);
Board read_board(const Setting& object, Warnings& warnings);

// The boards of files, patterns and folders, in name order. In a folder, those named NAME.zone*.
std::vector<Board> read_deck(const Files& files, const std::vector<std::string>& paths);

}  // namespace mapgraft
