#include "preview/merge_table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {
namespace {

// Past these the page says that a combination was not worked out, and gives its command.
constexpr size_t most_merges = 200'000;
constexpr size_t most_tiles_on_a_cell = 512;

void add_possible(std::vector<TileId>& tiles, TileId tile) {
  if (tiles.size() < most_tiles_on_a_cell &&
      std::find(tiles.begin(), tiles.end(), tile) == tiles.end()) {
    tiles.push_back(tile);
  }
}

void write_box(JsonWriter& json, std::string_view name, const Box& box) {
  json.key(name).begin_object().field("corner", box.corner).field("size", box.size).end_object();
}

Grid<std::vector<TileId>> only(const TileGrid& grid) {
  Grid<std::vector<TileId>> cells(grid.size());
  std::transform(grid.cells().begin(), grid.cells().end(), cells.cells().begin(),
                 [](TileId tile) { return std::vector{tile}; });
  return cells;
}

}  // namespace

void MergeTable::write(JsonWriter& json) {
  write_scope(json.key("scope"), analysis_.map, nullptr, {}, {});
  json.key("merges").begin_list();
  for (const MapObjects rule : {MapObjects::by_turf, MapObjects::keep, MapObjects::drop}) {
    json.begin_list();
    for (const auto& [pair, merged] : merges_[rule]) {
      json.value(pair.first).value(pair.second).value(merged);
    }
    json.end_list();
  }
  json.end_list().key("turns").begin_list();
  for (const auto& [pair, turned] : turns_) json.value(pair.first).value(pair.second).value(turned);
  json.end_list();
}

MergeTable::PossibleTiles MergeTable::write_scope(JsonWriter& json, const ScopeAnalysis& analysed,
                                                  const Scope* outer, const Placement& placement,
                                                  const LabelPrefix& way_in) {
  TileGrid scratch = analysed.drawn;
  Scope scope{scratch, outer, placement};
  PossibleTiles cells = only(analysed.drawn);
  json.begin_object()
      .field("size", analysed.drawn.size())
      .list("cells", analysed.drawn.cells())
      .key("steps")
      .begin_list();
  for (const PlanStep& step : analysed.steps) {
    const Operation& op = *step.op;
    json.begin_object().field("label", step.label());
    const LabelPrefix prefix = way_in.then(step.prefix);
    if (const Insertion* insertion = step.insertion) {
      json.field("repeats", insertion->can_repeat)
          .field("rule", static_cast<int>(insertion->map_objects))
          .key("sites")
          .begin_list();
      const auto holds_site = [&](TileId tile, const Site& site) {
        const std::optional<Atom> marker = editor_.finder.on_tile(tile, insertion->marker);
        return marker && Site::of({site.at, *marker}) == site;
      };
      // Sites are collected before the first insertion.
      std::vector<std::vector<TileId>> live;
      for (const ServedSite& served : step.sites) {
        const Site& site = analysed.sites[served.site].site;
        live.push_back(insertion->only_site ? std::vector<TileId>() : cells[site.at]);
        std::erase_if(live.back(), [&](TileId tile) { return !holds_site(tile, site); });
      }
      for (size_t i = 0; i < live.size(); ++i) {
        const Site& site = analysed.sites[step.sites[i].site].site;
        json.begin_object();
        if (!insertion->only_site)
          json.field("cell", cells.index_of(site.at)).list("live", live[i]);
        if (insertion->takes_marker) write_marker_removal(json, insertion->marker, cells[site.at]);
        write_options(json, step, prefix, step.sites[i], scope, cells);
        json.end_object();
      }
      json.end_list();
    } else if (step.turns_scope || step.fails) {
      json.field("pick", "none");
    } else {
      if (!op.info.always_runs()) json.field("pick", "run");
      if (step.paints) write_changes(json, step, prefix, scope, cells);
    }
    json.end_object();
  }
  json.end_list().end_object();
  return cells;
}

void MergeTable::write_marker_removal(JsonWriter& json, const MarkerPattern& marker,
                                      std::vector<TileId>& cell) {
  json.key("taken").begin_object();
  for (const TileId tile : std::vector(cell)) {
    const TileId without = editor_.without_marker(tile, marker);
    json.field(std::to_string(tile), without);
    add_possible(cell, without);
  }
  json.end_object();
}

void MergeTable::write_options(JsonWriter& json, const PlanStep& step, const LabelPrefix& prefix,
                               const ServedSite& served, const Scope& scope, PossibleTiles& cells) {
  std::vector<std::pair<Coord, TileId>> results;
  const MapObjects rule = step.insertion->map_objects;
  json.field("at", scope.on_map(served.on_map)).key("options").begin_list();
  for (const SiteOption& option : served.options) {
    const Variant& variant = *option.variant;
    const Box& box = option.placement.box;
    json.begin_object()
        .field("name", variant.name)
        .field("variant", variant.index)
        .field("singleton", variant.singleton_id)
        .field("weight", variant.weight);
    json.field("pick", step.insertion->pick_text(variant, option.turn));
    json.field("angle", option.turn.angle())
        .field("mirror", option.turn.mirror)
        .field("fault", option.fault);
    write_box(json, "box", box);
    write_box(json, "onMap", scope.on_map(box));
    if (option.fault.empty()) {
      const PossibleTiles piece =
          write_piece(json, prefix.nested(step.op->info, 0, served.on_map), option, scope);
      box.for_each([&](Coord at) {
        for (const TileId top : piece[at.into_box(box.corner)]) {
          for (size_t i = 0; i < cells[at].size() && merge_count_ < most_merges; ++i) {
            const auto [merged, is_new] = merges_[rule].try_emplace({top, cells[at][i]});
            if (is_new) {
              ++merge_count_;
              merged->second = editor_.tiles.flatten(editor_.merger.merge(top, cells[at][i], rule));
            }
            results.emplace_back(at, merged->second);
          }
        }
      });
    }
    json.end_object();
  }
  json.end_list();
  for (const auto& [at, tile] : results) add_possible(cells[at], tile);
}

MergeTable::PossibleTiles MergeTable::write_piece(JsonWriter& json, const LabelPrefix& way_in,
                                                  const SiteOption& option, const Scope& scope) {
  const Turn turn = option.placement.turn;
  editor_.budgets = {};
  if (option.inner == nullptr) {
    const TileGrid piece = analysis_.turned_piece(*option.variant, option.placement);
    json.list("cells", piece.cells());
    return only(piece);
  }
  PossibleTiles piece =
      write_scope(json.key("scope"), *option.inner, &scope, option.placement, way_in).turned(turn);
  Grid<size_t> sources(option.inner->drawn.size());
  for (size_t i = 0; i < sources.cells().size(); ++i) sources.cells()[i] = i;
  json.list("sources", sources.turned(turn).cells()).field("turn", turn.number());
  for (std::vector<TileId>& tiles : piece.cells()) {
    for (TileId& tile : tiles) {
      tile = turns_.try_emplace({turn.number(), tile}, editor_.turned(tile, turn)).first->second;
    }
  }
  return piece;
}

// Runs an operation that paints on the first possible tile of every cell, then on the second, and
// so on.
void MergeTable::write_changes(JsonWriter& json, const PlanStep& step, const LabelPrefix& prefix,
                               Scope& scope, PossibleTiles& cells) {
  size_t layers = 1;
  for (const std::vector<TileId>& tiles : cells.cells()) layers = std::max(layers, tiles.size());
  const PossibleTiles before = cells;
  json.key("changes").begin_list();
  for (size_t layer = 0; layer < layers; ++layer) {
    std::transform(before.cells().begin(), before.cells().end(), scope.grid.cells().begin(),
                   [&](const auto& tiles) { return tiles[layer < tiles.size() ? layer : 0]; });
    analysis_.roller.force(*step.op, scope, prefix, analysis_.request);
    editor_.tiles.flatten(scope.grid);
    for (size_t i = 0; i < before.cells().size(); ++i) {
      const TileId after = scope.grid.cells()[i];
      if (layer >= before.cells()[i].size() || before.cells()[i][layer] == after) continue;
      json.value(i).value(before.cells()[i][layer]).value(after);
      cells.cells()[i][layer] = after;
    }
  }
  json.end_list();
}

}  // namespace mapgraft
