// A roll, together with where each of its variants went and which variant brought its site.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "tools/search/site_analysis.hpp"

namespace mapgraft {

// Where a site comes from. Sites with one origin are the same to a mapper.
struct SiteOrigin {
  std::optional<size_t> parent{};  // the placed variant that brought it
  Coord at{};                      // in that variant, or else on the map
  bool is_generated = false;       // an operation made it, or the site of its parent
};

// One variant that a roll has pasted.
struct Placed {
  Choice choice;
  Placement on_map;
  SiteOrigin origin;
  size_t root;  // the outermost of its parents, or else itself

  Coord site() const { return choice.site.value_or(Coord{}); }

  // The cell of the variant's box that lands on this cell of the map.
  Coord source_of(Coord at) const;
};

struct TrackedRoll {
  Roll roll;  // its tiles are flat
  std::vector<Placed> placed;
  std::string seed{};
  Values values{};
  std::vector<Coord> changed{};  // the cells that are not as they were drawn
};

// Takes the notes for such rolls.
class RollTracker {
 public:
  explicit RollTracker(Analysis& its_analysis);

  // `make_roll` must use the chooser that it is given, which watches this one.
  TrackedRoll track(Chooser& chooser, const std::function<Roll(Chooser&)>& make_roll);

  // For a chooser to ask, while a roll is being made.
  SiteOrigin origin_of(const Operation& op, std::string_view label, Coord site) const;
  std::optional<size_t> holder_of(std::string_view label) const;  // whose config is running
  const std::vector<Placed>& placed() const { return placed_; }

  Analysis& analysis;

 private:
  class Listener;
  using MarkedCell = std::pair<std::string_view, Coord>;

  void note(const Choice& choice, const Placement& on_map);

  std::set<MarkedCell> drawn_;
  std::map<MarkedCell, SiteOrigin> brought_;
  std::vector<Placed> placed_;
};

}  // namespace mapgraft
