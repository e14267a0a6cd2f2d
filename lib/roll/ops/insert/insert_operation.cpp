#include "roll/ops/insert/insert_operation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "roll/ops/insert/variant_picker.hpp"

namespace mapgraft {
namespace {

// The indices of the sites, in a random order.
std::vector<size_t> shuffled_order(OperationContext& context, const std::vector<Site>& sites) {
  std::vector<Offer> all(sites.size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = {i, 1};
  Offers waiting(std::move(all));

  // Each draw needs dice of its own, so the first is keyed by the first site, and so on.
  return list_of(sites, [&](const Site& site) {
    const size_t next = context.draw(context.decision(site.at), Purpose::order, waiting);
    waiting.set_weight(next, 0);
    return next;
  });
}

// A report can hold only one choice for a site, where the game would load a module for each root.
void require_one_marker(std::string_view tile, const MarkerPattern& marker) {
  int count = 0;
  for_each_atom(tile, [&](const Atom& atom) { count += marker.fits(atom) ? 1 : 0; });
  if (count < 2) return;
  throw Error(ErrorCode::pool, {}, "two roots with this key have come to one cell",
              "move one of them, or give it another key");
}

// Runs `work`, and adds the site to any error that it throws.
template <class Work>
void at_site(const OperationContext& context, const Site& site, Work work) {
  try {
    work();
  } catch (Error& error) {
    const Coord at = context.scope.on_map(site.at);
    if (!error.site) error.site = {at.x, at.y, at.z};
    error.trail.push_back(fmt::format("at the site ({})", at.text()));
    throw;
  }
}

}  // namespace

InsertOperation::InsertOperation(Insertion insertion, const Location& where)
    : insertion_(std::move(insertion)) {
  insertion_.op = this;
  insertion_.may_turn = insertion_.turning.turns() != std::vector<Turn>(1);
  const Operations* counted = nullptr;
  for (const Variant& variant : insertion_.pool.variants()) {
    if (variant.nested != nullptr && variant.nested != counted) {
      steps_ = std::max(steps_, 1 + steps_of(*variant.nested));
    }
    counted = variant.nested;
    const std::vector<Turn> turns = insertion_.turns_for(variant);
    if (variant.turning.angles != 0 || variant.turning.flips != 0) {
      insertion_.may_turn = insertion_.may_turn || turns != std::vector<Turn>(1);
    }
    for (const Turn turn : turns) {
      insertion_.largest = Box{{}, insertion_.largest}.united({{}, turn.of(variant.box.size)}).size;
    }
    if (!turns.empty()) continue;
    throw Error(
        ErrorCode::bounds, where,
        fmt::format("the variant {} of {} is {}, and fits the site's box, {}, at no allowed angle",
                    in_quotes(variant.name), variant.source->path, variant.box.size.text(),
                    insertion_.site_box.value_or(variant.box.size).text()),
        insertion_.pool.marker().empty() ? "without \"marker_extract\" a whole file is one variant"
                                         : "only a square box can turn by 90 or 270");
  }
}

std::vector<Site> InsertOperation::find_sites(OperationContext& context) const {
  if (insertion_.only_site) return {{*insertion_.only_site}};
  context.editor.budgets.searched.charge(insertion_.listed_sites.size());
  return insertion_.sites_to_serve(
      list_of(context.editor.find(context.scope, insertion_.marker), Site::of));
}

// Records the choice, and pastes its variant if it has one.
void InsertOperation::fill(OperationContext& context, const Site& site, size_t site_number,
                           Choice choice) const {
  Choice& recorded = context.state.record(std::move(choice));
  const Dialect dialect = context.editor.dialect;
  if (context.state.search.leaves_empty(insertion_)) {
    recorded.box = context.scope.on_map(insertion_.reach(site, dialect));
    return;
  }
  if (recorded.variant == nullptr) return;

  const Variant& variant = *recorded.variant;
  TileGrid piece = context.editor.cut(variant);
  insertion_.require_clear_place(site, variant, recorded.turn.value_or(Turn{}), dialect);
  const Placement placement =
      insertion_.fit(insertion_.place(site, variant, recorded.turn.value_or(Turn{}), dialect),
                     variant, context.scope);
  recorded.warning = insertion_.overhang_warning(placement, variant);
  const Placement on_map = context.scope.on_map(placement);
  recorded.box = on_map.box;
  context.state.chooser.note_placed(recorded, on_map);
  context.state.copies.add(insertion_, variant, piece);
  Turn turn = placement.turn;
  if (variant.nested != nullptr) {
    Scope inner{piece, &context.scope, placement};
    run_operations(*variant.nested, context.state, inner,
                   context.prefix.nested(info, site_number, site.at));
    turn = inner.last_turn.then(turn);
    if (const TurnObstacle* obstacle = context.editor.find_obstacle(piece, turn)) {
      context.state.turns.refuse(context.scope.on_map(site.at),
                                 "the variant " + in_quotes(variant.name), turn, *obstacle);
    }
  }
  if (auto& cells = context.scope.root_cells) {
    for (const auto& [pattern, at] : variant.roots) (*cells)[pattern].insert(placement.locate(at));
  }
  GridEditor& editor = context.editor;
  if (insertion_.takes_marker) {
    require_one_marker(editor.tiles.flat_text(context.grid[site.at]), insertion_.marker);
    context.grid[site.at] = editor.without_marker(context.grid[site.at], insertion_.marker);
  }
  piece = GridEditor::cropped(editor.turned(std::move(piece), turn), placement);
  if (insertion_.stacks_turfs) editor.stack_turfs(piece, context.grid, placement.box.corner);
  editor.paste(piece, context.grid, insertion_, variant, placement);
}

void InsertOperation::apply(OperationContext& context) const {
  // The sites are found once. Markers that a variant brings wait for a later operation.
  const std::vector<Site> sites = find_sites(context);
  if (sites.empty()) return;
  context.state.require_room_for(sites.size());
  VariantPicker picker(insertion_, context, sites);

  // A shuffle changes only the order of the picks. Pasting keeps the map's order, so that a report
  // gives the same map under any seed, even where boxes overlap.
  std::vector<Choice> picked;
  if (insertion_.shuffles_sites) {
    std::vector<Choice>& choices = context.state.choices;
    const size_t first = choices.size();
    const std::vector<size_t> order = shuffled_order(context, sites);
    // They are recorded as they come, so that the report of a failure has them.
    for (const size_t i : order)
      at_site(context, sites[i], [&] { context.state.record(picker.pick(i)); });
    picked.resize(sites.size());
    for (size_t n = 0; n < order.size(); ++n) picked[order[n]] = std::move(choices[first + n]);
    choices.resize(first);
  }
  for (size_t i = 0; i < sites.size(); ++i) {
    at_site(context, sites[i], [&] {
      fill(context, sites[i], i + 1, picked.empty() ? picker.pick(i) : std::move(picked[i]));
    });
  }
  picker.finish();
}

}  // namespace mapgraft
