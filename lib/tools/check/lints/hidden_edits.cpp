#include "tools/check/lints/hidden_edits.hpp"

#include "tools/search/odds.hpp"

namespace mapgraft::lint {

constexpr Lint edit_hidden{
    "edit-hidden", Topic::mistakes,
    "A [change](#checking-a-change) to the map lies under a site, and some variants overwrite it, "
    "so that players will not see it in those rolls.",
    "Make the same edit in those variants, or give them a noop turf on that cell."};

namespace {

// By each atom's path and vars, in whatever order an editor has written those.
std::map<std::string, int> count_atoms(const CheckContext& context, std::string_view tile) {
  std::map<std::string, int> counts;
  for_each_atom(tile, [&](const Atom& atom) {
    std::set<std::string> vars;
    for (const auto& [name, value] : atom.vars()) vars.insert(fmt::format("{}={}", name, value));
    if (!context.is_marker(atom.path)) ++counts[fmt::format("{} {}", atom.path, joined(vars, ";"))];
  });
  return counts;
}

// Whether the variant's result lacks an atom that the edit adds, or has one that it removes.
bool undoes(const CheckContext& context, std::string_view old, std::string_view now,
            std::string_view result) {
  std::map<std::string, int> before = count_atoms(context, old), after = count_atoms(context, now),
                             rolled = count_atoms(context, result);
  const auto is_lost = [&](const auto& it) {
    return it.second > before[it.first] && rolled[it.first] < it.second;
  };
  const auto is_back = [&](const auto& it) {
    return it.second > after[it.first] && rolled[it.first] >= it.second;
  };
  return std::ranges::any_of(after, is_lost) || std::ranges::any_of(before, is_back);
}

struct Hiding {
  std::set<Coord> cells;
  std::set<const Variant*> variants;
  std::set<std::string> names;
};

Hiding find_hiding(const CheckContext& context, const Comparison& maps, const Insertion& insertion,
                   const ServedSite& served) {
  const TileTable& tiles = maps.drawn.world.cells.tiles();
  Hiding hiding;
  for (const SiteOption& option : served.options) {
    if (!option.fault.empty() ||
        !option.placement.box.find([&](Coord at) { return maps.is_changed(at); }))
      continue;
    const Change change =
        change_by(context.analysis, insertion, context.analysis.map.sites[served.site],
                  *option.variant, option.placement);
    change.box.for_each([&](Coord at) {
      if (!maps.is_changed(at) ||
          !undoes(context, tiles.text(maps.drawn.world.grid[at]),
                  tiles.text(maps.rolled.world.grid[at]),
                  context.analysis.editor.tiles.text(change.after[at.into_box(change.box.corner)])))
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
    if (site.origin != PossibleSite::Origin::drawn) return;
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
             "this change lies under the site at ({}), where the {} {} {} it in {}{:.3g}% of rolls",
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
