// Where operations work: on the map, or under `nested`, on a variant before it is pasted.
#pragma once

#include <string>

#include "engine/operation.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

// Where a variant lands, and how it is turned on the way.
struct Placement {
  Box box;
  Turn turn;

  // Where a cell of the unturned variant lands.
  Coord locate(Coord cell) const {
    const Size unturned = turn.of(box.size);
    return turn.of(cell, unturned).from_box(box.corner);
  }
};

struct Scope {
  TileGrid& grid;
  const Scope* outer = nullptr;  // null for the map
  Placement placement{};         // where the grid will land in `outer`
  Turn last_turn{};              // to apply when the scope's operations are done

  Coord on_map(Coord at) const {
    return outer == nullptr ? at : outer->on_map(placement.locate(at));
  }
  Box on_map(const Box& box) const {
    return Box::between(on_map(box.corner), on_map(box.far_corner()));
  }
};

// An operation inside a repeat or a nested config is named by the way to it. "1#3/2" is the second
// operation, in the third pass or at the third site of the first. This holds the part before the
// operation's own name, in each of the forms that are needed. At the top all are empty.
struct LabelPrefix {
  std::string label{};  // for reports and picks
  std::string key{};    // for the dice of an operation with no id
  std::string
      key_with_id{};        // for one with an id, so that its dice do not change if a repeat moves
  std::string positions{};  // the label, with positions in place of ids

  std::string label_of(const OperationInfo& op) const { return label + op.name(); }
  std::string key_of(const OperationInfo& op) const {
    return (op.id.empty() ? key : key_with_id) + op.name();
  }

  // The prefix for one pass of a repeat, and for the nested config at one site.
  LabelPrefix pass(const OperationInfo& repeat, int number) const;
  LabelPrefix nested(const OperationInfo& insertion, size_t site_number, Coord site) const;
};

}  // namespace mapgraft
