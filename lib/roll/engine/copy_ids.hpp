// Keeps apart the ids of a variant that lands twice, so that each button opens its own room.
//
// Variants of one pool or of one file count as copies of each other, since they often began as
// such. Whether anything else uses an id is known only when the roll is over. Until then, the atoms
// with ids in each further copy carry its number in a hidden var.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "map/link_ids.hpp"
#include "roll/engine/insertion.hpp"

namespace mapgraft {

class CopyIds {
 public:
  // The types file has no say, since a roll reads that only if it turns something.
  CopyIds(TileTable& tiles, const TypeRules& types) : tiles_(tiles), types_(types.with(nullptr)) {}

  // Call it for each variant that is placed, with its cells as they were cut.
  void add(const Insertion& insertion, const Variant& variant, TileGrid& piece);

  // Gives the further copies their own ids, and takes the hidden vars off.
  void finish(TileGrid& grid);

 private:
  struct Copy {
    const Insertion* insertion;
    const Variant* variant;
    bool is_further;
  };
  using OwnIds = std::map<LinkId, OwnId>;
  class Renamer;

  // Those that the config does not want shared.
  const OwnIds& ids_of(const Copy& copy);

  TileTable& tiles_;
  TypeRules types_;
  std::vector<Copy> copies_;
  std::set<const void*> pools_and_files_;  // that have been placed from
  std::map<const Variant*, OwnIds> ids_;
  bool has_marked_any_ = false;
};

}  // namespace mapgraft
