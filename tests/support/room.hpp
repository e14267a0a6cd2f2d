// A small map with sites, drawn in one legend, for the tests of what check says of play.
#pragma once

#include "support/tests.hpp"

namespace mapgraft::test {

using Rows = std::vector<std::string>;

struct Room {
  // Each site is the south-west corner of a box of the variants' size.
  Rows map;
  std::vector<std::pair<int, int>> sites;
  std::vector<Rows> variants;
  Legend more{};
  std::string keys = R"("chance": 90)";  // so that the drawn box is no placeholder
  std::string rules = "{}";

  Legend legend() const {
    const std::string pipe = "/obj/machinery/atmospherics/pipe/simple/hidden/supply";
    Legend all = more;
    all.insert({{'#', "/turf/simulated/wall"},
                {'_', "/turf/space,/area/space"},
                {',', "/turf/simulated/floor/airless"},
                {'W', "/obj/effect/spawner/window"},
                {'G', "/obj/structure/grille"},
                {'D', "/obj/machinery/door/airlock"},
                {'T', "/obj/structure/table"},
                {'A', "/obj/machinery/power/apc"},
                {'-', R"(/obj/structure/cable{icon_state = "4-8"})"},
                {'|', R"(/obj/structure/cable{icon_state = "1-2"})"},
                {'+', "/obj/structure/cable"},
                {'=', pipe + "{dir = 4}"},
                {'H', pipe}});
    return all;
  }

  Project project() const {
    Legend all = legend();
    char spare = 1;  // no drawing has such a character
    const auto mark = [&](char& cell, const std::string& marker) {
      const std::string atoms = cell == '.'   ? marker
                                : cell == ' ' ? loose(marker)
                                              : marker + "," + all.at(cell);
      all[cell = spare++] = atoms;
    };
    Rows drawn = map;
    for (const auto& [x, y] : sites)
      mark(drawn[drawn.size() - static_cast<size_t>(y)][static_cast<size_t>(x - 1)], "/obj/i");
    Rows pool(variants[0].size());
    for (Rows variant : variants) {
      mark(variant.back()[0], "/obj/x");
      for (size_t y = 0; y < pool.size(); ++y) pool[y] += variant[y] + " ";
    }
    Project made(
        {{"map.dmm", draw(drawn, all)}, {"pool.dmm", draw(pool, all)}, {"mapgraft.jsonc", rules}});
    return made.config(
        insertion(fmt::format(R"("submap_size_x": {}, "submap_size_y": {}{}{})",
                              variants[0][0].size(), pool.size(), keys.empty() ? "" : ", ", keys)));
  }

  std::string warnings() const { return project().check().found(); }
};

}  // namespace mapgraft::test
