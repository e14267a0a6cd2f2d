// Compares one map, with its config and its variants, on the two sides.
#pragma once

#include "tools/diff/diff.hpp"
#include "tools/diff/map_version.hpp"

namespace mapgraft {

class Comparer {
 public:
  Comparer(MapVersion& before, MapVersion& after, const DiffOptions& options, Diff& diff)
      : before_(before),
        after_(after),
        options_(options),
        diff_(diff),
        name_(after.side.name_of(after.path)) {}

  // Each adds its changes to the diff. They are in cells.cpp, variants.cpp and outcomes.cpp.
  void compare_cells();
  void compare_variants(const std::set<std::string>& files);  // those of these files
  void compare_config(bool are_maps_the_same);
  void compare_odds();
  void compare_findings();

  bool has_repeats() const { return has_repeats_; }  // of changes that an earlier map has told

 private:
  // A grid of one side. Both are null if the side has no such map.
  struct Shown {
    DrawnProject* open = nullptr;
    const TileGrid* grid = nullptr;
    std::set<Coord> changed{};
  };

  static std::vector<ChangedCell> changed_cells(const Shown& before, const Shown& after,
                                                const Box& box);
  void add_patches(Shown before, Shown after, const std::vector<ChangedCell>& cells,
                   const MapChange& like);

  // rooms.cpp. The first gives a change its atoms and its repaints.
  static void describe(MapChange& change, const std::vector<ChangedCell>& cells);
  static std::vector<std::string> rooms_of(const Shown& side, const std::set<Coord>& cells);

  // change_pictures.cpp. A finding gets a picture of its own if that of no change can hold its pin.
  static std::vector<Coord> repainted_cells(const Shown& before, const Shown& after,
                                            const Box& level);
  std::optional<Scene> scene_of(const Shown& side, const Box& level) const;
  bool has_to_show_wiring(const MapChange& change, const Shown& side) const;
  void add_picture_of_finding(MapChange& change);
  void add_picture(MapChange& change, const Shown& before, const Shown& after, const Box& box);
  // One of a game's own rooms may serve all its maps, and a change to it is told for the first.
  // If this change is such a repeat, the earlier one now names this map too.
  bool joins_earlier(const MapChange& change);
  void compare_variant(const Variant* old_one, const Variant* new_one);

  MapVersion& before_;
  MapVersion& after_;
  const DiffOptions& options_;
  Diff& diff_;
  std::string name_;
  bool has_repeats_ = false;
};

}  // namespace mapgraft
