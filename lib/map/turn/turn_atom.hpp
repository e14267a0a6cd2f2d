// What a turn or a flip does to one atom.
#pragma once

#include <optional>
#include <string>

#include "game/type_rules.hpp"
#include "map/atom.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// Why a turn is not known to be exact. Such a turn is never made.
struct TurnObstacle {
  std::string type;
  std::string cause;  // it goes on from the type's path
  std::string rule;   // the key of the rules file that would make the turn exact, or ""

  std::string text() const { return type + " " + cause; }
  std::string advice() const;

  auto operator<=>(const TurnObstacle&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct TurnedAtom {
  std::string text;
  Step shift{};  // how far it must move to cover the cells that it covered before
  std::optional<TurnObstacle> obstacle{};
};

// `cables_have_states`: a cable with no icon_state is "0-1",
// and does not join by itself.
TurnedAtom turn_atom(const Atom& atom, Turn turn, const TypeRules& rules, TypeRules::Memo& memo,
                     bool cables_have_states);

}  // namespace mapgraft
