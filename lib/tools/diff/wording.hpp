// The sentences in which a diff is told. The Markdown and the page have the same ones.
#pragma once

#include "tools/diff/diff.hpp"

namespace mapgraft {

// Atoms that have changed in one way, or one repaint.
struct AtomLine {
  std::string_view verb;
  std::string text;  // it starts with the verb
  std::vector<std::string> vars{};
  std::vector<Coord> cells{};
};

struct Wording {
  // Each makes any text safe for its format.
  std::string (*plain)(std::string_view);
  std::string (*code)(std::string_view);

  // For a map, a variant or a config.
  std::string heading_of(const MapChange& change) const;
  std::string about(const MapChange& change) const;  // it may be ""
  std::vector<AtomLine> lines_of(const MapChange& change) const;

  // For odds, access, or a finding without its status.
  std::string item_of(const MapChange& change) const;
};

std::string_view verb_of(AtomChange::Kind kind);

// The title of the list that a change is an item of, or "" if it has a section of its own.
std::string_view list_title_of(const MapChange& change);

}  // namespace mapgraft
