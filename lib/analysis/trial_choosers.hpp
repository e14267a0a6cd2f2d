// The choosers behind `Trials`. Each gives only answers that dice could give.
#pragma once

#include "analysis/odometer.hpp"
#include "analysis/risks.hpp"
#include "analysis/tracked_roll.hpp"
#include "engine/seeded_chooser.hpp"

namespace mapgraft {

// Keeps away from the variants that are known to fail, and leaves the rest to `choose`.
class TrialChooser : public SeededChooser {
 public:
  TrialChooser(SeededChooser dice, const Risks& risks)
      : SeededChooser(std::move(dice)), risks_(risks) {}

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) final;

 protected:
  // Every offer has the weight 1. It may take some out; dice decide among those that are left.
  virtual void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) = 0;

  // Leaves only this offer, if it is there.
  static void keep_only(size_t id, std::vector<Offer>& offers);

 private:
  const Risks& risks_;
};

// Which variants have been offered at which sites, and not yet tried there.
class Untried {
 public:
  // An operation, the variant that brings the site or null, and the site's place in that.
  using Slot = std::tuple<const Operation*, const Variant*, Coord>;
  using Option = std::pair<size_t, size_t>;  // a variant's index, and a turn's number

  static Slot slot_of(const Operation* op, const SiteOrigin& origin,
                      const std::vector<Placed>& placed);

  struct Record {
    std::vector<bool> was_offered;  // by variant
    std::set<Option> options;       // still to try
    size_t cursor = 0;              // goes round the variants that lead to untried ones
  };
  Record& record_of(const Slot& slot);
  void offer(const Slot& slot, const Variant& variant);

  // Strikes off what a roll has tried. False if nothing was new.
  bool strike(const TrackedRoll& roll);

  size_t count() const { return count_; }
  size_t count_of(const Variant& variant) const;  // at all sites
  bool leads_to_any(const Variant& variant);

  size_t largest_site = 0;  // the most options that one has had

 private:
  std::map<Slot, Record> records_;
  std::map<const Variant*, std::vector<std::pair<const Operation*, const Record*>>> inside_;
  std::map<const Variant*, size_t> counts_;
  std::map<const Variant*, bool> leads_;  // since the last roll
  size_t count_ = 0;
};

// Takes what is untried, or else what leads to something that is.
class NoveltyChooser final : public TrialChooser {
 public:
  NoveltyChooser(SeededChooser dice, const Risks& risks, const RollTracker& tracker,
                 Untried& untried, bool prefers_tags)
      : TrialChooser(std::move(dice), risks),
        tracker_(tracker),
        untried_(untried),
        prefers_tags_(prefers_tags) {}

  void restart() override { taken_.clear(); }

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;
  void choose_variant(const Untried::Slot& slot, std::vector<Offer>& offers);

  const RollTracker& tracker_;
  Untried& untried_;
  bool prefers_tags_;
  std::set<std::pair<Untried::Slot, Untried::Option>> taken_;  // in this attempt
  std::optional<size_t> wanted_turn_;                          // for the variant just drawn
};

// Takes each group of sites through its combinations, all groups at once.
class NeighbourChooser final : public TrialChooser {
 public:
  // `odometers` has that of its group for each drawn site. Dice serve the sites that have none.
  NeighbourChooser(SeededChooser dice, const Risks& risks, const RollTracker& tracker,
                   const std::map<Coord, Odometer*>& odometers)
      : TrialChooser(std::move(dice), risks), tracker_(tracker), odometers_(odometers) {}

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;

  const RollTracker& tracker_;
  const std::map<Coord, Odometer*>& odometers_;
};

// Repeats what other rolls have placed.
class RepeatChooser final : public TrialChooser {
 public:
  RepeatChooser(SeededChooser dice, const Risks& risks, const std::vector<const Placed*>& wanted);

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;

  std::map<std::pair<const Operation*, std::optional<Coord>>, const Choice*> wanted_;
};

}  // namespace mapgraft
