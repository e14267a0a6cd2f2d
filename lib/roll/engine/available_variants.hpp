// Which variants of one pool can be drawn now. It lasts for a whole attempt and is updated step by
// step, so that a draw never has to look at the whole pool.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "roll/engine/offers.hpp"
#include "roll/engine/pool.hpp"

namespace mapgraft {

// The singletons that the picks of an attempt have taken.
struct TakenSingletons {
  struct Holder {
    const Operation* op;
    bool is_forced;  // by a pick or a replay
  };

  // Null if the variant has no singleton, or if that is free.
  const Holder* holder_for(const Variant& variant) const {
    const auto found = variant.singleton ? holders.find(*variant.singleton) : holders.end();
    return found == holders.end() ? nullptr : &found->second;
  }

  std::map<size_t, Holder> holders;
  std::vector<size_t> in_order;
};

class AvailableVariants {
 public:
  explicit AvailableVariants(const Pool& pool);

  // Takes in the singletons and names that are new since the last call, and evaluates each `when`
  // whose answer may have changed. Call it before each draw.
  void update(const TakenSingletons& singletons, std::span<const std::string_view> names_changed,
              const std::function<bool(const Variant&)>& when_is_true);

  // Takes in the uses that are new since the last call, and returns how many those are.
  size_t count_uses(std::span<const size_t> counted_uses);
  bool is_out_of_stock(const Variant& variant) const {
    return (blocks_[variant.index] & sold_out) != 0;
  }
  bool is_any_out_of_stock() const { return is_any_out_of_stock_; }

  // The variants to draw from. Those of weight 0 or less are offered only in `last_resorts`.
  const Offers& preferred() const { return preferred_; }
  const Offers& last_resorts() const { return last_resorts_; }

  // For a pool whose variants cannot repeat. `refill` is for when the operation is done.
  void use(const Variant& variant);
  bool is_used(const Variant& variant) const { return (blocks_[variant.index] & used) != 0; }
  void refill();

  // Keeps variants out of the draw until `lift_bans`. Banning a singleton bans all that have it.
  void ban(const Variant& variant, bool with_its_singleton);
  void ban_singleton(size_t singleton);
  void lift_bans();

  // Takes a variant out of the draw, or puts it back, apart from any ban.
  void set_aside(const Variant& variant, bool is_aside) { set(variant.index, aside, is_aside); }

  bool is_ruled_out(const Variant& variant) const {
    return (blocks_[variant.index] & ruled_out) != 0;
  }

  // This rises whenever `is_ruled_out` changes for any variant, and at each `refill`.
  size_t version() const { return version_; }

 private:
  // The reasons for which a variant may be out of the draw.
  enum Block : uint8_t {
    used = 1,       // it has filled a site, and cannot repeat
    ruled_out = 2,  // its `when` is false
    taken = 4,      // its singleton has gone to another site
    banned = 8,     // the search for singletons has refused it
    aside = 16,     // it is kept for a site that a pick names
    sold_out = 32   // its stock is used up
  };

  void set(size_t variant, Block block, bool is_on);
  template <class Visit>
  void for_each_with(size_t singleton, Visit visit) const;

  const std::vector<Variant>& variants_;
  Offers preferred_;
  Offers last_resorts_;
  std::vector<uint8_t> blocks_;    // by variant
  std::vector<uint32_t> weights_;  // by variant, as they are now
  std::vector<size_t> used_;
  std::vector<size_t> banned_;

  std::multimap<size_t, size_t> by_singleton_;
  std::multimap<std::string, size_t, std::less<>> by_name_read_;  // the names in each `when`
  std::vector<size_t> with_dice_;  // the variants whose `when` throws dice
  std::set<size_t> stale_;         // those whose `when` must be evaluated before the next draw
  std::multimap<size_t, size_t> by_counter_;
  std::map<size_t, int> uses_;  // by counter
  bool is_any_out_of_stock_ = false;
  size_t uses_seen_ = 0;
  size_t singletons_seen_ = 0;
  size_t names_seen_ = 0;
  size_t version_ = 0;
};

}  // namespace mapgraft
