// Which part of a map is drawn, and how: the options that every form of preview shares.
#pragma once

#include "tools/draw/drawn_project.hpp"

namespace mapgraft {

struct View {
  explicit View(Fields& fields);

  // The levels to draw of a map of this size, each cut to `box`. For a .lvl, whose numbers do
  // not start at 1 and whose rows go down, `level_origin` is the place of its north-west cell.
  std::vector<Box> boxes_in(Size size, std::optional<Coord> level_origin = std::nullopt) const;

  std::optional<Pick> site;  // its `choice` is ""
  std::optional<Box> box;    // its z means nothing
  std::optional<int> z;
  int scale = 0;  // 0 if it is not given
  bool shows_variants = false;
  bool shows_wiring = false;
  bool is_schematic = false;
};

// The cells that are drawn around a site or a change.
constexpr int view_margin = 2;

// The site that a view names, and the picks that it takes to have it in a roll.
struct NamedSite {
  Choice choice;
  std::vector<Pick> picks;
};

// It looks in the asked roll, and then in others. Finding none is an error.
NamedSite find_site(DrawnProject& open, const Roll& asked, const Pick& name);

// The request's roll with more picks, which win over its own.
Roll roll_with(DrawnProject& open, const std::vector<Pick>& picks);

// The cells that a choice's variant covers, or with none, those that a variant could.
Box box_of(const DrawnProject& open, const Choice& choice);

}  // namespace mapgraft
