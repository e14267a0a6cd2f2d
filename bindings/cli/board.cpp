// mapgraft board show, layout and fire
#include "io.hpp"
#include "library.hpp"
#include "options.hpp"

namespace cli {
namespace {

int show(const Arguments& arguments, Result result) {
  if (arguments.format == "json") {
    print(result.report_text());
    return success;
  }
  print(result.text());
  if (!arguments.seed && result.report().contains("seed")) {
    say("seed " + result.report().at("seed").get<std::string>());
  }
  return success;
}

Owned<mapgraft_board> own_board(mapgraft_board* board) { return own(board, mapgraft_board_free); }

}  // namespace

int board_show(const Arguments& arguments) {
  Owned<mapgraft_board> board = own_board(mapgraft_board_open(nullptr, arguments.path.c_str()));
  board = own_board(mapgraft_board_turn(board.get(), arguments.turn));
  for (const std::string& join : arguments.joins) {
    const auto [door, path] = split_at_equals(join, "DOOR=BOARD");
    board = own_board(mapgraft_board_join(
        board.get(), door.c_str(), own_board(mapgraft_board_open(nullptr, path.c_str())).get()));
  }
  return show(arguments, Result(mapgraft_board_show(board.get())));
}

int board_layout(const Arguments& arguments) {
  Json options = {
      {"boards", arguments.paths}, {"rooms", arguments.rooms}, {"seed", or_null(arguments.seed)}};
  if (arguments.width != 0) options["width"] = arguments.width;
  if (arguments.height != 0) options["height"] = arguments.height;
  return show(arguments,
              Result(mapgraft_board_show(
                  own_board(mapgraft_board_layout(nullptr, to_text(options).c_str())).get())));
}

int board_fire(const Arguments& arguments) {
  const Json options = {{"event", or_null(arguments.event)},
                        {"subject", or_null(arguments.subject)},
                        {"stats", values_of(arguments.values)},
                        {"seed", or_null(arguments.seed)},
                        {"vocabulary", or_null(arguments.vocabulary)}};
  Result result(mapgraft_board_fire(nullptr, arguments.path.c_str(), to_text(options).c_str()));
  for (const std::string& warning : result.warnings()) say(warning);
  return show(arguments, std::move(result));
}

}  // namespace cli
