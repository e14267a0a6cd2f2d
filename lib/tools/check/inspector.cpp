#include "tools/check/inspector.hpp"

#include <algorithm>

#include "roll/engine/grid_editor.hpp"

namespace mapgraft {

Cells::Setting setting_of(const CheckContext& context) {
  const auto has_numbered_cables = [&] {
    return has_cable_states(context.project.map, context.project.plan, context.types);
  };
  const std::string path =
      lower_case(context.analysis.request.files.absolute(context.project.map_path));
  return {{context.types, context.codebase}, contains(path, "/spaceruins/"), has_numbered_cables};
}

Inspector::Inspector(const CheckContext& context)
    : cells(context.analysis.editor.tiles, setting_of(context)),
      context_(context),
      drawn_({cells, context.analysis.map.drawn}, context.types.family()) {
  drawn_.is_station = context.is_station;
  drawn_.has_guidelines = context.is_station && context.follows_guidelines;

  find_placeholders();
  find_fixed_ways();
}

void Inspector::find_fixed_ways() {
  const Plan& plan = context_.project.plan;
  if (placeholders_.empty() || !plan.painted_paths.empty() || !plan.uses_own_dice.empty() ||
      !context_.analysis.why_incomplete.empty())
    return;
  is_in_reach_ = context_.analysis.map.cells_in_reach();
  drawn_.fixed_ways.emplace(drawn_.world, Network::ways, is_in_reach_.box(),
                            [this](Coord at) { return is_in_reach_[at] != 0; });
}

// A few things may stand on the cells that its first variant writes.
bool Inspector::is_bare(const ServedSite& served) {
  const SiteOption& option = served.options[0];
  const TileGrid& piece = context_.analysis.piece(*option.variant).cells;
  size_t written = 0;
  size_t furnished = 0;
  option.placement.box.for_each([&](Coord at) {
    if (cells[piece[option.placement.source_of(at)]].turf->path == noop_turf) return;
    const auto is_thing = [&](const Part* part) { return !context_.is_marker(part->path); };
    ++written;
    furnished += std::ranges::any_of(drawn_.world[at].objects, is_thing) ? 1U : 0U;
  });
  constexpr size_t cells_for_a_thing = 30;
  return written > 0 && furnished * cells_for_a_thing <= written;
}

void Inspector::find_placeholders() {
  const ScopeAnalysis& map = context_.analysis.map;
  map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
    if (served.options.empty() || !served.options[0].fault.empty()) return;
    const PossibleSite& root = map.outermost_of(served);
    const Coord site = root.site.at;
    if (&root == &map.sites[served.site] && root.origin == PossibleSite::Origin::drawn &&
        step.op->info.always_runs() && is_bare(served)) {
      placeholders_.try_emplace(site, Placeholder{served.options[0].placement.box});
    }
    const auto found = placeholders_.find(site);
    if (found == placeholders_.end()) return;
    Box& box = found->second.box;
    box = box.united(served.reach().value_or(box));
  });
}

std::vector<Patch> Inspector::patches_of(const TrackedRoll& roll) {
  std::vector<Patch> patches;
  std::vector<size_t> by_root(roll.placed.size());
  for (size_t i = 0; i < roll.placed.size(); ++i) {
    const Placed& placed = roll.placed[i];
    if (placed.origin.is_generated) continue;
    if (placed.root == i) {
      by_root[i] = patches.size();
      const auto found = placeholders_.find(placed.site());
      patches.push_back(found == placeholders_.end()
                            ? Patch{placed.on_map.box, placed.site()}
                            : Patch{found->second.box, placed.site(), &found->second.precedents});
    }
    Box& box = patches[by_root[placed.root]].box;
    box = box.united(placed.on_map.box);
  }
  add_painted_patches(roll, patches);
  return patches;
}

// One for each group of touching cells that are outside the sites, and whose ways or areas differ.
// A generator's cells are not inspected.
void Inspector::add_painted_patches(const TrackedRoll& roll, std::vector<Patch>& patches) {
  const Plan& plan = context_.project.plan;
  if (plan.painted_paths.empty() && plan.uses_own_dice.empty()) return;
  if (std::ranges::any_of(plan.uses_own_dice, is_generator)) return;
  std::vector<Coord> rebuilt = roll.changed;
  std::erase_if(rebuilt, [&](Coord at) {
    const Cell& before = drawn_.world[at];
    const Cell& after = cells[roll.roll.grid[at]];
    return before.ways() == after.ways() && before.area == after.area;
  });
  add_patches(rebuilt, roll.roll.grid.size(), patches);
}

void Inspector::learn_from(const TrackedRoll& roll) {
  std::map<Coord, Filling> fillings;  // by site
  for (const Placed& placed : roll.placed) {
    const Coord site = roll.placed[placed.root].site();
    if (!placed.origin.is_generated && placeholders_.contains(site))
      fillings[site].emplace_back(placed.choice.variant, placed.on_map.turn.number());
  }
  for (auto& [site, filling] : fillings) {
    Placeholder& placeholder = placeholders_.at(site);
    const size_t number =
        placeholder.fillings.try_emplace(std::move(filling), placeholder.fillings.size())
            .first->second;
    note_precedents({cells, roll.roll.grid}, placeholder.box, number, placeholder.precedents);
  }
}

bool Inspector::has_problem(const TrackedRoll& roll, const Problem& problem) {
  std::vector<Patch> patches = patches_of(roll);
  const Box spot = Box{problem.at, {}}.widened(1);
  std::erase_if(patches, [&](const Patch& patch) { return !patch.box.overlaps(spot); });
  std::vector<Coord> changed = roll.changed;
  // An area's APCs, and a run of cable that an operation takes away, can be anywhere.
  if (!patches.empty() && problem.lint->reach != Lint::Reach::map) {
    Box near = spot;
    for (const Patch& patch : patches) near = near.united(patch.box.widened(1));
    std::erase_if(changed, [&](Coord at) { return !near.holds(at); });
  }
  Comparison maps{drawn_, Networks({cells, roll.roll.grid}), changed, std::move(patches)};
  find_problems(maps, problem.lint);
  return std::ranges::any_of(maps.problems, [&](const Problem& it) {
    return it.lint == problem.lint && it.at == problem.at && it.subject == problem.subject;
  });
}

Comparison Inspector::inspect(const TrackedRoll& roll) {
  Comparison maps{drawn_, Networks({cells, roll.roll.grid}), roll.changed, patches_of(roll)};
  find_problems(maps);
  return maps;
}

}  // namespace mapgraft
