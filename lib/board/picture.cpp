// A layout for people and for programs. Both count x and y from 0 at the north-west corner.
#include "board/layout.hpp"

#include "base/text.hpp"

namespace mapgraft {
namespace {

// The north-west corner of a box of the layout, counted from the layout's.
Step from_north_west(const Layout& layout, const Box& box) {
  return {box.corner.x - layout.bounds().corner.x,
          layout.bounds().far_corner().y - box.far_corner().y};
}

Step from_north_west(const Layout& layout, const Door& door) {
  return from_north_west(layout, Box::between(door.first, door.second()));
}

char symbol_of(const BoardTile* tile) {
  if (tile == nullptr) return ' ';
  if (tile->has(doorway_code)) return '+';
  if (tile->has(stair_code)) return '^';
  for (const std::string& code : tile->codes) {
    if (code != floor_code) return is_word(code[0]) ? code[0] : '?';
  }
  return '.';
}

Coord layout_cell(const Layout& layout, int x, int y) {
  return {layout.bounds().corner.x + x, layout.bounds().far_corner().y - y, 1};
}

}  // namespace

std::string draw_layout(const Layout& layout) {
  const Size size = layout.bounds().size;
  std::string text;
  for (int y = 0; y < size.y; ++y) {
    std::string row;
    for (int x = 0; x < size.x; ++x) row += symbol_of(layout.tile_at(layout_cell(layout, x, y)));
    text.append(trim_end(row)).append("\n");
  }
  text += fmt::format("\n{}\n", size.text());
  for (const PlacedBoard& placed : layout.boards()) {
    const Step at = from_north_west(layout, placed.box);
    text += fmt::format("{}: {} at ({},{}), turned by {}\n", placed.board.name,
                        placed.box.size.text(), at.x, at.y, placed.turn.angle());
  }
  size_t number = 0;
  for (const Layout::FreeDoor& free : layout.free_doors()) {
    const Step at = from_north_west(layout, free.door);
    text += fmt::format("door {}: {} at ({},{})\n", ++number, free.door.side(), at.x, at.y);
  }
  return text;
}

void describe_layout(const Layout& layout, JsonWriter& json) {
  const Size size = layout.bounds().size;
  json.field("width", size.x).field("height", size.y).key("boards").begin_list();
  for (const PlacedBoard& placed : layout.boards()) {
    const Step at = from_north_west(layout, placed.box);
    json.begin_object()
        .field("name", placed.board.name)
        .field("subType", placed.board.sub_type)
        .field("unique", placed.board.unique);
    json.field("x", at.x)
        .field("y", at.y)
        .field("width", placed.box.size.x)
        .field("height", placed.box.size.y);
    json.field("angle", placed.turn.angle()).end_object();
  }
  json.end_list().key("doors").begin_list();
  for (const Layout::FreeDoor& free : layout.free_doors()) {
    const Step at = from_north_west(layout, free.door);
    json.begin_object()
        .field("side", free.door.side())
        .field("x", at.x)
        .field("y", at.y)
        .field("board", free.board)
        .end_object();
  }
  json.end_list().key("tiles").begin_list();
  for (int y = 0; y < size.y; ++y) {
    json.begin_list();
    for (int x = 0; x < size.x; ++x) {
      json.begin_list();
      if (const BoardTile* tile = layout.tile_at(layout_cell(layout, x, y))) {
        for (const std::string& code : tile->codes) json.value(code);
      }
      json.end_list();
    }
    json.end_list();
  }
  json.end_list();
}

bool connects(const Layout& layout, int x1, int y1, int x2, int y2) {
  if (std::min({x1, y1, x2, y2}) < 0 || std::max({x1, y1, x2, y2}) >= limits::cells) return false;
  return layout.connects(layout_cell(layout, x1, y1), layout_cell(layout, x2, y2));
}

}  // namespace mapgraft
