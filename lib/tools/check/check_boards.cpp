#include <set>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/rooted_files.hpp"
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/layout.hpp"
#include "board/tile_file.hpp"
#include "tools/check/check.hpp"

namespace mapgraft {
namespace {

void check_board(const Board& board, const std::set<std::string, std::less<>>& defined,
                 CheckResult& result) {
  if (board.doors.empty()) {
    result.add_warning("no-door",
                       {"door", board.where,
                        "this board has no door: two IO tiles side by side on an outer edge"});
  } else if (is_in_parts(board)) {
    result.add_warning("board-in-parts",
                       {"parts", board.where, "blank tiles cut this board in parts"});
  }
  std::set<std::string> undefined;
  for (const BoardTile& tile : board.tiles.cells()) {
    for (const std::string& code : tile.codes) {
      if (!defined.contains(code)) undefined.insert(code);
    }
  }
  for (const std::string& code : undefined) {
    result.add_warning(
        "undefined-code",
        {code, board.where,
         fmt::format("no tile file defines the code {}, so it is plain floor", in_quotes(code))});
  }
}

}  // namespace

std::vector<CheckResult> check_boards(const Files& all_files, const std::vector<std::string>& paths,
                                      const std::string& vocabulary, const std::string& root) {
  const Vocabulary words = read_vocabulary(all_files, vocabulary);
  const RootedFiles files(all_files, permission_for(all_files, paths, root));
  Warnings left_out;
  std::vector<CheckResult> results;
  for (const std::string& path : paths) {
    if (files.kind(path) != FileKind::folder) {
      results.push_back({path});
      continue;
    }
    for (const std::string& name : files_under(files, path, left_out)) {
      if (is_backup_or_output(path::name_of(name))) continue;
      if (contains(path::name_of(name), ".zone") || contains(path::name_of(name), ".tile")) {
        results.push_back({name});
      }
    }
  }

  if (results.empty()) {
    throw Error(ErrorCode::file, {paths.at(0)},
                "there is no NAME.zone* or NAME.tile* file under this folder");
  }

  // Boards are judged last, when all the codes are known.
  std::set<std::string, std::less<>> defined = {std::string(floor_code), std::string(doorway_code),
                                                std::string(stair_code)};
  std::vector<std::pair<Board, CheckResult*>> boards;
  for (CheckResult& result : results) {
    try {
      const Json json = read_notation(Source::read(files, result.path));
      const Setting object(json, result.path);
      Warnings warnings;
      if (json.find("code") == nullptr && json.find("events") == nullptr) {
        boards.emplace_back(read_board(object, warnings), &result);
      } else if (const TileFile tile(object, words, warnings); !defined.insert(tile.code).second) {
        result.add_warning("code-defined-twice",
                           {tile.code, object.where(),
                            fmt::format("the code {} is already defined", in_quotes(tile.code))});
      }
      for (const Warnings::Warning& warning : warnings.all()) {
        result.add_warning("unknown-key", {warning.key, warning.where, warning.cause});
      }
    } catch (const Error& error) {
      result.add(Finding::of(error));
    }
  }
  for (const auto& [board, result] : boards) check_board(board, defined, *result);
  add_left_out(left_out, results);
  return results;
}

}  // namespace mapgraft
