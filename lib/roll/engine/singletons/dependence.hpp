// Works out whether the sites that need singletons are fixed: the same sites, accepting the same
// variants, whichever singletons are picked. If they are, the matching search gives exactly the
// roll that the stepwise search would. When in doubt, the answer is that they are not fixed.
#pragma once

#include <set>
#include <vector>

#include "roll/engine/choice.hpp"

namespace mapgraft {

class SiteDependence {
 public:
  explicit SiteDependence(const Plan& plan);

  // The insertions whose picks can differ between attempts: those with singletons, and those that
  // serve the sites that such picks bring.
  const std::set<const Insertion*>& changing() const { return changing_; }

  // Those variants of the changing insertions that hold an insert marker or a nested config.
  const std::set<const Variant*>& site_bringers() const { return site_bringers_; }

  // `choices` are those of an attempt in which the changing insertions pasted nothing, and each of
  // their choices has its site's whole reach as its box.
  bool are_sites_fixed(const std::vector<Choice>& choices, Size map) const;

 private:
  void follow(const Insertion& insertion);
  void follow(const Operations& nested, const Insertion& bringer);
  void bring(std::string_view marker, const Insertion& bringer);
  void add(const Insertion& insertion, const Insertion& bringer);

  const Plan& plan_;
  std::set<const Insertion*> changing_;
  std::set<const Variant*> site_bringers_;
  std::vector<const Insertion*> waiting_;
  Size overhang_{0, 0, 0};  // how far variants at brought sites can stick out of their parent's box
  bool may_be_fixed_ = true;
};

}  // namespace mapgraft
