// MazegenHauberk: lays a maze on a map as floor, and as markers for later insertions.
#include "base/text.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/ops/keys.hpp"
#include "roll/ops/maze/maze.hpp"

namespace mapgraft {
namespace {

constexpr int tiles_per_cell = 3;

RoomKind read_room_kind(const Setting& setting, PlanReader& reader) {
  Fields fields(setting);
  const auto side = [&](std::string_view key) {
    const Setting value = fields.require(key);
    const int cells = value.integer(1, limits::cells);
    if (cells % 2 == 0) value.must_be("odd");
    return cells;
  };
  RoomKind kind{reader.read_type(fields.require("marker")),
                {side("width"), side("height"), 1},
                0,
                0,
                setting.where()};
  kind.min = fields.require("min").integer(0, limits::cells);
  kind.max = fields.require("max").integer(kind.min, limits::cells);
  if (fields.boolean_or("always_present", false)) {
    kind.min = std::max(kind.min, 1);
    kind.max = std::max(kind.max, 1);
  }
  fields.warn_of_unknown_keys(reader.warnings());
  return kind;
}

// Whether three corridor cells run through `middle` along `way`, with a wall on each side of each.
bool is_hallway(const Grid<MazeCell>& cells, Coord middle, Step way) {
  for (int along = -1; along <= 1; ++along) {
    for (int across = -1; across <= 1; ++across) {
      const Coord at = middle.moved(along * way.x + across * way.y, along * way.y + across * way.x);
      if (!cells.size().holds(at) ||
          cells[at] != (across == 0 ? MazeCell::corridor : MazeCell::wall)) {
        return false;
      }
    }
  }
  return true;
}

class MazegenHauberk final : public Operation {
 public:
  MazegenHauberk(Fields& fields, PlanReader& reader)
      : area_(reader.read_type(fields.require("allowed_area"))),
        horizontal_(reader.read_type(fields.require("hallway_horizontal_marker"))),
        vertical_(reader.read_type(fields.require("hallway_vertical_marker"))),
        node_(reader.read_type(fields.require("hallway_node_marker"))),
        level_(fields.integer_or("z_level", 1, limits::cells, 1)) {
    const Setting floor = fields.require("default_floor");
    floor_ = reader.read_type(floor);
    if (layer_of(floor_) != Layer::turf) floor.must_be("a turf");
    settings_.winding_percent = fields.require("winding_percent").integer(0, 100);
    settings_.extra_connector_chance = fields.require("extra_connector_chance").integer(0, 100);
    for (const Setting& room : fields.require("room_configs").list()) {
      settings_.rooms.push_back(read_room_kind(room, reader));
    }
    for (std::string& marker : markers()) {
      if (layer_of(marker) != Layer::object) {
        fields.whole().fail(
            fmt::format("a maze's marker must be an object, and {} is not", marker));
      }
      reader.plan().other_markers.insert(std::move(marker));
    }
  }

  void apply(OperationContext& context) const override {
    const Size map = context.grid.size();
    if (level_ > map.z) {
      throw Error(ErrorCode::bounds, {},
                  fmt::format("z_level is {}, and the map has only {}", level_, map.z));
    }
    constexpr uint64_t passes = 4;
    context.editor.budgets.written.charge(passes * Size{map.x, map.y, 1}.cells());
    Dice dice = context.dice();
    Grid<MazeCell> cells = usable_cells(context);
    const std::vector<MazeRoom> rooms =
        carve_maze(cells, settings_, dice, context.editor.budgets.searched);
    lay_floor(context, cells);

    JsonWriter outcome;
    outcome.begin_object().key("rooms").begin_list();
    for (const MazeRoom& room : rooms) {
      mark(context, room.box.corner, brush_for(context, room.kind->marker));
      outcome.begin_object()
          .field("marker", room.kind->marker)
          .field("site", context.scope.on_map(first_tile(room.box.corner)))
          .end_object();
    }
    context.choice().outcome = outcome.end_list().end_object().take();
    mark_corridors(context, cells);
  }

  Effect describe() const override {
    return Paints{
        .paths = markers(), .uses_dice = true, .can_fail_by_dice = true, .area_read = area_};
  }

 private:
  std::vector<std::string> markers() const {
    std::vector<std::string> paths = {horizontal_, vertical_, node_};
    for (const RoomKind& kind : settings_.rooms) paths.push_back(kind.marker);
    return paths;
  }

  Coord first_tile(Coord cell) const {
    return {(cell.x - 1) * tiles_per_cell + 1, (cell.y - 1) * tiles_per_cell + 1, level_};
  }
  Box tiles_of(Coord cell) const { return {first_tile(cell), {tiles_per_cell, tiles_per_cell, 1}}; }

  Grid<MazeCell> usable_cells(OperationContext& context) const {
    TileTable& tiles = context.editor.tiles;
    Grid<MazeCell> cells(
        {context.grid.size().x / tiles_per_cell, context.grid.size().y / tiles_per_cell, 1},
        MazeCell::wall);
    TileMemo allowed;
    const auto is_allowed = [&](TileId id) {
      return is_a(Layers(tiles.text(tiles.flatten(id))).area, area_) ? 1U : 0U;
    };
    cells.box().for_each([&](Coord cell) {
      tiles_of(cell).for_each([&](Coord at) {
        if (allowed.get(context.grid[at], is_allowed) == 0) cells[cell] = MazeCell::forbidden;
      });
    });
    return cells;
  }

  // Objects stay where they are: only the turf changes.
  void lay_floor(OperationContext& context, const Grid<MazeCell>& cells) const {
    TileTable& tiles = context.editor.tiles;
    TileMemo floored;
    const auto with_floor = [&](TileId id) {
      Layers tile(tiles.text(tiles.flatten(id)));
      tile.turfs = floor_;
      return tiles.intern(tile.text());
    };
    cells.box().for_each([&](Coord cell) {
      if (cells[cell] < MazeCell::corridor) return;
      tiles_of(cell).for_each(
          [&](Coord at) { context.grid[at] = floored.get(context.grid[at], with_floor); });
    });
  }

  static TileId brush_for(OperationContext& context, const std::string& marker) {
    return context.editor.tiles.intern(marker_brush(marker));
  }

  void mark(OperationContext& context, Coord cell, TileId brush) const {
    TileId& tile = context.grid[first_tile(cell)];
    tile = context.editor.merger.merge(brush, tile);
  }

  void mark_corridors(OperationContext& context, Grid<MazeCell>& cells) const {
    const std::pair<Step, TileId> hallways[] = {{{1, 0}, brush_for(context, horizontal_)},
                                                {{0, 1}, brush_for(context, vertical_)}};
    cells.box().for_each([&](Coord cell) {
      if (cells[cell] != MazeCell::corridor) return;
      for (const auto& [way, brush] : hallways) {
        if (!is_hallway(cells, cell, way)) continue;
        mark(context, cell.moved(-1, -1), brush);
        // A hallway's cells count as a room's from here on, so that no other marker claims them.
        for (int along = -1; along <= 1; ++along) {
          cells[cell.moved(along * way.x, along * way.y)] = MazeCell::room;
        }
      }
    });
    const TileId node = brush_for(context, node_);
    cells.box().for_each([&](Coord cell) {
      if (cells[cell] == MazeCell::corridor) mark(context, cell, node);
    });
  }

  std::string area_;
  std::string horizontal_;
  std::string vertical_;
  std::string node_;
  int level_;
  std::string floor_;
  MazeSettings settings_;
};

}  // namespace

std::unique_ptr<Operation> read_mazegen_hauberk(Fields& fields, PlanReader& reader) {
  return std::make_unique<MazegenHauberk>(fields, reader);
}

}  // namespace mapgraft
