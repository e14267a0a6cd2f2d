// The choosers behind `Trials`. Each gives only answers that dice could give.
#pragma once

#include "roll/engine/seeded_chooser.hpp"
#include "tools/search/odometer.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

// Keeps away from the variants that are known to fail, skips the map's operations that it is told
// to, and leaves the rest to `choose`.
class TrialChooser : public SeededChooser {
 public:
  struct Setting {
    SeededChooser dice;
    const Risks& risks;
    const RollTracker& tracker;
    const std::set<const Operation*>& skipped;
    const Values& values;
  };

  explicit TrialChooser(const Setting& setting)
      : SeededChooser(setting.dice),
        tracker(setting.tracker),
        values(setting.values),
        risks_(setting.risks),
        skipped_(setting.skipped) {}

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) final;

 protected:
  // Every offer has the weight 1. It may take some out; dice decide among those that are left.
  virtual void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) = 0;

  // Leaves only this offer, if it is there.
  static void keep_only(size_t id, std::vector<Offer>& offers);

  const RollTracker& tracker;
  const Values& values;

 private:
  const Risks& risks_;
  const std::set<const Operation*>& skipped_;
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
  void offer(const Slot& slot, const Variant& variant, const std::vector<Turn>& turns);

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
  // Every other roll should be `is_second`: it then prefers variants that set tags, and leaves the
  // dice of an operation's `when` alone.
  NoveltyChooser(const Setting& setting, Untried& untried, bool is_second)
      : TrialChooser(setting), untried_(untried), is_second_(is_second) {}

  uint64_t dice_state(const Decision& decision, Purpose purpose) override;
  void restart() override { taken_.clear(); }

  uint64_t effort = 0;  // spent on dice, in about nanoseconds

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;
  void choose_variant(const Untried::Slot& slot, std::vector<Offer>& offers);

  Untried& untried_;
  bool is_second_;
  std::set<std::pair<Untried::Slot, Untried::Option>> taken_;  // in this attempt
  std::optional<size_t> wanted_turn_;                          // for the variant just drawn
};

// Takes each group of sites through its combinations, all groups at once.
class NeighbourChooser final : public TrialChooser {
 public:
  // `odometers` has that of its group for each drawn site. Dice serve the sites that have none.
  NeighbourChooser(const Setting& setting, const std::map<Coord, Odometer*>& odometers)
      : TrialChooser(setting), odometers_(odometers) {}

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;

  const std::map<Coord, Odometer*>& odometers_;
};

// Repeats what other rolls have placed.
class RepeatChooser final : public TrialChooser {
 public:
  RepeatChooser(const Setting& setting, const std::vector<const Placed*>& wanted);

 private:
  void choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) override;

  std::map<std::pair<const Operation*, std::optional<Coord>>, const Choice*> wanted_;
};

}  // namespace mapgraft
