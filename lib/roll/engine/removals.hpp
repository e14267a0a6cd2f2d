// What `remove_markers` takes out of the finished map.
#pragma once

#include <set>

#include "game/type_path.hpp"
#include "map/atom.hpp"

namespace mapgraft {

class Operation;
struct Plan;

struct Removals {
  PathSet markers;  // exact paths
  PathSet helpers;  // types, with their subtypes

  bool is_empty() const { return markers.empty() && helpers.empty(); }
  bool has_helper(const Atom& atom) const {
    return atom.layer() == Layer::object && is_any_of(atom.path, helpers);
  }
  bool has(const Atom& atom) const {
    return has_helper(atom) || (atom.layer() == Layer::object && markers.contains(atom.path));
  }
};

// Those of all the plan's insertions, but for the ones that are left out or lie inside those.
Removals removals_of(const Plan& plan, const std::set<const Operation*>& left_out = {});

}  // namespace mapgraft
