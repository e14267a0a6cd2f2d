#include "roll/ops/keys.hpp"

#include <set>

#include "base/limits.hpp"
#include "map/atom.hpp"
#include "map/dmm/tile_reader.hpp"

namespace mapgraft {

Box read_box(Fields& fields) {
  const Coord from = read_coord(fields.require("from"));
  return Box::between(from, read_coord(fields.require("to")));
}

std::vector<Turn> read_angles(const Setting& setting) {
  std::set<int> angles;
  for (const Setting& item : setting.one_or_more()) {
    const int angle = item.integer(0, 270);
    if (angle % 90 != 0) item.must_be("0, 90, 180 or 270");
    angles.insert(angle);
  }
  return list_of(angles, [](int angle) { return Turn{angle / 90}; });
}

std::string read_brush(const Setting& setting, PlanReader& reader) {
  std::string atoms;
  for (const Setting& item : setting.one_or_more()) {
    const std::string more = read_atoms(item.text(), item.where());
    reader.note_atoms(more, item);
    append_atoms(atoms, more);
  }
  if (atoms.empty()) setting.must_be("at least one atom");
  Layers tile(atoms);
  if (find_atom(tile.areas, tile.area).value_or(Atom{}).text != tile.areas) {
    setting.fail("these atoms have more than one area");
  }
  if (tile.turfs.empty()) tile.turfs = noop_turf;
  if (tile.areas.empty()) tile.areas = noop_area;
  return tile.text();
}

std::string marker_brush(std::string_view path) { return join_atoms({path, noop_turf, noop_area}); }

void collect_paths(std::string_view tile, std::vector<std::string>& paths) {
  for_each_atom(tile, [&](const Atom& atom) { paths.emplace_back(atom.path); });
}

}  // namespace mapgraft
