#include "tools/check/lints/erased_sites.hpp"

#include <algorithm>

namespace mapgraft::lint {

constexpr Lint site_erased{"site-erased", Topic::play,
                           "A variant or a `Fill` removes a marker that a later operation needs.",
                           "Leave a noop turf on that cell, or swap the two operations."};

ErasedSites::ErasedSites(CheckContext& context, Cells& cells) : context_(context), cells_(cells) {
  const std::vector<PlanStep>& steps = context.analysis.map.steps;
  for (size_t i = 0; i < steps.size(); ++i) {
    last_steps_[steps[i].op] = i;
    if (steps[i].insertion != nullptr && !steps[i].insertion->only_site)
      last_servers_[steps[i].insertion->marker.text] = &steps[i];
  }
}

std::vector<ErasedSites::Erasure> ErasedSites::erasures_in(const TrackedRoll& roll) {
  Analysis& analysis = context_.analysis;
  if (last_steps_.size() < 2 || last_servers_.empty()) return {};
  std::set<std::pair<std::string_view, Coord>> served;
  for (const Choice& choice : roll.roll.choices) {
    if (choice.site) served.emplace(choice.insertion->marker.text, *choice.site);
  }
  const Values& names = roll.roll.names;
  Culprits culprits(analysis, cells_, roll);
  std::vector<Erasure> erasures;
  const auto examine = [&](std::string_view marker, Coord at, size_t first_eraser) {
    const auto server = last_servers_.find(marker);
    if (server == last_servers_.end() || served.contains({marker, at}) ||
        !roll.roll.grid.size().holds(at) ||
        analysis.editor.finder.on_tile(roll.roll.grid[at], server->second->insertion->marker)) {
      return;
    }
    const Operation* later = server->second->op;
    if (later->info.when && !later->info.when->may_be_true(names, {})) return;
    const auto passes_it_over = [&](const Choice& it) {
      const auto has_it = [&](size_t i) { return holds(*(*as_choice(it.op)->what)[i], later); };
      return as_choice(it.op) != nullptr && holds(*it.op, later) &&
             std::ranges::none_of(it.branches, has_it);
    };
    if (!server->second->insertion->may_serve(at) ||
        std::ranges::any_of(roll.roll.choices, passes_it_over))
      return;
    Culprit culprit = culprits.of(at);
    const Paints* paints =
        culprit.op != nullptr ? std::get_if<Paints>(&culprit.op->effect) : nullptr;
    // A Replace or a maze that takes a marker away means to.
    if (paints == nullptr || paints->uses_dice) {
      const std::optional<size_t> eraser = culprits.eraser_of(at, first_eraser);
      culprit = {eraser ? roll.placed[*eraser].choice.op : nullptr, eraser, 0, at};
    }
    const auto step = last_steps_.find(culprit.op);
    if (step != last_steps_.end() && step->second < last_steps_.at(later))
      erasures.push_back({marker, at, culprit, later});
  };
  for (const PossibleSite& site : analysis.map.sites) {
    if (site.origin == PossibleSite::Origin::drawn) examine(site.marker, site.site.at, 0);
  }
  for (size_t i = 0; i < roll.placed.size(); ++i) {
    const Placed& placed = roll.placed[i];
    if (placed.choice.variant->nested != nullptr) continue;  // its own config may move its sites
    for (const PossibleSite& site : analysis.piece(*placed.choice.variant).sites)
      examine(site.marker, placed.on_map.locate(site.site.at), i + 1);
  }
  return erasures;
}

void ErasedSites::inspect(const TrackedRoll& roll) {
  const std::vector<Erasure> erasures = erasures_in(roll);
  if (erasures.empty()) return;
  const Culprits culprits(context_.analysis, cells_, roll);
  for (const Erasure& erasure : erasures) {
    context_.erased_sites.insert(erasure.at);
    const Culprit& culprit = erasure.eraser;
    std::vector<size_t> needed;
    if (culprit.placed) needed.push_back(*culprit.placed);
    const std::string what = fmt::format("wipes out {}, a site of the later operation {}",
                                         erasure.marker, in_quotes(erasure.server->info.name()));
    const auto shows_it = [&](const TrackedRoll& other) {
      const std::vector<Erasure> again = erasures_in(other);
      return is_among(erasure.at, again, &Erasure::at);
    };
    context_.warn(site_erased, culprit.op,
                  culprits.finding_for(culprit, what, erasure.at, erasure.marker),
                  [&] { return context_.commands.for_roll(roll, needed, shows_it); });
  }
}

// The check of play shows it each trial roll.
extern const Detector erased_sites_detector{.lints = {&site_erased}};

}  // namespace mapgraft::lint
