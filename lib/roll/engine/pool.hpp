// The variants that an insertion picks from.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "map/merge.hpp"
#include "roll/engine/chooser.hpp"
#include "roll/engine/plan.hpp"

namespace mapgraft {

// What the keys `rotate` and `mirror` allow, each as a mask. It is 0 if the key is not given.
struct TurnKeys {
  static constexpr unsigned unchanged = 1;
  static constexpr unsigned every_angle = 15;  // a bit for each number of quarters
  static constexpr unsigned east_west = 2;
  static constexpr unsigned north_south = 4;

  unsigned angles = 0;
  unsigned flips = 0;

  // Each once. A draw goes by this order, so it can never change.
  std::vector<Turn> turns() const;
};

struct Variant {
  const Submap* source;
  Box box;  // in its file
  std::string name{};
  bool has_own_name = false;  // false if the name is only its number
  size_t index = 0;           // in its pool
  int weight = 1;
  std::optional<int> stock{};         // its uses in one run
  int falloff = 0;                    // the percentage of its weight that each use takes away
  std::optional<size_t> counter{};    // with either of those, its number in Plan::counted_variants
  std::string singleton_id{};         // as the file spells it, or ""
  std::optional<size_t> singleton{};  // that id's number in Plan::singletons
  std::optional<Expression> when{};
  std::vector<std::string> tags{};
  TurnKeys turning{};                  // each of its own keys replaces the operation's
  const Operations* nested = nullptr;  // its file's config, if that is to be applied to it
  std::optional<Coord> anchor{};       // the cell of its box that lands on the site, if it has one
  std::optional<MapObjects> map_objects{};             // in place of the operation's
  std::vector<std::pair<std::string, Coord>> roots{};  // of a module: each pattern's text and cell

  Location where(Coord cell) const { return {source->path, source->map.line_at(cell), 1}; }
  Location where() const { return where(box.corner); }
};

class Pool {
 public:
  // `marker` is the extract marker, or "" if each variant is a whole file.
  Pool(std::vector<Variant> variants, std::string marker);

  const std::vector<Variant>& variants() const { return variants_; }
  std::span<Variant> variants() { return variants_; }  // while the config is read
  const std::string& marker() const { return marker_; }
  bool has_singletons() const { return has_singletons_; }

  // The variant that a key of the config's `variants` names. Anything else is an error.
  Variant& named_by(const Setting& member);

  // The variant and the turn that a pick or a replay asks for: "crates", "2", "crates+90+mirror".
  // Gives nothing for "none" and "run".
  struct Wanted {
    const Variant* variant;
    std::optional<Turn> turn;
  };
  std::optional<Wanted> resolve(const ForcedChoice& forced) const;

  // The shortest pick that asks for this variant and turn.
  std::string pick_text(const Variant& variant, std::optional<Turn> turn) const;

 private:
  const Variant* find(std::string_view name, const ForcedChoice& forced) const;
  std::vector<std::string_view> names(bool own_only) const;

  std::vector<Variant> variants_;
  std::string marker_;
  std::map<std::string, std::vector<size_t>, std::less<>> by_name_;
  bool has_singletons_ = false;
};

}  // namespace mapgraft
