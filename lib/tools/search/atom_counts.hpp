// Atoms as things to compare. The order of an atom's vars means nothing.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "map/atom.hpp"

namespace mapgraft {

using AtomFilter = std::function<bool(const Atom&)>;

// By name. Of two that have one name, the last counts.
using Vars = std::map<std::string_view, std::string_view>;
Vars vars_of(const Atom& atom);

// A text that two atoms share exactly if they have one path and the same vars.
std::string identity_of(const Atom& atom);

// How often a tile has each atom that passes the filter, by its identity.
using AtomCounts = std::map<std::string, int>;
AtomCounts count_atoms(std::string_view tile, const AtomFilter& counts);

// Whether two tiles have the same such atoms, in any order.
bool have_same_atoms(std::string_view a, std::string_view b, const AtomFilter& counts);

// Whether `result` lacks an atom that the edit from `old` to `now` adds, or has one that it
// removes.
bool undoes_edit(std::string_view old, std::string_view now, std::string_view result,
                 const AtomFilter& counts);

}  // namespace mapgraft
