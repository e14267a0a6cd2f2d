// What a turn or a flip does to one atom.
#include "map/turn/turner.hpp"

#include "map/compass.hpp"
#include "map/turn/atom_turn.hpp"

namespace mapgraft {
namespace {

// A full window's diagonal dir means that it blocks every side. One that the map has made to face a
// side is an ordinary window.
bool stays_as_it_is(const Atom& atom, const TypeFacts& facts) {
  if (facts.turning != Turning::window) return facts.turning == Turning::never;
  if (atom.var(full_window_var) == "0") return false;
  const std::optional<int> dir = parse_dir(atom.var("dir").value_or(""));
  return !dir || is_diagonal(*dir);
}

}  // namespace

std::string TurnObstacle::advice() const {
  return fmt::format(
      R"(in mapgraft.jsonc, {}"types": {{"{}": {{"exact": true}}}} would allow the turn as it is)",
      rule.empty() ? "" : rule + " would mend it, and ", type);
}

TurnedAtom turn_atom(const Atom& atom, Turn turn, const TypeRules& rules, TypeRules::Memo& memo,
                     bool cables_have_states) {
  if (turn.is_none() || atom.layer() == Layer::area) return {std::string(atom.text)};
  AtomTurn work(atom, turn, rules, memo);
  const TypeFacts& facts = work.facts;
  if (facts.turning == Turning::cable) {
    turn_cable(work, cables_have_states);
  } else if (!stays_as_it_is(atom, facts)) {
    turn_type(work);
    turn_icon_state(work);
    turn_facing(work);
    turn_other_vars(work);
    turn_offsets(work);
  }
  const Step shift = shift_of(work);
  return {work.draft.text(), shift, std::move(work.obstacle)};
}

}  // namespace mapgraft
