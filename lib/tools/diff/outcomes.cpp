// What a change does to the odds, and to the findings of `check`.
#include "base/path.hpp"
#include "base/second_thread.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {
namespace {

struct SiteOdds {
  using Key = std::tuple<std::string, Coord, std::string>;  // an operation, a site and a variant

  explicit SiteOdds(DrawnProject& open) {
    if (open.project.plan.insertions.empty()) return;
    const Odds odds = find_odds(open, {{}, open.request.options.values});
    samples = odds.proof.is_proved() ? 0 : odds.proof.rolls;
    for (const Odds::OfVariant& it : odds.variants) {
      const std::string label(it.label);
      all[{label, it.site, it.variant != nullptr ? it.variant->name : "none"}] += it.chance;
      of_sites[{label, it.site}] += it.chance;
    }
  }

  // The square of how far a figure is likely to be from the truth.
  double variance(double chance) const {
    const auto count = static_cast<double>(samples);
    return samples == 0 ? 0 : (chance * (1 - chance) + 1 / count) / count;
  }

  std::map<Key, double> all;
  std::map<std::pair<std::string, Coord>, double> of_sites;  // that a roll has the site
  uint64_t samples = 0;                                      // 0 if they are exact
};

// All that a map or a room can do to the draws of a game's own loader: it has a size, brings
// sites, and removes them with its real turfs. It is 0 if the version has no such file.
uint64_t outline_of(const MapVersion& version, const std::string& name) {
  const Project& project = version.open->project;
  const Map* map = version.side.name_of(version.path) == name ? &project.map : nullptr;
  for (const Submap& it : project.plan.submaps) {
    if (version.side.name_of(it.path) == name) map = &it.map;
  }
  if (map == nullptr) return 0;
  std::set<std::string_view> markers = {module_root, module_connector};
  for (const auto& [text, pattern] : project.plan.site_patterns) markers.insert(pattern->path);
  std::vector<std::string_view> of_tiles;
  for (TileId id = 0; id < map->tiles.size(); ++id) {
    const std::string_view tile = map->tiles.text(id);
    const auto is_in_it = [&](std::string_view marker) { return contains(tile, marker); };
    of_tiles.push_back(std::ranges::any_of(markers, is_in_it) ? tile
                       : Layers(tile).turf == noop_turf       ? " "
                                                              : "#");
  }
  std::string outline = map->grid.size().text();
  map->grid.box().for_each([&](Coord at) { outline += of_tiles[map->grid[at]]; });
  return hash_of(outline);
}

// The odds of a whole station take seconds, and most edits cannot alter them.
bool have_same_odds(const MapVersion& before, const MapVersion& after,
                    const std::set<std::string>& changed) {
  return before.open->project.has_implied_config && after.open->project.has_implied_config &&
         std::ranges::all_of(changed, [&](const std::string& name) {
           return path::has_extension(name, ".dmm") &&
                  outline_of(before, name) == outline_of(after, name);
         });
}

// If only the cells of variants have changed, sites that have no bearing on those are the same on
// both sides, and their combinations need not be tried.
bool focus_on_changed_variants(MapVersion& before, MapVersion& after) {
  if (!before.open || !after.open || before.error || after.error ||
      before.open->codebase().codebase != after.open->codebase().codebase)
    return false;
  const std::set<std::string> changed = changed_inputs(before, after);
  const auto is_same_variant = [&](const std::string& name) {
    if (name == after.side.name_of(after.path)) return false;
    const uint64_t outline = outline_of(after, name);
    return outline != 0 && outline == outline_of(before, name);
  };
  if (changed.empty() || !std::ranges::all_of(changed, is_same_variant)) return false;
  for (MapVersion* version : {&before, &after}) {
    for (const Submap& submap : version->open->project.plan.submaps) {
      if (changed.contains(version->side.name_of(submap.path)))
        version->open->focus.insert(&submap);
    }
  }
  return true;
}

struct FindingChanges {
  std::vector<Finding> brought, mended, mentions;

  bool has_any_of_combinations() const {
    return std::ranges::any_of(brought, &Finding::is_of_combinations) ||
           std::ranges::any_of(mended, &Finding::is_of_combinations);
  }
};

// The old side may be checked on a second thread. Of the other side, each reads only its drawn map
// and its types.
std::pair<CheckResult, CheckResult> check_both(MapVersion& before, MapVersion& after) {
  CheckResult old_result;
  const auto check_old = [&] {
    old_result =
        findings_of(before, CheckedWith::nothing, after.open ? after.as_other(true) : std::nullopt);
  };
  std::optional<SecondThread> second;
  if (before.open && after.open && after.open->request.options.threads == Threads::two) {
    for (MapVersion* version : {&before, &after}) version->open->types();  // made at first use
    before.open->request.options.progress = {};  // the listener is for the host's own thread
    second.emplace(check_old);
  } else {
    check_old();
  }
  CheckResult new_result = findings_of(after, CheckedWith::nothing, before.as_other(false));
  if (second) second->finish();
  return {std::move(old_result), std::move(new_result)};
}

FindingChanges changes_of_findings(MapVersion& before, MapVersion& after) {
  auto [old_result, new_result] = check_both(before, after);
  CheckResult brought = new_result;
  keep_own_findings(brought, after, old_result, before, false);
  keep_own_findings(old_result, before, new_result, after, true);
  // A map that can no longer be read, or is gone, has not had its findings mended.
  if (!after.open || after.error) old_result.findings.clear();
  return {std::move(brought.findings), std::move(old_result.findings),
          std::move(new_result.mentions)};
}

}  // namespace

void Comparer::compare_odds() {
  if (!before_.open || !after_.open || before_.error || after_.error) return;
  if (have_same_odds(before_, after_, changed_inputs(before_, after_))) return;
  SiteOdds old_odds(*before_.open);
  SiteOdds new_odds(*after_.open);
  for (const auto& [key, chance] : old_odds.all) new_odds.all.try_emplace(key);
  for (const auto& [key, chance] : new_odds.all) {
    const double earlier = old_odds.all[key];
    // Samples must differ by five standard errors, so that chance alone is not told as a change.
    const double noise = 25 * (old_odds.variance(earlier) + new_odds.variance(chance));
    if ((chance - earlier) * (chance - earlier) <= noise + 1e-18) continue;
    const auto& [op, site, variant] = key;
    // A maze or a layout has its sites in many places, each rarely, and their odds tell nothing.
    if (noise > 0 && std::min(old_odds.of_sites[{op, site}], new_odds.of_sites[{op, site}]) < 0.5)
      continue;
    diff_.changes.push_back({.kind = MapChange::Kind::odds,
                             .status = "changed",
                             .map = name_,
                             .variant = variant,
                             .op = op,
                             .site = site,
                             .remark = noise > 0 ? "sampled" : "",
                             .old_chance = earlier,
                             .new_chance = chance});
  }
}

void Comparer::compare_findings() {
  if (!options_.wants_findings) return;
  const bool is_focused = focus_on_changed_variants(before_, after_);
  FindingChanges found = changes_of_findings(before_, after_);
  // What takes several sites may have been missed on one side alone.
  if (is_focused && found.has_any_of_combinations()) {
    before_.open->focus.clear();
    after_.open->focus.clear();
    found = changes_of_findings(before_, after_);
  }
  const auto add = [&](MapChange::Kind kind, std::string_view status, const MapVersion& version,
                       const Finding& finding) {
    MapChange change{.kind = kind,
                     .status = status,
                     .map = name_,
                     .file = version.side.name_of(finding.where.file),
                     .op = finding.op,
                     .finding = finding};
    if (change.file != name_ && joins_earlier(change)) return;
    if (status == "new") add_picture_of_finding(change);
    diff_.changes.push_back(std::move(change));
  };
  for (const Finding& finding : found.brought)
    add(MapChange::Kind::finding, "new", after_, finding);
  for (const Finding& finding : found.mended)
    add(MapChange::Kind::finding, "fixed", before_, finding);
  for (const Finding& mention : found.mentions)
    add(MapChange::Kind::access, "changed", after_, mention);
}

}  // namespace mapgraft
