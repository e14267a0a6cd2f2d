// Steers rolls to the variants that have been offered at a site, and not yet tried there.
#pragma once

#include <map>
#include <set>

#include "tools/search/search.hpp"

namespace mapgraft {

class Untried {
 public:
  explicit Untried(const RollTracker& tracker) : tracker_(tracker) {}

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
  Record& record_of(const Slot& slot);
  bool leads_to_any(const Variant& variant);
  void choose_variant(const Slot& slot, std::vector<Offer>& offers);

  const RollTracker& tracker_;
  std::map<Slot, Record> records_;
  std::map<const Variant*, std::vector<std::pair<const Operation*, const Record*>>> inside_;
  std::map<const Variant*, size_t> counts_;  // at all sites
  std::map<const Variant*, bool> leads_;     // since the last roll
  size_t count_ = 0;
  bool is_second_ = false;
  std::set<std::pair<Slot, Option>> taken_;  // in this attempt
  std::optional<size_t> wanted_turn_;        // for the variant just drawn
};

}  // namespace mapgraft
