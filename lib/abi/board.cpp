// Zone boards.
#include "board/board.hpp"
#include "abi/server/boundary.hpp"
#include "base/path.hpp"
#include "board/layout.hpp"
#include "board/requests.hpp"

using namespace mapgraft;

struct mapgraft_board {
  Layout layout;
  std::string seed{};  // of a layout that was grown
};

mapgraft_board* mapgraft_board_open(const mapgraft_files* files, const char* path) {
  return guard([&] {
    return new mapgraft_board{
        Layout(read_board(Source::read(files_from(files), path_from(files, path))))};
  });
}

mapgraft_board* mapgraft_board_parse(const char* text, size_t length) {
  return guard([&] {
    return new mapgraft_board{Layout(read_board(Source("board", bytes_from(text, length))))};
  });
}

mapgraft_board* mapgraft_board_layout(const mapgraft_files* files, const char* options_json) {
  return guard([&] {
    const auto request = options_from<LayoutRequest>(options_json);
    return new mapgraft_board{request.grow(files_from(files)), request.seed};
  });
}

void mapgraft_board_free(mapgraft_board* board) { delete board; }

mapgraft_result* mapgraft_board_show(const mapgraft_board* board) {
  return guard([&] {
    JsonWriter json;
    describe_layout(given(board, "the board").layout, json.begin_object());
    if (!board->seed.empty()) json.field("seed", board->seed);
    return result_of(draw_layout(board->layout), json.end_object().take());
  });
}

mapgraft_board* mapgraft_board_turn(const mapgraft_board* board, int32_t angle) {
  return guard([&] {
    return new mapgraft_board{
        given(board, "the board").layout.turned(Turn::of_angle(angle, false))};
  });
}

mapgraft_board* mapgraft_board_join(const mapgraft_board* board, const char* door,
                                    const mapgraft_board* other) {
  return guard([&] {
    return new mapgraft_board{joined_at(given(board, "the board").layout, &given(door, "the door"),
                                        given(other, "the other board").layout)};
  });
}

int mapgraft_board_connects(const mapgraft_board* board, int32_t x1, int32_t y1, int32_t x2,
                            int32_t y2) {
  return guard([&] { return connects(given(board, "the board").layout, x1, y1, x2, y2) ? 1 : 0; });
}

mapgraft_result* mapgraft_board_fire(const mapgraft_files* files, const char* tile_path,
                                     const char* options_json) {
  return guard([&] {
    const auto request = options_from<FireRequest>(options_json);
    return result_of(request.fire(files_from(files), path_from(files, tile_path)));
  });
}
