// A project's operations and odds, for the page.
#pragma once

#include "tools/draw/page/page_atoms.hpp"

namespace mapgraft {

class PagePlan {
 public:
  // Adds the cells of every variant to `atoms`.
  PagePlan(DrawnProject& open, PageAtoms& atoms);

  // The keys `configs`, whose first is the map's own, and `odds`. All atoms must be known by now.
  void write(JsonWriter& json);

 private:
  void write_operation(JsonWriter& json, const Operation& op);
  void write_insertion(JsonWriter& json, const Insertion& insertion);
  void write_variant(JsonWriter& json, const Insertion& insertion, const Variant& variant,
                     const std::vector<Site>& kinds);
  void write_paints(JsonWriter& json, const Operation& op, const Paints& paints);

  DrawnProject& open_;
  PageAtoms& atoms_;
  std::map<const Variant*, size_t> grids_;
  std::vector<const Operations*> configs_;
};

// page_odds.cpp: the key `odds`.
void write_odds(JsonWriter& json, DrawnProject& open);

void write_box(JsonWriter& json, const Box& box);

}  // namespace mapgraft
