// Sites that lie apart, but of which one can undo or hide what another does. Only all their
// combinations prove anything.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "tools/check/comparison.hpp"
#include "tools/search/trials.hpp"

namespace mapgraft {

class RelatedSites {
 public:
  void note(Comparison& maps);

  // Each set has the cells of drawn sites.
  std::vector<std::set<Coord>> sets() const;

 private:
  std::map<std::string_view, std::set<Coord>> by_apc_area_;  // those that add or remove one
  std::map<std::string, std::set<Coord>> by_shared_name_;
  std::map<std::string, std::map<Coord, size_t>> toggles_;  // in how many rolls each site does it
  size_t rolls_ = 0;
  std::map<Coord, std::set<Coord>> by_leaky_cell_;  // until its room is worth following
  std::map<size_t, std::set<Coord>> by_leaky_room_;
  bool has_opened_leaky_room_ = false;
  std::set<Coord> cutting_ways_;  // where another way round may remain
  std::set<Coord> opening_ways_;
};

// Variants that each cut a network where another way round remains. Two of them may cut it
// together.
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
