// What the tests of the commands that change files share.
#pragma once

#include "map/atom.hpp"
#include "support/tests.hpp"

namespace mapgraft::test {

// The text of each cell, without the markers of a cut or of a test's own insertion.
inline std::vector<std::string> cells_of(const Map& map) {
  const auto is_marker = [](std::string_view path) {
    return contains(path, "/mapmanip/") || path.starts_with("/obj/insert/") || path == "/obj/x" ||
           path == "/obj/i";
  };
  return list_of(map.grid.cells(), [&](TileId tile) {
    return with_atoms_changed(map.tiles.text(tile), [&](const Atom& atom) {
      return is_marker(atom.path) ? "" : atom.text;
    });
  });
}

// How many lines of `before` are not in `after`, in order.
inline size_t lines_lost(const std::string& before, const std::string& after) {
  const std::vector<std::string_view> old = split(before, '\n');
  std::vector<size_t> longest(old.size() + 1);
  for (const std::string_view line : split(after, '\n')) {
    const std::vector<size_t> above = longest;
    for (size_t i = 0; i < old.size(); ++i)
      longest[i + 1] = line == old[i] ? above[i] + 1 : std::max(longest[i], above[i + 1]);
  }
  return old.size() - longest.back();
}

}  // namespace mapgraft::test
