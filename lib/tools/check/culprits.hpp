// Which variant or operation made a cell of a roll what it is.
#pragma once

#include <unordered_map>

#include "tools/check/findings.hpp"
#include "tools/play/cell.hpp"
#include "tools/search/tracked_roll.hpp"

namespace mapgraft {

struct Culprit {
  const Operation* op = nullptr;   // null if none is found
  std::optional<size_t> placed{};  // in the roll, if it is a variant
  size_t order = 0;                // of its choice in the roll
  Coord cell{};                    // on the map
};

class Culprits {
 public:
  Culprits(Analysis& analysis, Cells& cells, const TrackedRoll& roll);

  // The last to write something that bears on play to any of these cells, or else anything at all.
  Culprit of_any(const std::vector<Coord>& cells);
  Culprit of(Coord at);

  // The last variant after `first` that took the objects off this cell.
  std::optional<size_t> eraser_of(Coord at, size_t first);

  // `the variant "crates"`, or `the operation "2"`.
  std::string name_of(const Culprit& culprit) const;

  // A finding at the culprit's own place in its file, in which `what` goes on from its name.
  Finding finding_for(const Culprit& culprit, std::string_view what, Coord at,
                      std::string_view subject) const;

 private:
  std::vector<size_t> placed_on(Coord at);  // the last comes first
  TileId tile_of(size_t placed, Coord at);

  bool has_painted(const Paints& paints, TileId under, TileId result);

  Analysis& analysis_;
  Cells& cells_;
  const TrackedRoll& roll_;
  std::vector<size_t> orders_;    // by placed variant
  std::vector<size_t> painters_;  // the choices of the operations that painted, each op's last
  std::unordered_map<size_t, std::vector<size_t>> by_block_;  // the placed variants near a cell
};

}  // namespace mapgraft
