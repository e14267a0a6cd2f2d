// The ways in which the map's own operations that have no sites, such as a Fill, can run or be
// skipped. Each variant is tried in each of them.
#pragma once

#include <set>

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

struct Situation {
  std::set<const Operation*> skipped;     // by their `chance`. The rest pass it
  std::vector<const Values*> value_sets;  // under all of which the same ones' `when`s are true
};

struct Situations {
  std::vector<Situation> all;  // the first skips nothing, and has the first set of values
  bool is_complete = true;     // false if they can combine in more ways than these
};

Situations find_situations(const Analysis& analysis, const std::vector<Values>& value_sets);

}  // namespace mapgraft
