// Fill and Room: the level editor's solid and hollow boxes, on a map.
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {
namespace {

class PaintedBox final : public Operation {
 public:
  // A brush that is "" leaves its cells alone.
  PaintedBox(Box box, std::string shell, std::string inside)
      : box_(box), shell_(std::move(shell)), inside_(std::move(inside)) {}

  void apply(OperationContext& context) const override {
    require_inside(box_, context.grid.size(), "the box", "the map", {});
    GridEditor& editor = context.editor;
    editor.budgets.written.charge(box_.size.cells());
    const TileId shell = editor.tiles.intern(shell_);
    const TileId inside = inside_.empty() ? no_tile : editor.tiles.intern(inside_);
    box_.for_each([&](Coord at) {
      // On one z level every cell is first and last on z, and a room there is its four walls.
      const TileId brush =
          (box_.size.z == 1 ? box_.on_rim(at) : box_.on_shell(at)) ? shell : inside;
      if (brush != no_tile) context.grid[at] = editor.merger.merge(brush, context.grid[at]);
    });
  }

  Effect describe() const override {
    std::vector<std::string> paths;
    collect_paths(shell_, paths);
    collect_paths(inside_, paths);
    return Paints{.paths = std::move(paths)};
  }

 private:
  Box box_;
  std::string shell_;
  std::string inside_;
};

}  // namespace

std::unique_ptr<Operation> read_fill(Fields& fields, PlanReader& reader) {
  const Box box = read_box(fields);
  const std::string brush = read_brush(fields.require("with"), reader);
  return std::make_unique<PaintedBox>(box, brush, brush);
}

std::unique_ptr<Operation> read_room(Fields& fields, PlanReader& reader) {
  const Box box = read_box(fields);
  const std::string walls = read_brush(fields.require("with"), reader);
  const std::optional<Setting> inside = fields.find("inside");
  return std::make_unique<PaintedBox>(box, walls, inside ? read_brush(*inside, reader) : "");
}

}  // namespace mapgraft
