// What a turn or a flip does to one atom.
#pragma once

#include <string>

#include "map/atom.hpp"
#include "map/geometry.hpp"
#include "types/type_rules.hpp"

namespace mapgraft {

struct TurnedAtom {
  std::string text;
  Step shift{};           // how far it must move to cover the cells that it covered before
  std::string warning{};  // set if the rules say too little to be sure of the result
};

// `cables_have_states`: a cable with no icon_state is "0-1",
// and does not join by itself.
TurnedAtom turn_atom(const Atom& atom, Turn turn, const TypeRules& rules, TypeRules::Memo& memo,
                     bool cables_have_states);

}  // namespace mapgraft
