// One atom while it is being turned. The steps are in turn_type.cpp, turn_vars.cpp and
// turn_place.cpp, and `turn_atom` calls them in that order.
#pragma once

#include <string>

#include "map/atom.hpp"
#include "map/geometry.hpp"
#include "types/type_rules.hpp"

namespace mapgraft {

struct AtomTurn {
  AtomTurn(const Atom& atom, Turn its_turn, const TypeRules& its_rules, const TypeFacts& its_facts)
      : before(atom),
        turn(its_turn),
        rules(its_rules),
        facts(its_facts),
        new_facts(facts),
        draft(atom) {}

  // Keeps the first reason to doubt the result. The warning is the type's path and then `cause`.
  void doubt(std::string_view cause) {
    if (warning.empty()) warning = fmt::format("{} {}", before.path, cause);
  }

  const Atom& before;
  const Turn turn;
  const TypeRules& rules;
  const TypeFacts& facts;
  TypeFacts new_facts;  // of the type that it becomes

  AtomDraft draft;
  std::optional<int> path_dir{};  // the compass word in its path, if that has been turned
  bool has_twin = false;          // a flip has swapped its type, or the hand in its path
  bool is_state_turned = false;
  std::string warning{};
};

// The type that it becomes: the sibling for another direction, its twin, or its partner in a pair.
void turn_type(AtomTurn& atom);

void turn_cable(AtomTurn& atom, bool cables_have_states);
void turn_icon_state(AtomTurn& atom);
void turn_facing(AtomTurn& atom);
void turn_other_vars(AtomTurn& atom);

void turn_offsets(AtomTurn& atom);

// How far an object must move, from the cell that its own has become, to cover the turned cells.
Step shift_of(AtomTurn& atom);

}  // namespace mapgraft
