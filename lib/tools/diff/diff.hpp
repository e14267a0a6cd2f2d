// What has changed between two maps or two checkouts, for a reviewer.
#pragma once

#include "tools/check/findings.hpp"
#include "tools/draw/atom_changes.hpp"

namespace mapgraft {

// Cells that have gone from one area to another.
struct Repaint {
  std::string before, after;
  std::vector<Coord> cells;
};

// One level of a change, as the page shows it: each side is a picture of its own.
struct ChangeView {
  struct Side {
    Box box;  // less than the view's, if the map is smaller on this side
    std::string png;
  };

  Box box;
  std::optional<Side> before{}, after{};
};

// What a diff has found.
struct MapChange {
  enum class Kind { map, variant, config, odds, finding, access };

  Kind kind;
  std::string_view status;  // "changed", "added", "removed" or "renamed"; or "new" or "fixed"
  std::string map;          // paths are from the top of the checkout
  std::string file{};
  std::string variant{};
  std::string op{};
  std::optional<Coord> site{};
  std::optional<Box> box{};  // around the changed cells, on the map
  std::string remark{};
  std::vector<std::string> also_on{};  // other maps that have this same change

  std::vector<AtomChange> atoms{};  // those of a variant have their places in its file
  std::vector<std::string>
      rooms{};  // the names of the areas that it lies in, the largest part first
  std::vector<Repaint> repaints{};
  std::optional<size_t> picture{};                      // its index
  std::vector<ChangeView> views{};                      // in place of that, for the page
  std::function<std::optional<Coord>(Coord)> on_map{};  // where a cell of a variant's file is shown

  double old_chance = 0;
  double new_chance = 0;
  std::optional<Finding> finding{};
};

// A file or folder that may have changed in a way that the diff does not tell.
struct NotCompared {
  std::string file;
  std::string reason;
};

struct Diff {
  std::vector<MapChange> changes;
  std::vector<NotCompared> not_compared;
  std::vector<std::string> pictures;  // each a PNG
  size_t drawn = 0;                   // the changes that have a picture or views
  Warnings warnings;
};

// The cell at which a finding is pinned in the views of a change, if it lies in one.
std::optional<Coord> pin_in(const MapChange& shown, const MapChange& finding);

std::string picture_name(size_t index);
std::string write_markdown(const Diff& diff);
std::string write_page(const Diff& diff);
// `markdown` is left out if it is "".
std::string write_json(const Diff& diff, const std::string& markdown);

struct ChangeScope {
  explicit ChangeScope(Fields& fields);

  std::vector<std::string> paths;     // the parts of two checkouts to compare; none for all
  std::vector<NotCompared> left_out;  // what the caller knows that the two sides do not show truly
};

struct DiffOptions {
  explicit DiffOptions(Fields& fields);

  Options run;
  ChangeScope scope;
  int scale;  // 0 if it is not given
  bool shows_wiring;
  bool is_schematic;
  bool wants_findings;
  bool wants_pictures;
  bool wants_page = false;
};

// One of the two sides: a map, or a folder.
struct DiffInput {
  const Files& files;
  std::string path;
};

Diff find_diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options);

}  // namespace mapgraft
