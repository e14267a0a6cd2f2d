#include "level/convert.hpp"

#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "map/atom.hpp"
#include "map/dmm/reader.hpp"
#include "map/dmm/tile_reader.hpp"
#include "map/dmm/writer.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// How closely a tile fits a legend's atoms. A match with more objects is closer, and then one with
// a longer text. Both are 0 if an atom is missing.
struct Closeness {
  size_t objects = 0;
  size_t length = 0;

  bool beats(Closeness other) const {
    return std::pair(objects, length) > std::pair(other.objects, other.length);
  }
};

Closeness closeness(std::string_view wanted, std::string_view tile) {
  Closeness score;
  bool is_whole = true;
  for_each_atom(wanted, [&](const Atom& want) {
    const std::vector<Var> vars = want.vars();
    is_whole =
        is_whole && has_atom(tile, [&](const Atom& have) {
          const auto has_it = [&](const Var& var) { return have.var(var.name) == var.value; };
          return is_a(have.path, want.path) && std::ranges::all_of(vars, has_it);
        });
    score.objects += want.layer() == Layer::object ? 1U : 0U;
    score.length += want.text.size();
  });
  return is_whole ? score : Closeness{};
}

}  // namespace

Legend::Legend() {
  for (const auto& [glyph, atoms] : level_legend)
    entries_.push_back({static_cast<CubeKind>(glyph), std::string(atoms)});
}

void Legend::add(const Setting& object) {
  std::vector<Entry> own;
  for (const Setting& member : object.members()) {
    std::string_view key = member.key();
    const std::optional<CubeKind> kind = take_kind(key);
    if (!kind || !key.empty()) {
      member.fail(
          fmt::format("a legend's key is one character, and {} is not", in_quotes(member.key())));
    }
    std::string atoms;
    for (const Setting& item : member.one_or_more()) {
      append_atoms(atoms, read_atoms(item.text(), item.where()));
    }
    if (atoms.empty()) member.must_be("at least one atom");
    std::erase_if(entries_, [&](const Entry& entry) { return entry.kind == *kind; });
    own.push_back({*kind, std::move(atoms)});
  }
  entries_.insert(entries_.begin(), own.begin(), own.end());
}

Map Legend::to_map(const Level& level) const {
  const std::optional<Box> box = level.bounds();
  if (!box) {
    throw Error(ErrorCode::tile, {}, "this level has no cubes, and a map needs at least one cell");
  }
  Map map;
  std::map<CubeKind, TileId> tiles;
  const auto tile_for = [&](CubeKind kind) {
    if (const auto known = tiles.find(kind); known != tiles.end()) return known->second;
    const auto entry = std::ranges::find(entries_, kind, &Entry::kind);
    // An ordinary cube that the legend lacks is a wall that remembers its character.
    const std::string atoms = entry != entries_.end()
                                  ? entry->atoms
                                  : fmt::format("{}{{\n\tdesc = {}\n\t}}", level_wall,
                                                string_literal("cube " + kind_text(kind)));
    Layers tile(atoms);
    if (tile.turfs.empty()) tile.turfs = any_turf;
    if (tile.areas.empty()) tile.areas = any_area;
    return tiles[kind] = map.tiles.intern(tile.text());
  };
  map.grid = TileGrid(box->size, tile_for(no_cube));
  for (const auto& [cell, kind] : level.cubes) {
    map.grid[map_cell(cell, *box)] = tile_for(kind);
  }
  return map;
}

Level Legend::to_level(const Map& map, Warnings& warnings) const {
  const auto kind_for = [&](TileId id) -> TileId {
    const std::string_view tile = map.tiles.text(id);
    if (const std::optional<Atom> wall = find_atom(tile, level_wall)) {
      const std::string desc = string_content(wall->var("desc").value_or("")).value_or("");
      std::string_view note = desc.starts_with("cube ") ? std::string_view(desc).substr(5) : "";
      if (const std::optional<CubeKind> kind = take_kind(note); kind && note.empty()) return *kind;
    }
    const Entry* best = nullptr;
    Closeness best_score;
    for (const Entry& entry : entries_) {
      if (const Closeness score = closeness(entry.atoms, tile); score.beats(best_score)) {
        best = &entry;
        best_score = score;
      }
    }
    if (best == nullptr) {
      warnings.add({}, fmt::format("the legend has no character for {}, so its cells are empty",
                                   Layers(tile).turf));
    }
    return best == nullptr ? no_cube : best->kind;
  };
  Level level;
  TileMemo kinds;
  map.grid.box().for_each([&](Coord at) {
    const CubeKind kind = kinds.get(map.grid[at], kind_for);
    if (kind == no_cube) return;
    require_within(level.cubes.size() + 1, limits::cubes, "cubes in a level");
    level.cubes.emplace(Coord{at.x - 1, map.grid.size().y - at.y, at.z - 1}, kind);
  });
  return level;
}

Legend read_legend(const Files& files, Fields& options) {
  Legend legend;
  const std::optional<Setting> setting = options.find("legend");
  if (setting && setting->is(Json::Kind::text)) {
    const Source source = Source::read(files, path::from_host(setting->text()));
    const Json json = read_jsonc(source);
    legend.add(Setting(json, source.name()));
  } else if (setting) {
    legend.add(*setting);
  }
  return legend;
}

Buffer convert_level_or_map(Source source, const Legend& legend, Warnings& warnings) {
  if (path::has_extension(source.name(), ".lvl")) {
    return write_tgm(legend.to_map(read_level(source)), warnings);
  }
  const Level level = legend.to_level(read_dmm(std::move(source), warnings), warnings);
  return Buffer(write_level(level, level.origin));
}

}  // namespace mapgraft
