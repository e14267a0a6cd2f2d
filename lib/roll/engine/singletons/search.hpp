// What the picking of variants asks of a search for singletons. solver.hpp tells how the searches
// are used.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "roll/engine/available_variants.hpp"
#include "roll/engine/insertion.hpp"

namespace mapgraft {

// A search throws this to give up the current attempt at a roll.
struct StartAgain {};

// A site that is about to get a variant from a pool that has singletons.
struct PendingDraw {
  const Insertion& insertion;
  const Decision& decision;
  const AvailableVariants& available;
  const std::set<size_t>& reserved;  // variants that are kept for other sites
  const Variant* forced = nullptr;
};

class SingletonSearch {
 public:
  virtual ~SingletonSearch() = default;

  // Starts a pick, which the next four calls are about. Returns the singletons that it must avoid.
  virtual std::vector<size_t> begin_pick(const PendingDraw& pick) = 0;

  // False if this variant would leave a later site with nothing. The pick then draws again.
  virtual bool try_take(const Variant& variant) = 0;
  virtual void take_forced(const Variant& variant) = 0;

  // The pick can have nothing: it would accept the `blocked` variants, but they are taken or
  // banned. Returns true to go on past the site and false to fail the roll, or throws StartAgain.
  virtual bool may_pass_dead_end(const std::vector<const Variant*>& blocked) = 0;

  // Whether the variants that this pick was refused stay banned for the operation's later sites.
  virtual bool keeps_bans() const { return false; }

  // Whether a variant that `try_take` refuses takes with it the others that have its singleton.
  virtual bool bans_by_singleton() const { return true; }

  // For the error: which sites compete for what, or "".
  virtual std::string describe_shortage() const { return ""; }

  // Whether this insertion's variants are to be picked, but not pasted.
  virtual bool leaves_empty(const Insertion& /*insertion*/) const { return false; }
};

}  // namespace mapgraft
