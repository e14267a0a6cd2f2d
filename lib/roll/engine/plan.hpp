// A config with every file that it names, read once and checked before any roll.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "game/type_path.hpp"
#include "game/type_rules.hpp"
#include "map/map.hpp"
#include "map/markers.hpp"
#include "roll/engine/operation.hpp"

namespace mapgraft {

struct Submap {
  static constexpr std::string_view no_file = "(no file)";  // the name of the blank one

  std::string path;  // as it was opened
  std::string name;  // its path from the map's folder
  Map map;
  size_t number;  // its index in Plan::submaps
};

// Atoms, or a type's path, that a config spells out.
struct NamedAtoms {
  std::string text;  // in the form of a tile
  Location where;
};

struct Plan {
  Operations operations;
  std::deque<Submap> submaps;
  std::map<std::string, Operations> nested;  // the submaps' own configs, by path

  // These four include the operations inside repeats and nested configs.
  std::vector<const Operation*> all;
  std::vector<const Insertion*> insertions;
  std::vector<const Operation*> uses_own_dice;
  PathSet painted_paths;  // every type that an operation can put on the map without a variant

  bool has_marker(std::string_view path) const {
    return insert_markers.contains(path) || other_markers.contains(path);
  }

  PathSet insert_markers;
  std::map<std::string_view, const MarkerPattern*> site_patterns;  // of the insertions, by text
  PathSet other_markers;   // extract markers, and those that a maze or a layout leaves
  PathSet replaced_types;  // types that a Replace might turn into insert markers

  const Operation* first_turner = nullptr;  // null if no roll can turn anything
  std::vector<NamedAtoms> named_atoms;      // only if the reader was asked to keep them

  // Each singleton_id, with the number that variants know it by.
  std::map<std::string, size_t, std::less<>> singletons;

  // Each variant that has a stock or a falloff, by its file, its corner there and its name, with
  // the number that its uses are counted under.
  std::map<std::tuple<std::string, Coord, std::string>, size_t> counted_variants;

  bool modules_need_types = false;  // for a root's vars, or for base turfs
  TypeRules turf_types;

  // The files that are cut into variants with `nested`. Their configs are written for one variant.
  std::set<std::string> nested_pool_files;
};

}  // namespace mapgraft
