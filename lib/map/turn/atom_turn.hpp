// One atom while it is being turned. The steps are in turn_type.cpp, turn_vars.cpp and
// turn_place.cpp, and `turn_atom` calls them in that order.
#pragma once

#include <algorithm>
#include <string>

#include "game/type_rules.hpp"
#include "map/atom.hpp"
#include "map/geometry.hpp"
#include "map/turn/turner.hpp"

namespace mapgraft {

struct AtomTurn {
  AtomTurn(const Atom& atom, Turn its_turn, const TypeRules& its_rules, TypeRules::Memo& its_memo)
      : before(atom),
        turn(its_turn),
        rules(its_rules),
        memo(its_memo),
        facts(rules.facts(atom.path, &memo)),
        new_facts(facts),
        vars(atom.vars()),
        draft(atom.path, vars) {}

  // What the map sets, before the turn.
  std::optional<std::string_view> var(std::string_view name) const {
    const auto found =
        std::find_if(vars.rbegin(), vars.rend(), [&](const Var& it) { return it.name == name; });
    return found == vars.rend() ? std::nullopt : std::optional(found->value);
  }
  std::optional<std::string_view> var_or_default(std::string_view name) const {
    const std::optional<std::string_view> own = var(name);
    return own ? own : facts.default_of(name);
  }
  bool sets_a_var_with(std::string_view part) const {
    return std::ranges::any_of(vars, [&](const Var& it) { return contains(it.name, part); });
  }

  // Keeps the first reason to doubt the result. `cause` goes on from the type's path, and `rule`
  // names what would settle it.
  void doubt(std::string_view cause, std::string_view rule = {}) {
    if (!obstacle && !facts.is_exact)
      obstacle = {std::string(before.path), std::string(cause), std::string(rule)};
  }

  // Whether a rule says outright how it turns, and so accepts what its looks would put in doubt.
  bool is_accepted() const {
    return facts.has_turning_rule &&
           (facts.turning == Turning::dir || facts.turning == Turning::never);
  }

  // A corner joins the side that it faces to the next side clockwise. After a flip those two are in
  // the other order, so it must also step back by a quarter.
  bool is_corner() const {
    return facts.turning == Turning::corner ||
           (facts.is(Role::pipe) &&
            (var_or_default("icon_state") == "\"pipe-c\"" || contains(before.path, "/bent/")));
  }
  Turn turn_of_facing() const { return turn.mirror && is_corner() ? turn.then({3}) : turn; }

  const Atom& before;
  const Turn turn;
  const TypeRules& rules;
  TypeRules::Memo& memo;
  const TypeFacts facts;
  TypeFacts new_facts;  // of the type that it becomes

  const std::vector<Var> vars;
  AtomDraft draft;
  std::optional<int> path_dir{};  // the compass word in its path, if that has been turned
  bool has_twin = false;  // a flip has swapped its type, the hand in its path, or its hand var
  bool is_state_turned = false;
  std::optional<TurnObstacle> obstacle{};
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
