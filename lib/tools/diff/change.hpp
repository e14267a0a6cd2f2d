// What a diff has found. report.cpp tells it as Markdown and as JSON.
#pragma once

#include "tools/check/findings.hpp"
#include "tools/draw/atom_changes.hpp"

namespace mapgraft {

struct MapChange {
  enum class Kind { map, variant, config, odds, finding };

  Kind kind;
  std::string_view status;  // "changed", "added", "removed" or "renamed"; or "new" or "fixed"
  std::string map;          // paths are from the top of the checkout
  std::string file{};
  std::string variant{};
  std::string op{};
  std::optional<Coord> site{};
  std::optional<Box> box{};  // around the changed cells, on the map
  std::string remark{};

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

}  // namespace mapgraft
