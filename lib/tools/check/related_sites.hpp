// Sites that lie apart, but of which one can undo or hide what another does. Only all their
// combinations prove anything.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "tools/check/comparison.hpp"

namespace mapgraft {

class RelatedSites {
 public:
  void note(Comparison& maps);

  // Each set has the cells of drawn sites.
  std::vector<std::set<Coord>> sets() const;

 private:
  std::map<std::string_view, std::set<Coord>> by_apc_area_;  // those that add or remove one
  std::map<Coord, std::set<Coord>> by_leaky_cell_;           // until its room is worth following
  std::map<size_t, std::set<Coord>> by_leaky_room_;
  bool has_opened_leaky_room_ = false;
  std::set<Coord> cutting_ways_;  // where another way round may remain
  std::set<Coord> opening_ways_;
};

}  // namespace mapgraft
