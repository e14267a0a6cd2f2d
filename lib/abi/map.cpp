// The map handle and its cells.
#include "abi/server/boundary.hpp"
#include "map/dmm/reader.hpp"
#include "map/dmm/writer.hpp"
#include "map/markers.hpp"
#include "map/turn/turner.hpp"
#include "tools/code/queries.hpp"

using namespace mapgraft;

struct mapgraft_map {
  Map map;
  Warnings warnings{};
  std::string origin{};  // the absolute path that it, or its whole, was read from on the disk
};

struct mapgraft_cell {
  struct Atom {
    std::string path;
    std::vector<std::pair<std::string, std::string>> vars;
  };
  std::vector<Atom> atoms;
};

namespace {

mapgraft_map* map_handle_from(Source source) {
  Warnings warnings;
  Map map = read_dmm(std::move(source), warnings);
  return new mapgraft_map{std::move(map), std::move(warnings)};
}

}  // namespace

mapgraft_map* mapgraft_map_open(const mapgraft_files* files, const char* path) {
  return guard([&] {
    const Files& all = files_from(files);
    std::string origin = files == nullptr ? all.absolute(path_from(path)) : "";
    mapgraft_map* map = map_handle_from(Source::read(all, path_from(files, path)));
    map->origin = std::move(origin);
    return map;
  });
}

mapgraft_map* mapgraft_map_parse(const char* text, size_t length) {
  return guard([&] { return map_handle_from(Source("map", bytes_from(text, length))); });
}

void mapgraft_map_free(mapgraft_map* map) { delete map; }

int mapgraft_map_size(const mapgraft_map* map, int32_t* size) {
  return guard([&] {
    const Size cells = given(map, "the map").map.grid.size();
    given(size, "the size") = cells.x;
    size[1] = cells.y;
    size[2] = cells.z;
    return 0;
  });
}

int32_t mapgraft_map_find(const mapgraft_map* map, const char* type_path, int32_t* cells,
                          size_t capacity) {
  return guard([&] {
    const Map& whole = given(map, "the map").map;
    const std::vector<Marker> markers =
        MarkerFinder(whole.tiles).find(whole.grid, &given(type_path, "the type path"));
    for (size_t i = 0; i < std::min(capacity, markers.size()); ++i) {
      int32_t* cell = &given(cells, "the list of cells") + 3 * i;
      cell[0] = markers[i].at.x;
      cell[1] = markers[i].at.y;
      cell[2] = markers[i].at.z;
    }
    return static_cast<int32_t>(markers.size());
  });
}

mapgraft_map* mapgraft_map_extract(const mapgraft_map* map, int32_t x, int32_t y, int32_t z,
                                   int32_t size_x, int32_t size_y, int32_t size_z) {
  return guard([&] {
    return new mapgraft_map{
        extract(given(map, "the map").map, checked_box({x, y, z}, {size_x, size_y, size_z})),
        {},
        map->origin};
  });
}

int mapgraft_map_insert(mapgraft_map* map, const mapgraft_map* piece, int32_t x, int32_t y,
                        int32_t z) {
  return guard([&] {
    insert(given(map, "the map").map, given(piece, "the piece").map,
           checked_box({x, y, z}, {}).corner);
    return 0;
  });
}

mapgraft_map* mapgraft_map_turn_with(const mapgraft_map* map, int32_t angle, int mirror,
                                     const mapgraft_files* files, const char* options_json) {
  return guard([&] {
    const Map& whole = given(map, "the map").map;
    const auto options = options_from<TurnOptions>(options_json);
    Warnings warnings;
    const TypeRules rules =
        options.load(files_from(files), files == nullptr ? map->origin : "", warnings);
    Map turned = turn_plain_map(whole, Turn::of_angle(angle, mirror != 0), rules);
    return new mapgraft_map{std::move(turned), std::move(warnings), map->origin};
  });
}

mapgraft_map* mapgraft_map_turn(const mapgraft_map* map, int32_t angle, int mirror) {
  return mapgraft_map_turn_with(map, angle, mirror, nullptr, nullptr);
}

mapgraft_result* mapgraft_map_write(const mapgraft_map* map) {
  return guard([&] {
    Warnings warnings = given(map, "the map").warnings;
    Buffer text = write_tgm(map->map, warnings);
    return result_of(std::move(text), report_of(warnings));
  });
}

mapgraft_cell* mapgraft_map_cell(const mapgraft_map* map, int32_t x, int32_t y, int32_t z) {
  return guard([&] {
    const Map& whole = given(map, "the map").map;
    require_inside(checked_box({x, y, z}, {}), whole.grid.size(), "the cell", "the map", {});
    mapgraft_cell cell;
    const std::string tile = whole.tiles.flat_text(whole.grid[{x, y, z}]);
    for_each_atom(tile, [&](const Atom& atom) {
      cell.atoms.push_back({std::string(atom.path), {}});
      for (const Var& var : atom.vars()) cell.atoms.back().vars.emplace_back(var.name, var.value);
    });
    return new mapgraft_cell(std::move(cell));
  });
}

void mapgraft_cell_free(mapgraft_cell* cell) { delete cell; }

size_t mapgraft_cell_atom_count(const mapgraft_cell* cell) {
  return cell == nullptr ? 0 : cell->atoms.size();
}

const char* mapgraft_cell_atom_path(const mapgraft_cell* cell, size_t atom) {
  return atom < mapgraft_cell_atom_count(cell) ? cell->atoms[atom].path.c_str() : nullptr;
}

size_t mapgraft_cell_var_count(const mapgraft_cell* cell, size_t atom) {
  return atom < mapgraft_cell_atom_count(cell) ? cell->atoms[atom].vars.size() : 0;
}

const char* mapgraft_cell_var_name(const mapgraft_cell* cell, size_t atom, size_t var) {
  return var < mapgraft_cell_var_count(cell, atom) ? cell->atoms[atom].vars[var].first.c_str()
                                                   : nullptr;
}

const char* mapgraft_cell_var_value(const mapgraft_cell* cell, size_t atom, size_t var) {
  return var < mapgraft_cell_var_count(cell, atom) ? cell->atoms[atom].vars[var].second.c_str()
                                                   : nullptr;
}
