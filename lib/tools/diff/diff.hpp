// What has changed between two maps or two checkouts, for a reviewer.
#pragma once

#include "tools/check/findings.hpp"
#include "tools/draw/atom_changes.hpp"

namespace mapgraft {

// What a diff has found. report.cpp tells it as Markdown and as JSON.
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
  std::optional<size_t> picture{};  // its index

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
  Warnings warnings;
};

std::string picture_name(size_t index);
std::string write_markdown(const Diff& diff);
std::string write_json(const Diff& diff);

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
};

// One of the two sides: a map, or a folder.
struct DiffInput {
  const Files& files;
  std::string path;
};

Diff find_diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options);

}  // namespace mapgraft
