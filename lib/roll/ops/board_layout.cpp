// BoardLayout: grows a dungeon of zone boards inside a box of a map.
#include "base/text.hpp"
#include "board/board.hpp"
#include "board/layout.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {
namespace {

class BoardLayout final : public Operation {
 public:
  BoardLayout(Fields& fields, PlanReader& reader)
      : box_(read_box(fields)), rooms_(fields.require("rooms").integer(1, limits::layout_rooms)) {
    if (box_.size.z != 1) fields.require("to").fail("a layout lies on one z level");
    for (const std::string& path : reader.find(fields.require("boards"))) {
      deck_.push_back(read_board(reader.inputs().read(path)));
    }

    const Setting legend = fields.require("legend");
    for (const Setting& entry : legend.members()) {
      legend_[std::string(plain_code(entry.key()))] = read_brush(entry, reader);
    }
    if (!legend_.contains(floor_code)) legend.fail("the legend needs \"N\", the plain floor");
    if (const auto walls = fields.find("walls")) walls_ = read_brush(*walls, reader);

    if (const auto markers = fields.find("markers")) {
      std::vector<std::string_view> names;
      for (const Board& board : deck_) names.insert(names.end(), {board.name, board.sub_type});
      for (const Setting& entry : markers->members()) {
        if (!is_among(entry.key(), names)) {
          entry.fail(fmt::format("no board has the name or subType {}", in_quotes(entry.key())),
                     suggest(entry.key(), names));
        }
        const std::string marker = reader.read_type(entry);
        if (layer_of(marker) != Layer::object) entry.must_be("an object");
        reader.plan().other_markers.insert(markers_[entry.key()] = marker);
      }
    }
  }

  void apply(OperationContext& context) const override {
    require_inside(box_, context.grid.size(), "the box", "the map", {});
    context.editor.budgets.written.charge(box_.size.cells());
    const int margin = walls_.empty() ? 0 : 1;
    const Size room{std::max(box_.size.x - 2 * margin, 0), std::max(box_.size.y - 2 * margin, 0),
                    1};
    Dice dice = context.dice();
    const Layout layout = grow_layout(deck_, rooms_, room, dice, context.editor.budgets.searched);
    const Box bounds = layout.bounds();
    const Coord corner = box_.corner.moved(margin + (room.x - bounds.size.x) / 2,
                                           margin + (room.y - bounds.size.y) / 2);
    const auto on_map = [&](Coord at) { return at.into_box(bounds.corner).from_box(corner); };

    bounds.widened(margin).for_each([&](Coord at) { paint_cell(context, layout, at, on_map(at)); });

    JsonWriter outcome;
    outcome.begin_object().key("boards").begin_list();
    for (const PlacedBoard& placed : layout.boards()) {
      // The marker goes where the board's own south-west corner landed, and remembers the turn.
      const Coord site = on_map(
          placed.turn.of(Coord{}, placed.turn.of(placed.box.size)).from_box(placed.box.corner));
      mark(context, placed, site);
      outcome.begin_object()
          .field("name", placed.board.name)
          .field("site", context.scope.on_map(site))
          .field("angle", placed.turn.angle())
          .end_object();
    }
    context.choice().outcome = outcome.end_list().end_object().take();
  }

  Effect describe() const override {
    std::vector<std::string> paths;
    for (const auto& [code, brush] : legend_) collect_paths(brush, paths);
    for (const auto& [name, marker] : markers_) paths.push_back(marker);
    collect_paths(walls_, paths);
    return Paints{.paths = std::move(paths),
                  .uses_dice = true,
                  .can_fail_by_dice = true,
                  .leaves_turned_sites = !markers_.empty()};
  }

 private:
  static void paint(OperationContext& context, Coord at, std::string_view brush, Turn turn) {
    GridEditor& editor = context.editor;
    context.grid[at] =
        editor.merger.merge(editor.turned(editor.tiles.intern(brush), turn), context.grid[at]);
  }

  void paint_cell(OperationContext& context, const Layout& layout, Coord at, Coord on_map) const {
    const BoardTile* tile = layout.tile_at(at);
    if (tile == nullptr) {
      const auto is_floor = [&](Coord near) { return layout.tile_at(near) != nullptr; };
      if (!walls_.empty() && Box{at, {}}.widened(1).find(is_floor))
        paint(context, on_map, walls_, {});
      return;
    }
    paint(context, on_map, legend_.find(floor_code)->second, {});
    for (const std::string& code : tile->codes) {
      const auto brush = legend_.find(code);
      // A doorway that leads nowhere is plain floor.
      if (code == floor_code || brush == legend_.end() ||
          (code == doorway_code && !layout.is_joined(at))) {
        continue;
      }
      paint(context, on_map, brush->second, {});
    }
  }

  void mark(OperationContext& context, const PlacedBoard& placed, Coord site) const {
    auto marker = markers_.find(placed.board.name);
    if (marker == markers_.end()) marker = markers_.find(placed.board.sub_type);
    if (marker != markers_.end()) paint(context, site, marker_brush(marker->second), placed.turn);
  }

  Box box_;
  int rooms_;
  std::vector<Board> deck_;
  std::map<std::string, std::string, std::less<>> legend_;
  std::map<std::string, std::string> markers_;
  std::string walls_;
};

}  // namespace

std::unique_ptr<Operation> read_board_layout(Fields& fields, PlanReader& reader) {
  return std::make_unique<BoardLayout>(fields, reader);
}

}  // namespace mapgraft
