// merge-marker.
#include "tools/check/check_context.hpp"

namespace mapgraft::lint {

constexpr Lint merge_marker{"merge-marker", Topic::mistakes,
                            "A cell has the object that a map merger leaves where two branches "
                            "changed it. The atoms of both branches are still there.",
                            "Keep the right atoms, and delete the marker."};

namespace {

bool is_merge_marker(const Atom& atom) {
  return atom.path.ends_with("/merge_conflict_marker") ||
         contains(lower_case(atom.var("name").value_or("")), "merge conflict marker");
}

void find_in_file(const CheckContext& context, const std::string& path, const Map& map) {
  std::vector<std::optional<Atom>> markers(map.tiles.size());
  for (TileId tile = 0; tile < markers.size(); ++tile) {
    const std::string_view text = map.tiles.text(tile);
    if (!contains(text, "onflict") && !contains(text, "ONFLICT")) continue;
    for_each_atom(text, [&](const Atom& atom) {
      if (is_merge_marker(atom)) markers[tile] = atom;
    });
  }
  for (size_t i = 0; i < map.grid.cells().size(); ++i) {
    const std::optional<Atom>& marker = markers[map.grid.cells()[i]];
    if (!marker) continue;
    const Coord at = map.grid.coord_of(i);
    context.warn(merge_marker, nullptr,
                 {.cause = std::string(marker->path),
                  .where = place_of(*marker, path, map, at),
                  .message = fmt::format("a merge has left its marker here: {}", marker->path),
                  .at = at,
                  .at_is_on_map = &map == &context.project.map,
                  .cells = {at}});
  }
}

void find_merge_markers(const CheckContext& context) {
  find_in_file(context, context.project.map_path, context.project.map);
  for (const Submap& submap : context.project.plan.submaps)
    find_in_file(context, submap.path, submap.map);
}

}  // namespace

extern const Detector merge_markers_detector{.lints = {&merge_marker}, .find = find_merge_markers};

}  // namespace mapgraft::lint
