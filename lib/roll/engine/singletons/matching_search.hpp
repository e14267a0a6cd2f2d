// Searches by looking ahead. Each attempt notes which sites need a singleton, and which they
// accept. The next attempt keeps a matching of those sites to singletons, and refuses any draw
// after which there would be none. So it sees a dead end before it enters it.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "roll/engine/plan.hpp"
#include "roll/engine/singletons/matching.hpp"
#include "roll/engine/singletons/search.hpp"

namespace mapgraft {

class MatchingSearch final : public SingletonSearch {
 public:
  // In the first attempt, the variants of the insertions in `left_empty` are not pasted.
  MatchingSearch(const Plan& plan, std::set<const Insertion*> left_empty, Budget& budget);

  // Matches the sites that are known so far, for the next attempt. False if not all can be served.
  bool match();

  // Call it before each attempt but the first, after `match`.
  void restart() { ++attempt_; }

  // Forgets the sites that the last attempt did not have.
  void forget_absent_sites();

  // Whether the last attempt passed a dead end, and whether it learnt anything about the sites.
  bool has_met_dead_end() const { return has_met_dead_end_; }
  bool has_learnt() const { return has_learnt_; }

  bool are_sites_fixed = false;  // see dependence.hpp
  bool is_last_attempt = false;  // a dead end then fails the roll

  // If set, a pick that has a singleton or has been refused one avoids these variants, as long as
  // it can have a plain variant that is not among them.
  const std::set<const Variant*>* avoided = nullptr;

  std::vector<size_t> begin_pick(const PendingDraw& pick) override;
  bool try_take(const Variant& variant) override;
  void take_forced(const Variant& variant) override { take(variant); }
  bool may_pass_dead_end(const std::vector<const Variant*>& blocked) override;
  bool keeps_bans() const override;
  std::string describe_shortage() const override;
  bool leaves_empty(const Insertion& insertion) const override {
    return left_empty_.contains(&insertion);
  }

 private:
  // An item is something that only one site can have: a singleton, or in one application of an
  // insertion whose variants cannot repeat, any other variant. Singletons keep their numbers.
  using Items = std::vector<size_t>;

  // A site that must have an item.
  struct Need {
    std::string label;
    Coord site;
    size_t accepts;                 // an index into `lists_`
    std::optional<size_t> group{};  // in the matching, if it is served there
    size_t last_attempt = 0;
    bool is_forgotten = false;
  };

  std::optional<size_t> item_of(const Variant& variant) const;
  std::optional<size_t> accepted_items(const PendingDraw& pick);
  bool has_plain_variant(const PendingDraw& pick);
  size_t intern(Items items);
  bool take(const Variant& variant);

  const Plan& plan_;
  std::set<const Insertion*> left_empty_;
  Budget& budget_;

  std::vector<Need> needs_;  // in the order in which they were met
  std::map<std::tuple<const Operation*, std::string, Coord>, size_t> need_at_;
  std::map<Items, size_t> list_numbers_;
  std::vector<const Items*> lists_;
  std::map<std::pair<const Operation*, std::string>, size_t> first_items_;  // by application
  size_t item_count_;

  std::optional<Matching> matching_;
  std::vector<size_t> competing_lists_;  // of the first site that could not be matched
  size_t attempt_ = 0;
  uint64_t refusals_ = 0;
  bool has_met_dead_end_ = false;
  bool has_learnt_ = false;

  // The current pick.
  std::optional<size_t> first_item_;  // that of its pool's first variant, if they cannot repeat
  std::optional<size_t> group_;
  bool was_refused_ = false;
  bool can_avoid_ = false;

  // Most sites accept the same items as the site before.
  std::pair<const AvailableVariants*, size_t> cached_version_{};
  std::optional<size_t> cached_list_;
};

}  // namespace mapgraft
