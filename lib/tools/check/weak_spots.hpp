// Variants that each cut a network where another way round remains. Two of them may cut it
// together.
#pragma once

#include "tools/check/comparison.hpp"
#include "tools/search/trials.hpp"

namespace mapgraft {

class WeakSpots {
 public:
  void note(const TrackedRoll& roll, Comparison& maps);

  // Rolls them together. Returns why that falls short of every combination, or "".
  std::string try_together(Trials& trials) const;

 private:
  struct Spot {
    std::vector<Placed> family;  // all that lay in its site
    Values values;
  };
  struct OfNetwork {
    std::map<Coord, std::map<std::vector<Coord>, Spot>>
        spots;                       // by site, and then by the cells cut
    std::set<Coord> stronger_sites;  // where some variant adds a link
  };

  std::array<OfNetwork, network_count> networks_;
};

}  // namespace mapgraft
