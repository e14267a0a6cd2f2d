// A box of cells. Maps, boards and mazes all lie on one.
#pragma once

#include <vector>

#include "base/limits.hpp"
#include "base/system.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

template <class Cell>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, Cell fill = {}) : size_(size) {
    require_within(size.cells(), limits::cells, "cells in a map");
    const auto count = static_cast<size_t>(size.cells());
    cells_.reserve(count);
    system::prefault(cells_.data(), count * sizeof(Cell));
    cells_.assign(count, fill);
  }

  Size size() const { return size_; }
  Box box() const { return {{}, size_}; }

  size_t index_of(Coord at) const { return size_.index_of(at); }
  Coord coord_of(size_t index) const { return size_.coord_of(index); }

  Cell& operator[](Coord at) { return cells_[index_of(at)]; }
  const Cell& operator[](Coord at) const { return cells_[index_of(at)]; }
  std::vector<Cell>& cells() { return cells_; }
  const std::vector<Cell>& cells() const { return cells_; }
  bool operator==(const Grid&) const = default;

  // The box must lie in the grid.
  Grid cut(const Box& box) const {
    Grid piece(box.size);
    auto next = piece.cells_.begin();
    box.for_each([&](Coord at) { *next++ = (*this)[at]; });
    return piece;
  }

  // The opposite of `cut`. The piece must fit.
  void put(const Grid& piece, Coord corner) {
    auto next = piece.cells_.begin();
    Box{corner, piece.size_}.for_each([&](Coord at) { (*this)[at] = *next++; });
  }

  // Moves the cells. What they hold is the caller's to turn.
  Grid turned(Turn turn) const {
    Grid result(turn.of(size_));
    const Step north = turn.of(Step{0, 1});
    Box{{}, {size_.x, 1, size_.z}}.for_each([&](Coord foot) {
      const Cell* column = &(*this)[foot];
      const Coord start = turn.of(foot, size_);
      for (int y = 0; y < size_.y; ++y) result[start.moved(north.x * y, north.y * y)] = column[y];
    });
    return result;
  }

 private:
  Size size_{0, 0, 0};
  std::vector<Cell> cells_;
};

}  // namespace mapgraft
