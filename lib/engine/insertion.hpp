// What an inserting operation inserts, and where. A roll and the analysis both place variants with
// this, so they cannot disagree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/pool.hpp"
#include "engine/scope.hpp"
#include "map/markers.hpp"
#include "types/dialect.hpp"

namespace mapgraft {

struct Site {
  Coord at;
  Turn turn{};  // that of the variant that brought it
  int dir = 0;  // the marker's, or 0

  static Site of(const Marker& marker);
  bool operator==(const Site&) const = default;
};

struct Insertion {
  Pool pool;
  std::string marker{};  // the insert marker, or "" if there is `only_site`
  std::optional<Coord> only_site{};
  std::optional<Size> site_box{};  // if the config gives one
  bool can_repeat = true;
  bool shuffles_sites = false;

  // InsertOperation fills these in.
  const Operation* op = nullptr;
  TurnKeys turning{};
  bool may_turn = false;  // by the operation's keys or by a variant's
  Size largest{};         // a box that holds every variant, at every turn

  // The turns that the config allows a variant, and with which it still fits the site's box.
  std::vector<Turn> turns_for(const Variant& variant) const;

  Placement place(const Site& site, const Variant& variant, Turn turn, Dialect dialect) const;

  // A box that holds every cell that any variant could cover at this site.
  Box reach(const Site& site, Dialect dialect) const;

  // The pick that asks for this variant and turn.
  std::string pick_text(const Variant& variant, Turn turn) const;
};

// Refuses a placement that leaves the scope's grid.
void require_room(const Placement& placement, const Variant& variant, const Scope& scope);

}  // namespace mapgraft
