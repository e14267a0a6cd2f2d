// Real rolls that between them try every variant, for the checks that look at a finished map. One
// roll tries a variant at every site at once, so there are about as many as a site has variants.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "tools/search/search.hpp"
#include "tools/search/site_analysis.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

class Untried {
 public:
  // With `wanted`, only those variants count, each at any one site and in any turn.
  explicit Untried(const RollTracker& tracker, const std::set<const Variant*>* wanted = nullptr)
      : tracker_(tracker), wanted_(wanted) {}

  // Call it before each attempt at a roll. Every other roll should be `is_second`: it then prefers
  // variants that set tags, and leaves the dice of an operation's `when` alone.
  void restart(bool is_second) {
    is_second_ = is_second;
    taken_.clear();
  }
  // Keeps what is untried, or else what leads to something that is.
  void narrow(const Decision& decision, Purpose purpose, std::vector<Offer>& offers);
  // Dice that make a `when` true, for an operation or for a variant that is untried.
  uint64_t load(const Decision& decision, const Values& values, uint64_t state, uint64_t& effort);
  // Strikes off what a roll has tried. False if nothing was new.
  bool strike(const TrackedRoll& roll);

  size_t count() const { return count_; }
  size_t largest_site = 0;  // the most options that one has had

 private:
  // An operation, the variant that brings the site or null, and the site's place in that.
  using Slot = std::tuple<const Operation*, const Variant*, Coord>;
  using Option = std::pair<size_t, size_t>;  // a variant's index, and a turn's number
  struct Record {
    std::vector<bool> was_offered;  // by variant
    std::set<Option> options;       // still to try
    size_t cursor = 0;              // goes round the variants that lead to untried ones
  };

  static Slot slot_of(const Operation* op, const SiteOrigin& origin,
                      const std::vector<Placed>& placed);
  Slot slot_of(const Decision& decision) const;
  Slot key_of(const Slot& slot) const {
    return wanted_ != nullptr ? Slot{std::get<0>(slot), nullptr, {}} : slot;
  }
  Record& record_of(const Slot& slot);
  bool leads_to_any(const Variant& variant);
  void choose_variant(const Slot& slot, std::vector<Offer>& offers);

  const RollTracker& tracker_;
  const std::set<const Variant*>* wanted_;
  std::map<Slot, Record> records_;
  std::map<const Variant*, std::vector<std::pair<const Operation*, const Record*>>> inside_;
  std::map<const Variant*, size_t> counts_;  // at all sites
  std::map<const Variant*, bool> leads_;     // since the last roll
  size_t count_ = 0;
  bool is_second_ = false;
  std::set<std::pair<Slot, Option>> taken_;  // in this attempt
  std::optional<size_t> wanted_turn_;        // for the variant just drawn
};

struct Situation {
  std::set<const Operation*> skipped;     // by their `chance`. The rest pass it
  std::vector<const Values*> value_sets;  // under all of which the same ones' `when`s are true
  Branching branching{};
};

struct Situations {
  std::vector<Situation> all;  // the first skips nothing, and has the first set of values
  bool is_complete = true;     // false if they can combine in more ways than these
};

Situations find_situations(const Analysis& analysis, const std::vector<Values>& value_sets);

class Trials {
 public:
  // It is called for each roll that succeeds.
  using Visit = std::function<void(const TrackedRoll&)>;

  Trials(OpenProject& open, Visit visit)
      : search(open),
        tracker_(open.tracker()),
        situations_(find_situations(open.analysis(), open.value_sets())),
        visit_(std::move(visit)) {
    open.risks();  // they cannot be worked out in the middle of a roll
  }

  // Each variant, in each turn, at each drawn site; and at each site that a variant brings, once
  // for that variant.
  void try_each_variant();

  // The combinations of sites that touch, that lie in one another, or that are in one of these
  // sets.
  void try_neighbours(const std::vector<std::set<Coord>>& related);

  // One roll that has these variants, as far as it can.
  void try_together(const std::vector<const Placed*>& wanted, const Values& values);

  Search search;
  Proof proof;  // over the rolls that succeeded
  bool has_tried_each = false;

 private:
  // Both return false if they had to leave something out.
  bool try_each_variant(const Situation& situation, const Values& values, Untried& untried);
  bool try_groups(const Situation& situation, const std::vector<std::vector<Coord>>& groups);

  // It keeps away from the variants that are known to fail, skips what the situation does, and
  // leaves the rest to `choose`. That gets offers of the weight 1, and may take some out.
  using Choose = std::function<void(const Decision&, Purpose, std::vector<Offer>&)>;
  TrackedRoll roll(const Situation& situation, const Values& values, const Choose& choose,
                   Steering steering = {});

  const RollTracker& tracker_;
  Situations situations_;
  Visit visit_;
  uint64_t seed_ = 0;
  bool has_dice_ = false;
  bool has_changing_offers_ = false;
  std::set<const Variant*> seen_;
};

}  // namespace mapgraft
