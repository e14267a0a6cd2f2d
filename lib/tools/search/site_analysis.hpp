// Works out every site that some roll could have, and every way to fill it, without trying each
// roll.
//
// The analysis may hold too much, but never too little. For example, it keeps a site that a variant
// may have painted over. So what it does not hold cannot happen, and what it holds may happen.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "roll/run/roller.hpp"

namespace mapgraft {

struct ScopeAnalysis;

// A route is the picks that lead to a site, or to a fault.
struct RoutePick {
  const Insertion* insertion;
  std::optional<Coord> site;  // in the operation's own scope; none for every site
  const Variant* variant;
  Turn turn;
};
using Route = std::vector<RoutePick>;

struct PossibleSite {
  enum class Origin { drawn, brought, generated };  // by the mapper, a variant, or an operation

  std::string_view marker;  // the text of its pattern, or "" for the site of a Place
  Site site;
  Origin origin;
  Location where;
  Route route{};
  std::optional<size_t> parent{};       // the site whose variant brings it
  size_t brought_at = 0;                // and the step in which it does
  std::optional<size_t> last_served{};  // the last step that fills it
  std::optional<Route> other_route{};   // if another site can bring its marker to this cell too
};

// One variant, with one turn, at one site.
struct SiteOption {
  const Variant* variant;
  Turn turn;
  Placement placement;
  std::string fault{};           // why it cannot be inserted, or ""
  std::vector<size_t> brings{};  // sites
  const ScopeAnalysis* inner{};  // under `nested`. All options of one variant share it

  MapObjects objects_at(const Insertion& insertion, Coord at) const {
    return insertion.objects_at(*variant, placement.source_of(at));
  }

  // Whether it can change the cell `at`, on which its variant has this tile.
  bool may_write(const Insertion& insertion, Coord at, std::string_view tile) const {
    return inner != nullptr || objects_at(insertion, at) == MapObjects::drop || !is_all_noop(tile);
  }
};

// One site as one step can fill it.
struct ServedSite {
  size_t site;
  Coord on_map;  // in a nested scope, on the variant
  std::vector<SiteOption> options;

  // The box around all options that can be inserted, if any can.
  std::optional<Box> reach() const;
  // The same with those that have a fault too. There must be an option.
  Box reach_with_faults() const;
};

// One application of one operation. A repeat's passes follow it as steps of their own.
struct PlanStep {
  const Operation* op;
  LabelPrefix prefix;                    // from the start of its scope
  const Insertion* insertion = nullptr;  // null for a step that has no sites
  std::vector<ServedSite> sites{};
  bool turns_scope = false;
  bool paints = false;
  bool fails = false;          // it has no sites, and failed when it was tried
  uint64_t cells_written = 0;  // in that trial
  uint64_t cells_searched = 0;

  std::string label() const { return prefix.label_of(op->info); }
};

// The analysis of the map, or of one variant with its nested config. Sites and steps are referred
// to by their indices here.
struct ScopeAnalysis {
  TileGrid drawn;
  std::vector<PossibleSite> sites{};
  std::vector<PlanStep> steps{};
  uint64_t uses = 0;  // how many ways there are to reach it

  // 1 on each cell that some variant can cover.
  Grid<uint8_t> cells_in_reach() const;

  // The site of the variant that brings this one, and so on outwards; or else the site itself.
  const PossibleSite& outermost_of(const ServedSite& served) const {
    const PossibleSite* site = &sites[served.site];
    while (site->parent) site = &sites[*site->parent];
    return *site;
  }

  // Calls `visit(step, served)` for each site of its own steps.
  template <class Visit>
  void for_each_site(Visit visit) const {
    for (const PlanStep& step : steps) {
      for (const ServedSite& served : step.sites) visit(step, served);
    }
  }

  // Calls `visit(scope, step)`, for the steps of each nested scope too, and once for each.
  template <class Visit>
  void for_each_step(Visit visit) const {
    std::set<const ScopeAnalysis*> seen;
    for_each_step(visit, seen);
  }

  // The same for each option of each site, as `visit(step, option)`.
  template <class Visit>
  void for_each_option(Visit visit) const {
    for_each_step([&](const ScopeAnalysis&, const PlanStep& step) {
      for (const ServedSite& served : step.sites) {
        for (const SiteOption& option : served.options) visit(step, option);
      }
    });
  }

  template <class Visit>
  void for_each_step(Visit& visit, std::set<const ScopeAnalysis*>& seen) const {
    for (const PlanStep& step : steps) {
      visit(*this, step);
      for (const ServedSite& served : step.sites) {
        for (const SiteOption& option : served.options) {
          if (option.inner != nullptr && seen.insert(option.inner).second)
            option.inner->for_each_step(visit, seen);
        }
      }
    }
  }
};

class Analysis {
 public:
  // Operations that use dice are tried with the request's seed.
  Analysis(const Request& its_request, const Project& its_project, Roller& its_roller);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  // A variant's cells, or why it has none.
  struct Piece {
    TileGrid cells;
    std::string fault;
    std::vector<PossibleSite> sites;
  };
  const Piece& piece(const Variant& variant);

  // The variant's cells as they are pasted for this option, before any nested config.
  TileGrid turned_piece(const Variant& variant, const Placement& placement);

  const Request& request;
  const Project& project;
  Roller& roller;
  GridEditor& editor;

  ScopeAnalysis map;
  uint64_t placements = 0;                // the number of options in it
  std::string why_incomplete;             // "" if it covers every roll
  std::set<TurnObstacle> turn_obstacles;  // those that keep a variant from some turn of its own

 private:
  class Walk;

  std::vector<PossibleSite> sites_in(const TileGrid& grid, PossibleSite::Origin origin);
  const ScopeAnalysis& nested_scope(const Variant& variant, size_t depth);
  void count_uses();

  // Each operation has a budget of its own, so that a large one cannot hide the next.
  bool has_budget(const Operation* op);
  void charge(const Operation* op, uint64_t effort);

  std::map<const Variant*, Piece> pieces_;
  std::map<const Variant*, ScopeAnalysis> nested_;
  std::vector<ScopeAnalysis*> scopes_;            // each comes after those nested in it
  std::map<const Operation*, uint64_t> efforts_;  // in about the work of one placement
  uint64_t total_effort_ = 0;
};

// Why an operation that uses dice keeps a result from being proved.
std::string why_unproved(const Operation& op);

// The variant's box, before the variant and after it.
struct Change {
  Box box;  // on the map
  TileGrid before;
  TileGrid after;
  TileGrid piece;  // the variant, turned

  Coord on_map(Coord at) const { return at.from_box(box.corner); }
};

// `before` is the drawn map with the variants that bring the site pasted on it.
Change change_by(Analysis& analysis, const Insertion& insertion, const PossibleSite& site,
                 const Variant& variant, const Placement& placement);

}  // namespace mapgraft
