// Where operations work: on the map, or under `nested`, on a variant before it is pasted.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "map/tile_table.hpp"
#include "roll/engine/operation.hpp"

namespace mapgraft {

// Where a variant lands, and how it is turned on the way.
struct Placement {
  Box box;
  Turn turn;
  Box whole = box;  // larger than `box` if a module hangs over the grid's edge

  // Where a cell of the unturned variant lands.
  Coord locate(Coord cell) const {
    return turn.of(cell, turn.of(whole.size)).from_box(whole.corner);
  }

  // The cell of the unturned variant that lands here.
  Coord source_of(Coord at) const {
    return turn.inverse().of(at.into_box(whole.corner), whole.size);
  }
};

// The cells of /tg/'s roots, by the text of their pattern.
using RootCells = std::map<std::string, std::set<Coord>>;

struct Scope {
  TileGrid& grid;
  const Scope* outer = nullptr;  // null for the map
  Placement placement{};         // where the grid will land in `outer`
  Turn last_turn{};              // to apply when the scope's operations are done

  // If it is set, only these cells can hold a site. That spares each key of a ModularMaps a search
  // of the whole grid.
  std::optional<RootCells> root_cells{};

  Coord on_map(Coord at) const {
    return outer == nullptr ? at : outer->on_map(placement.locate(at));
  }
  Box on_map(const Box& box) const {
    return Box::between(on_map(box.corner), on_map(box.far_corner()));
  }
  Placement on_map(const Placement& inside) const {
    if (outer == nullptr) return inside;
    Turn turn = inside.turn;
    for (const Scope* scope = this; scope->outer != nullptr; scope = scope->outer)
      turn = turn.then(scope->placement.turn);
    return {on_map(inside.box), turn, on_map(inside.whole)};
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
  LabelPrefix pass(const Operation& repeat, int number) const;
  LabelPrefix nested(const OperationInfo& insertion, size_t site_number, Coord site) const;

  // This one, followed by one that starts where it ends.
  LabelPrefix then(const LabelPrefix& rest) const {
    return {label + rest.label, key + rest.key, key_with_id + rest.key_with_id,
            positions + rest.positions};
  }
};

}  // namespace mapgraft
