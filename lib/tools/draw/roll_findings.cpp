#include "tools/draw/roll_findings.hpp"

#include "roll/run/log_line.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

// Whether the finding points into this variant: by its cell, or else by the line of one's tile.
bool lies_in(const Finding& finding, const Variant& variant) {
  if (finding.where.file != variant.source->path) return false;
  if (finding.at && !finding.at_is_on_map) return variant.box.holds(*finding.at);
  const Map& file = variant.source->map;
  const auto has_line = [&](Coord at) { return file.line_at(at) == finding.where.line; };
  return variant.box.lies_in(file.grid.size()) && variant.box.find(has_line);
}

void lead_to_variant(DrawnProject& open, LocatedFinding& located) {
  const Finding& finding = *located.finding;
  std::map<const Variant*, bool> has_it;
  const auto is_wanted = [&](const PlanStep&, const SiteOption& option) {
    return cached(has_it, option.variant, [&] { return lies_in(finding, *option.variant); });
  };
  const std::optional<LeadingRoll> roll = roll_leading_to(
      open, is_wanted,
      [&](const Placed& placed) { return !located.at || placed.on_map.box.holds(*located.at); });
  if (!roll) return located.at.reset();
  const Placed& last = roll->placed.back();
  if (finding.at && !finding.at_is_on_map)
    located.at = last.on_map.locate(finding.at->into_box(last.choice.variant->box.corner));
  RollRecipe& recipe = located.recipe.emplace(RollRecipe{roll->seed, roll->values, {}});
  for (const Choice& choice : roll->roll.choices) {
    const std::optional<Pick> pick = pick_for(choice);
    if (pick && (choice.skipped.empty() || (!choice.site && contains(choice.label, "#"))))
      recipe.picks.push_back(*pick);
  }
}

// A command leaves the map unturned so that its places stay true, which no server may do. A pin
// turns with the map, so the roll gets the first angle that its config allows instead.
void allow_turn(const Plan& plan, std::vector<Pick>& picks) {
  for (const auto& op : plan.operations) {
    const auto* turns = std::get_if<TurnsMap>(&op->effect);
    for (Pick& pick : picks) {
      if (turns != nullptr && op->info.always_runs() && pick.op == op->info.name())
        pick.choice = std::to_string(turns->angles[0].angle());
    }
  }
}

}  // namespace

Decisions decisions_of(const std::vector<Choice>& choices) {
  Decisions decisions;
  for (const Choice& choice : choices) {
    const Pick pick = pick_for(choice).value_or(
        Pick{choice.label, choice.site, choice.skipped.empty() ? "run" : "none"});
    decisions[pick.key()] = pick.choice;
  }
  return decisions;
}

bool LocatedFinding::is_in(const Decisions& roll, const std::string& seed) const {
  return (!needs_seed || (recipe && recipe->seed == seed)) &&
         std::ranges::all_of(needs, [&](const auto& need) {
           const auto made = roll.find(need.first);
           return made != roll.end() && made->second == need.second;
         });
}

std::vector<LocatedFinding> locate_findings(DrawnProject& open, const CheckResult& result) {
  const Plan& plan = open.project.plan;
  std::vector<LocatedFinding> all;
  uint64_t searched = 0;
  for (const Finding& finding : result.findings) {
    LocatedFinding& located = all.emplace_back(
        LocatedFinding{&finding, finding.at_is_on_map ? finding.at : std::nullopt});
    if (const auto known = result.recipes.find(finding.command); known != result.recipes.end()) {
      located.recipe = known->second;
    } else if (is_among(finding.where.file, plan.submaps, &Submap::path)) {
      // Each search goes through the whole analysis, so their number is bounded.

      searched += open.analysis().placements + 1000;
      searched < budgets::placements_to_locate ? lead_to_variant(open, located)
                                               : located.at.reset();
    }
    if (!located.recipe) continue;
    allow_turn(plan, located.recipe->picks);
    for (const Pick& pick : located.recipe->picks) {
      if (pick.site || pick.choice == "run") located.needs[pick.key()] = pick.choice;
    }
    // An operation that paints has no pick if only its `when` decides it.
    const std::string_view name = std::string_view(finding.op).substr(finding.op.rfind('/') + 1);
    for (const Operation* op : plan.all) {
      const Paints* paints = std::get_if<Paints>(&op->effect);
      if (paints == nullptr || op->info.name() != name || op->info.where.file != finding.where.file)
        continue;
      located.needs[finding.op] = "run";
      located.needs_seed = paints->varies();
    }
  }
  return all;
}

}  // namespace mapgraft
