// What a change does to the odds, and to the findings of `check`.
#include "base/path.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/check.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft {
namespace {

struct Chances {
  using Key = std::tuple<std::string, Coord, std::string>;  // an operation, a site and a variant

  explicit Chances(DrawnProject& open) {
    if (open.project.plan.insertions.empty()) return;
    const Odds odds = find_odds(open, {{}, open.request.options.values});
    samples = odds.proof.is_proved() ? 0 : odds.proof.rolls;
    for (const Odds::OfVariant& it : odds.variants) {
      all[{it.label, it.site, it.variant != nullptr ? it.variant->name : "none"}] += it.chance;
      of_sites[{it.label, it.site}] += it.chance;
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

CheckResult findings_of(MapVersion& version) {
  CheckResult result{version.path};
  if (version.error) result.add(Finding::of(*version.error));
  return version.error || !version.open ? result : check_project(*version.open);
}

}  // namespace

void Comparer::compare_odds() {
  if (!before_.open || !after_.open || before_.error || after_.error) return;
  Chances old_odds(*before_.open);
  Chances new_odds(*after_.open);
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
  const CheckResult old_result = findings_of(before_);
  const CheckResult new_result = findings_of(after_);
  const auto key_of = [](const MapVersion& version, const CheckResult& result,
                         const Finding& finding) {
    // Its paths are from the map's folder, since two maps that are compared may have different
    // names.
    Baseline::Key key = Baseline(version.side.files, version.path).key_of(result, finding);
    if (path::stem_of(key[2]) == path::stem_of(key[0])) key[2].erase(0, key[2].rfind('.'));
    key[0].clear();
    return key;
  };
  const auto add_own = [&](std::string_view status, const MapVersion& version,
                           const CheckResult& result, const MapVersion& other,
                           const CheckResult& other_result) {
    std::map<Baseline::Key, KnownExtent> others;
    for (const Finding& finding : other_result.findings)
      others[key_of(other, other_result, finding)].add(finding);
    for (const Finding& finding : result.findings) {
      KnownExtent& known = others[key_of(version, result, finding)];
      // A finding that is still on some of its cells is not yet fixed.
      const auto is_still_on = [&](Coord at) { return known.variant_cells.contains(at); };
      const bool is_left = known.count > 0 &&
                           (!finding.in_variant || std::ranges::any_of(finding.cells, is_still_on));
      const bool is_known = known.covers(finding) || (status == "fixed" && is_left);
      known.count -= std::min(known.count, finding.count());
      if (is_known) continue;
      diff_.changes.push_back({.kind = MapChange::Kind::finding,
                               .status = status,
                               .map = name_,
                               .file = version.side.name_of(finding.where.file),
                               .op = finding.op,
                               .finding = finding});
    }
  };
  add_own("new", after_, new_result, before_, old_result);
  // A map that can no longer be read, or is gone, has not had its findings mended.
  if (after_.open && !after_.error) add_own("fixed", before_, old_result, after_, new_result);
}

}  // namespace mapgraft
