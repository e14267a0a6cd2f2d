
#include <map>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/rooted_files.hpp"
#include "base/text.hpp"
#include "board/board.hpp"

namespace mapgraft {
namespace {

BoardTile read_board_tile(const Setting& setting) {
  BoardTile tile;
  if (setting.is(Json::Kind::null)) return tile;
  for (const Setting& code :
       setting.is(Json::Kind::text) ? setting.one_or_more() : setting.list()) {
    if (code.is(Json::Kind::null) || code.text() == blank_code) return {};
    if (code.text().empty()) code.must_be("a code, such as N");
    tile.codes.emplace_back(plain_code(code.text()));
  }
  return tile;
}

}  // namespace

Board read_board(const Setting& object, Warnings& warnings) {
  Fields fields(object);
  const Setting definition = fields.require("definition");
  const std::vector<Setting> rows = definition.list();
  const size_t width = rows.empty() ? 0 : rows[0].list().size();
  if (width == 0) definition.fail("this board has no tiles");
  require_within(std::max(rows.size(), width), limits::board_side, "tiles along a board's side",
                 definition.where());

  const std::string file(path::name_of(object.where().file));
  Board board{fields.text_or("name", file.substr(0, file.find('.'))), fields.text_or("subType"),
              fields.boolean_or("unique", false), definition.where(),
              Grid<BoardTile>({static_cast<int>(width), static_cast<int>(rows.size()), 1})};
  int y = board.tiles.size().y;
  for (const Setting& row : rows) {
    const std::vector<Setting> tiles = row.list();
    if (tiles.size() != width) {
      row.fail(fmt::format("this row has {}, and the first has {}", count_of(tiles.size(), "tile"),
                           width),
               "fill it out with blank tiles, [\"B\"]");
    }
    int x = 0;
    for (const Setting& tile : tiles) board.tiles[{++x, y, 1}] = read_board_tile(tile);
    --y;
  }
  board.find_doors();
  fields.warn_of_unknown_keys(warnings);
  return board;
}

std::vector<Board> read_deck(const Files& files, const std::vector<std::string>& paths) {
  // By name and then by real path, so that neither order nor count depends on a path's spelling.
  std::map<std::pair<std::string, std::string>, std::string> found;
  for (const std::string& path : paths) {
    const std::string pattern =
        files.kind(path) == FileKind::folder ? path::join(path, "*.zone*") : path;
    const std::vector<std::string> matches =
        contains(pattern, "*") ? match_files(files, pattern) : std::vector{pattern};
    if (matches.empty()) throw Error(ErrorCode::file, {pattern}, "there is no such file");
    for (const std::string& match : matches) {
      const std::string real = files.real(match);
      found.try_emplace({std::string(path::name_of(real)), real}, path::normal(match));
    }
  }

  // A pattern that the user types names its folder, and not each link that lies in it.
  std::vector<std::string> named = paths;
  for (std::string& path : named) {
    if (contains(path, "*")) path = path::folder_of(std::string(path, 0, path.find('*')));
  }
  const RootedFiles rooted(files, permission_for(files, named, ""));
  return list_of(found,
                 [&](const auto& it) { return read_board(Source::read(rooted, it.second)); });
}

Board read_board(const Source& source) {
  const Json json = read_notation(source);
  Warnings unused;
  return read_board(Setting(json, source.name()), unused);
}

}  // namespace mapgraft
