// What one variant does to one site.
#include "tools/search/site_analysis.hpp"

namespace mapgraft {
namespace {

// A variant's cells as the result would hold them, but with its markers.
TileGrid piece_of(Analysis& analysis, const Variant& variant, const Placement& placement) {
  TileGrid piece = analysis.turned_piece(variant, placement);
  if (placement.turn.is_none()) return piece;
  TileTable& tiles = analysis.editor.tiles;
  for (TileId& cell : piece.cells()) {
    const std::string_view text = tiles.text(cell);
    if (contains(text, turn_var)) cell = tiles.intern(without_turns(std::string(text)));
  }
  return piece;
}

// Fills a site as far as it lies in a window. `window`, `site` and `placement` are all on the map.
void paste_in_window(GridEditor& editor, TileGrid& cells, const Box& window,
                     const Insertion& insertion, Coord site, const TileGrid& piece,
                     const Variant& variant, const Placement& placement) {
  if (!placement.box.overlaps(window)) return;
  if (insertion.takes_marker && window.holds(site)) {
    TileId& cell = cells[site.into_box(window.corner)];
    cell = editor.without_marker(cell, insertion.marker);
  }
  editor.paste(piece, cells, insertion, variant, placement, window.corner);
  editor.tiles.flatten(cells);
}

// Pastes the variants that bring a site, outermost first.
void paste_parents(Analysis& analysis, TileGrid& cells, const Box& window,
                   const PossibleSite& site) {
  std::vector<const PossibleSite*> parents;
  for (const PossibleSite* child = &site; child->parent; child = parents.back()) {
    parents.push_back(&analysis.map.sites[*child->parent]);
  }
  for (auto parent = parents.rbegin(); parent != parents.rend(); ++parent) {
    const RoutePick& pick = site.route.at((*parent)->route.size());
    const Placement placement =
        pick.insertion->place((*parent)->site, *pick.variant, pick.turn, analysis.project.dialect);
    paste_in_window(analysis.editor, cells, window, *pick.insertion, (*parent)->site.at,
                    piece_of(analysis, *pick.variant, placement), *pick.variant, placement);
  }
}

}  // namespace

Change change_by(Analysis& analysis, const Insertion& insertion, const PossibleSite& site,
                 const Variant& variant, const Placement& placement) {
  const Box& box = placement.box;
  Change change{box, analysis.map.drawn.cut(box), {}, piece_of(analysis, variant, placement)};
  paste_parents(analysis, change.before, box, site);
  change.after = change.before;
  paste_in_window(analysis.editor, change.after, box, insertion, site.site.at, change.piece,
                  variant, placement);
  return change;
}

}  // namespace mapgraft
