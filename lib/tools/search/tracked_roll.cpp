#include "tools/search/tracked_roll.hpp"

#include <algorithm>

namespace mapgraft {

Coord Placed::source_of(Coord at) const {
  const Coord cell = on_map.source_of(at);
  return choice.variant->box.size.holds(cell) ? cell : Coord{};
}

class RollTracker::Listener final : public WatchingChooser {
 public:
  Listener(RollTracker& tracker, Chooser& chooser) : WatchingChooser(chooser), tracker_(tracker) {}

  void restart() override {
    tracker_.placed_.clear();
    tracker_.brought_.clear();
    WatchingChooser::restart();
  }
  void note_placed(const Choice& choice, const Placement& on_map) override {
    tracker_.note(choice, on_map);
  }

 private:
  RollTracker& tracker_;
};

RollTracker::RollTracker(Analysis& its_analysis) : analysis(its_analysis) {
  for (const PossibleSite& site : analysis.map.sites) {
    if (site.origin == PossibleSite::Origin::drawn) drawn_.emplace(site.marker, site.site.at);
  }
}

// An operation of a nested config has a label that starts with that of the site that holds it.
std::optional<size_t> RollTracker::holder_of(std::string_view label) const {
  if (placed_.empty()) return std::nullopt;
  for (std::optional<size_t> at = placed_.size() - 1; at; at = placed_[*at].origin.parent) {
    const Choice& outer = placed_[*at].choice;
    if (outer.variant->nested != nullptr && label.starts_with(outer.label + "#")) return at;
  }
  return std::nullopt;
}

SiteOrigin RollTracker::origin_of(const Operation& op, std::string_view label, Coord site) const {
  const Insertion& insertion = insertion_of(&op);
  const MarkedCell cell{insertion.marker.text, site};
  if (const auto brought = brought_.find(cell); brought != brought_.end()) return brought->second;
  if (const std::optional<size_t> holder = holder_of(label)) {
    return {holder, insertion.only_site.value_or(Coord{}),
            !insertion.only_site || placed_[*holder].origin.is_generated};
  }
  return drawn_.contains(cell) ? SiteOrigin{{}, site} : SiteOrigin{.is_generated = true};
}

void RollTracker::note(const Choice& choice, const Placement& on_map) {
  const SiteOrigin origin = origin_of(*choice.op, choice.label, choice.site.value_or(Coord{}));
  const size_t index = placed_.size();
  placed_.push_back({choice, on_map, origin, origin.parent ? placed_[*origin.parent].root : index});
  for (const PossibleSite& site : analysis.piece(*choice.variant).sites)
    brought_[{site.marker, on_map.locate(site.site.at)}] = {index, site.site.at,
                                                            origin.is_generated};
}

TrackedRoll RollTracker::track(Chooser& chooser, const std::function<Roll(Chooser&)>& make_roll) {
  Listener listener(*this, chooser);
  Roll made = make_roll(listener);
  TrackedRoll tracked{std::move(made), std::move(placed_)};
  placed_.clear();
  if (tracked.roll.error) return tracked;
  const std::vector<TileId>& drawn = analysis.map.drawn.cells();
  std::vector<TileId>& cells = tracked.roll.grid.cells();
  try {
    // Most runs of cells are as they were drawn, and are passed over whole.
    constexpr size_t run = 64;
    for (size_t start = 0; start < cells.size(); start += run) {
      const size_t end = std::min(start + run, cells.size());
      if (std::equal(cells.data() + start, cells.data() + end, drawn.data() + start)) continue;
      for (size_t i = start; i < end; ++i) {
        if (cells[i] == drawn[i]) continue;
        cells[i] = analysis.editor.tiles.flatten(cells[i]);
        tracked.changed.push_back(tracked.roll.grid.coord_of(i));
      }
    }
  } catch (Error& error) {
    tracked.roll.error = std::move(error);
  }
  return tracked;
}

}  // namespace mapgraft
