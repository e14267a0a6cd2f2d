// The input is tried as a board and as a tile file.
#include "board/board.hpp"
#include "board/layout.hpp"
#include "fuzz.hpp"

namespace mapgraft::test {

void fuzz_board(const std::string& input) {
  const Project project({{"a.tile", input}});
  const char* options = R"({"event": "onWalkOn", "subject": "hero", "stats": {"a": 1}, "seed": 1})";
  const Answer fired(mapgraft_board_fire(project.files(), "a.tile", options));
  require_sound(fired);
  require(Answer(mapgraft_board_fire(project.files(), "a.tile", options)).report_text ==
              fired.report_text,
          "a seed repeats an event");
  require_sound(Answer(mapgraft_board_check(project.files(), "a.tile", nullptr)));
  try {
    const Board board = read_board(Source("board", input));
    const Layout alone(board);
    require(draw_layout(alone.turned({1}).turned({3})) == draw_layout(alone),
            "a whole turn changes nothing");
    Dice dice(input.size());
    Budget work(1'000'000, "cells");
    const Layout layout = grow_layout({board}, 3, std::nullopt, dice, work);
    const Coord door = layout.boards()[0].board.doors[0].first;
    require(layout.reach(door) == layout.boards().size() * alone.tile_count(),
            "a layout is connected, and nothing overlaps");
  } catch (const Error& error) {
    require(error.code != ErrorCode::internal, "no internal error");
  }
}

const FuzzTarget board_target("board", fuzz_board);

}  // namespace mapgraft::test
