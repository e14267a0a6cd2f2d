// What an inserting operation inserts, and where. A roll and the analysis both place variants with
// this, so they cannot disagree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/dialect.hpp"
#include "map/markers.hpp"
#include "map/merge.hpp"
#include "roll/engine/pool.hpp"
#include "roll/engine/removals.hpp"
#include "roll/engine/scope.hpp"

namespace mapgraft {

struct Site {
  Coord at;
  Turn turn{};  // that of the variant that brought it
  int dir = 0;  // the marker's, or 0

  static Site of(const Marker& marker);
  bool operator==(const Site&) const = default;
};

// Which cells of a variant may lie off the grid. They are left out.
enum class Overhang { none, noop_turfs, any };

struct Insertion {
  Pool pool;
  MarkerPattern marker{};  // the insert marker. Its path is "" if there is `only_site`
  std::optional<Coord> only_site{};
  std::vector<Coord> listed_sites{};  // if there are any, it serves only these, in this order
  bool goes_by_columns = false;       // from west to east, and each from north to south
  std::optional<Size> site_box{};     // if the config gives one
  bool can_repeat = true;
  bool shuffles_sites = false;
  Step seed_offset{};  // each site draws as if it stood this far away
  MapObjects map_objects = MapObjects::by_turf;
  std::optional<Box> drop_box{};  // the part of each variant to which `drop` applies, on any level
  KeptObjects kept{};
  bool takes_marker = false;  // off each site that it fills
  Overhang overhang = Overhang::none;
  std::string module_key{};     // the key that its roots have, if they are /tg/'s
  bool stacks_turfs = false;    // as /tg/ does, by Plan::turf_types
  bool shares_all_ids = false;  // and else only these stay the same in each copy of a variant
  std::set<std::string, std::less<>> shared_ids{};
  TurnKeys turning{};
  Removals removals{};

  // InsertOperation fills these in.
  const Operation* op = nullptr;
  bool may_turn = false;  // by the operation's keys or by a variant's
  Size largest{};         // a box that holds every variant, at every turn

  // Leaves those of the markers' sites that it serves, in the order in which it does.
  std::vector<Site> sites_to_serve(std::vector<Site> found) const;
  bool may_serve(Coord at) const { return listed_sites.empty() || is_among(at, listed_sites); }

  MapObjects objects_under(const Variant& variant) const {
    return variant.map_objects.value_or(map_objects);
  }

  // What becomes of the map's objects under a cell of a variant, counted from its corner.
  MapObjects objects_at(const Variant& variant, Coord cell) const {
    const MapObjects rule = objects_under(variant);
    const bool is_spared = drop_box && !drop_box->holds({cell.x, cell.y});
    return rule == MapObjects::drop && is_spared ? MapObjects::by_turf : rule;
  }

  // The turns that the config allows a variant, and with which it still fits the site's box.
  std::vector<Turn> turns_for(const Variant& variant) const;

  Placement place(const Site& site, const Variant& variant, Turn turn, Dialect dialect) const;

  // With no dialect named, refuses a site at which the two would put the variant in different
  // places.
  void require_clear_place(const Site& site, const Variant& variant, Turn turn,
                           Dialect dialect) const;

  // Cuts a placement down to the scope's grid. One that leaves it, and may not, is an error.
  Placement fit(const Placement& placement, const Variant& variant, const Scope& scope) const;

  // The warning for a placement that `fit` has cut down, or "" if nothing is lost by that.
  std::string overhang_warning(const Placement& placement, const Variant& variant) const;

  // A box that holds every cell that any variant could cover at this site.
  Box reach(const Site& site, Dialect dialect) const;

  // The pick that asks for this variant and turn.
  std::string pick_text(const Variant& variant, Turn turn) const;
};

// Calls `visit(insertion, variant)` for each variant of each pool.
template <class Visit>
void for_each_variant(const Plan& plan, Visit visit) {
  for (const Insertion* insertion : plan.insertions) {
    for (const Variant& variant : insertion->pool.variants()) visit(insertion, variant);
  }
}

}  // namespace mapgraft
