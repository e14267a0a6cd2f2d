// Picks a variant and a turn for each site of one application of an insertion.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "roll/engine/context.hpp"

namespace mapgraft {

class VariantPicker {
 public:
  VariantPicker(const Insertion& insertion, OperationContext& context,
                const std::vector<Site>& sites);

  // Call it once for each site. The choice has no variant if the site keeps its contents.
  Choice pick(size_t site);

  // Call it after the last site. It lets later applications use the same variants again.
  void finish() { available_.refill(); }

 private:
  // What a pick or a replay says of one site.
  struct Demand {
    const ForcedChoice* forced = nullptr;
    std::optional<Pool::Wanted> wanted;
  };

  bool has_been_met(const Demand& demand) const;
  const Variant* take_forced(const Decision& decision, const ForcedChoice& forced,
                             const Variant& variant);
  const Variant* draw(Decision decision);
  const Variant* draw_once(Decision decision);
  void handle_dead_end();
  Turn choose_turn(const Decision& decision, const Site& site, const Demand& demand,
                   Choice& choice);
  void apply_effects(const Variant& variant, bool is_forced);
  void count_use(const Variant& variant);

  const Insertion& insertion_;
  OperationContext& context_;
  RollState& state_;
  const std::vector<Site>& sites_;
  const std::vector<Variant>& variants_;
  AvailableVariants& available_;
  SingletonSearch* search_;      // null if the pool has no singletons
  std::vector<Demand> demands_;  // by site
  std::set<size_t> reserved_;  // variants that cannot repeat, and that some site is forced to have
  bool has_forced_any_ = false;  // by a pick that names no site
};

}  // namespace mapgraft
