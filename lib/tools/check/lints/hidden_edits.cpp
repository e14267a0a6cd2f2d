#include "tools/check/lints/hidden_edits.hpp"

#include "tools/search/atom_counts.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft::lint {

constexpr Lint edit_hidden{
    "edit-hidden", Topic::mistakes,
    "A [change](#checking-a-change) to the map lies under a site, and some variants overwrite it, "
    "so that players will not see it in those rolls.",
    "Run [`mapgraft sync`](guide.md#after-an-edit-to-the-map), which carries the edit into them. "
    "Or give them a noop "
    "turf on that cell."};

namespace {

struct Hiding {
  std::set<Coord> cells;
  std::set<const Variant*> variants;
  std::set<std::string> names;
};

Hiding find_hiding(const CheckContext& context, const Comparison& maps, const Insertion& insertion,
                   const ServedSite& served) {
  Analysis& analysis = context.analysis;
  const PossibleSite& site = analysis.map.sites[served.site];
  const TileTable& tiles = maps.drawn.world.cells.tiles();
  const auto is_undone = [&](Coord at, TileId result) {
    return undoes_edit(tiles.text(maps.drawn.world.grid[at]),
                       tiles.text(maps.rolled.world.grid[at]), analysis.editor.tiles.text(result),
                       [&](const Atom& atom) { return !context.is_marker(atom.path); });
  };
  // A variant that has the edit in its own cells takes it along when it turns.
  const auto has_it_unturned = [&](const Variant& variant, Coord at) {
    const Placement placement = insertion.place(site.site, variant, {}, context.project.dialect);
    if (!placement.box.holds(at) || !placement.box.lies_in(analysis.map.drawn.size())) return false;
    const Change change = change_by(analysis, insertion, site, variant, placement);
    const Coord cell = at.into_box(placement.box.corner);
    return analysis.editor.merger.clears(change.piece[cell],
                                         insertion.objects_at(variant, placement.source_of(at))) &&
           !is_undone(at, change.after[cell]);
  };
  Hiding hiding;
  for (const SiteOption& option : served.options) {
    if (!option.fault.empty() ||
        !option.placement.box.find([&](Coord at) { return maps.is_changed(at); }))
      continue;
    const Change change = change_by(analysis, insertion, site, *option.variant, option.placement);
    change.box.for_each([&](Coord at) {
      const Coord cell = at.into_box(change.box.corner);
      if (!maps.is_changed(at) || is_undone(at, change.before[cell]) ||
          !is_undone(at, change.after[cell]) ||
          (!option.turn.is_none() && has_it_unturned(*option.variant, at)))
        return;
      hiding.cells.insert(at);
      hiding.variants.insert(option.variant);
      hiding.names.insert(in_quotes(option.variant->name));
    });
  }
  return hiding;
}

}  // namespace

void find_hidden_edits(const CheckContext& context, const Comparison& maps) {
  if (!context.is_on(edit_hidden)) return;
  std::optional<Odds> odds;
  context.analysis.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
    const PossibleSite& site = context.analysis.map.sites[served.site];
    if (site.origin == PossibleSite::Origin::generated) return;
    const Hiding hiding = find_hiding(context, maps, *step.insertion, served);
    if (hiding.cells.empty()) return;
    if (!odds) odds = find_odds(context.open, {{}, context.open.request.options.values});
    double share = 0;
    for (const Odds::OfVariant& it : odds->variants)
      share += it.site == site.site.at && hiding.variants.contains(it.variant) ? it.chance : 0;
    const Coord at = *hiding.cells.begin();
    const bool is_one = hiding.names.size() == 1;
    context.warn(
        edit_hidden, step.op,
        {.cause = joined(hiding.names, " "),
         .where = {context.project.map_path, context.project.map.line_at(at), 1},
         .message = fmt::format(
             "this change lies under the site at ({}), where the {} {} {} it in {}{:.3g}% "
             "of rolls\n  `mapgraft sync` carries it into the variants, or says why it cannot",
             site.site.at.text(), is_one ? "variant" : "variants", joined(hiding.names, ", "),
             is_one ? "overwrites" : "overwrite", odds->proof.is_proved() ? "" : "about ",
             100 * share),
         .at = at,
         .cells = hiding.cells,
         .is_of_change = true});
  });
}

extern const Detector hidden_edits_detector{.lints = {&edit_hidden}};

}  // namespace mapgraft::lint
