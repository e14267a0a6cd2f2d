#include "map/turner.hpp"

#include "base/text.hpp"
#include "map/markers.hpp"

namespace mapgraft {

namespace {

std::string with_turn_var(const Atom& atom, Turn turn) {
  AtomDraft draft(atom);
  const Turn total = Marker{{}, atom}.turn().then(turn);
  total.is_none() ? draft.erase(turn_var) : draft.set(turn_var, std::to_string(total.number()));
  return draft.text();
}

}  // namespace

bool has_cable_states(const Map& map, const TypeRules& rules) {
  if (rules.code() != nullptr) return false;  // each cable's own default is known
  bool found = false;
  for (TileId id = 0; id < map.tiles.size() && !found; ++id) {
    const bool unused = id < map.keys.size() && map.keys[id] == Key::none;
    if (unused || map.tiles.pile(id) != nullptr ||
        !contains(map.tiles.text(id), "\ticon_state = ")) {
      continue;
    }
    for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
      found = found || (atom.var("icon_state") && rules.facts(atom.path).turning == Turning::cable);
    });
  }
  return found;
}

void Turner::expect_atoms(size_t count, Turn turn) {
  Memo& memo = memos_.at(turn.number());
  memo.atoms.reserve(count);
  memo.turned_atoms.reserve(count);
  facts_.reserve(count / 4);
}

Turner::Turned Turner::turned(const Atom& atom, Turn turn) {
  Memo& memo = memos_.at(turn.number());
  const TileId id = memo.atoms.intern(atom.text, any_path, TileTable::Storage::view);
  if (id >= memo.turned_atoms.size()) memo.turned_atoms.resize(id + 1);
  if (memo.turned_atoms[id].text.empty()) memo.turned_atoms[id] = turn_anew(atom, turn);
  return memo.turned_atoms[id];
}

Turner::Turned Turner::turn_anew(const Atom& atom, Turn turn) {
  const bool is_site = context_.sites.contains(atom.path);
  TurnedAtom result =
      is_site || context_.markers.contains(atom.path)
          ? TurnedAtom{std::string(atom.text)}
          : turn_atom(atom, turn, context_.rules, facts_, context_.cables_have_states);
  if (is_site || !context_.future_sites.empty()) {
    std::string_view text = result.text;
    const Atom after = take_atom(text);
    if (is_site || is_any_of(after.path, context_.future_sites)) {
      result.text = with_turn_var(after, turn);
    }
  }
  if (!result.warning.empty()) warnings_.insert(result.warning);
  into_.charge_for_memo(result.text.size());
  return {memos_.at(turn.number()).atoms.store(result.text), result.shift};
}

TileId Turner::turn_anew(TileId tile, Turn turn) {
  scratch_.clear();
  for_each_atom(from_.text(tile), [&](const Atom& atom) {
    if (atom.layer() == Layer::area) return append_atoms(scratch_, atom.text);
    const Turned result = turned(atom, turn);
    append_atoms(scratch_, result.text);
    if (result.shift == Step{}) return;
    std::vector<bool>& large = memos_.at(turn.number()).with_large_atoms;
    large.resize(std::max<size_t>(large.size(), tile + 1));
    large[tile] = true;
  });
  return into_.intern(scratch_);
}

TileId Turner::turn(TileId tile, Turn turn) {
  return memos_.at(turn.number()).tiles.get(tile, [&](TileId id) { return turn_anew(id, turn); });
}

TileGrid Turner::turn(const TileGrid& grid, Turn turn) {
  TileGrid result = grid.turned(turn);
  memos_.at(turn.number()).tiles.apply(result, [&](TileId id) { return turn_anew(id, turn); });
  if (!memos_.at(turn.number()).with_large_atoms.empty()) move_large_atoms(grid, result, turn);
  return result;
}

// An object that covers several cells stands on a certain one, such as the south-west, which a turn
// makes another.
void Turner::move_large_atoms(const TileGrid& before, TileGrid& after, Turn turn) {
  const std::vector<bool>& large = memos_.at(turn.number()).with_large_atoms;
  const Size size = before.size();
  std::map<Coord, std::string> arrivals;
  for (size_t cell = 0; cell < before.cells().size(); ++cell) {
    const TileId tile = before.cells()[cell];
    if (tile >= large.size() || !large[tile]) continue;
    const Coord at = size.coord_of(cell);
    const Coord landing = turn.of(at, size);
    std::string staying;
    for_each_atom(from_.text(tile), [&](const Atom& atom) {
      const Turned result = turned(atom, turn);
      const Coord wanted = landing.moved(result.shift.x, result.shift.y);
      const Coord anchor{std::clamp(wanted.x, 1, after.size().x),
                         std::clamp(wanted.y, 1, after.size().y), at.z};
      if (anchor != wanted) {
        warnings_.insert(
            fmt::format("{} reaches past the edge of what was turned, and could not be moved there",
                        atom.path));
      }
      append_atoms(anchor == landing ? staying : arrivals[anchor], result.text);
    });
    after[landing] = into_.intern(staying);
  }
  for (const auto& [at, atoms] : arrivals) {
    const Layers tile(into_.text(after[at]));
    after[at] = into_.intern(join_atoms({tile.objects, atoms, tile.turfs, tile.areas}));
  }
}

void add_turn_warnings(const TurnWarnings& turn_warnings, Warnings& warnings) {
  for (const std::string& cause : turn_warnings) {
    warnings.add({}, cause + "; give it a rule in mapgraft.jsonc");
  }
}

Map turn_map(const Map& map, Turn turn, const TurnContext& context, TurnWarnings& warnings) {
  Map result;
  result.key_length = map.key_length;
  result.tiles.reserve(map.tiles.size() + map.tiles.size() / 8);  // moved objects make a few more
  Turner turner(map.tiles, result.tiles, context, warnings);
  turner.expect_atoms(map.tiles.size(), turn);

  // In the file's order, which the ids of the kept tiles must follow.
  std::vector<uint8_t> used(map.tiles.size());
  for (const TileId id : map.grid.cells()) used[id] = 1;
  size_t text = 0;
  for (TileId id = 0; id < map.keys.size(); ++id) text += used[id] ? map.tiles.text(id).size() : 0;
  result.tiles.reserve_text(text + text / 4);  // most atoms gain a dir
  for (TileId id = 0; id < map.keys.size(); ++id) {
    if (!used[id]) continue;
    const TileId turned = turner.turn(id, turn);
    result.keys.resize(result.tiles.size(), Key::none);
    if (result.tiles.text(turned) == map.tiles.text(id)) result.keys[turned] = map.keys[id];
  }
  result.grid = turner.turn(map.grid, turn);
  return result;
}

Map turn_plain_map(const Map& map, Turn turn, const TypeRules& rules, Warnings& warnings) {
  const Map flat = map.shallow_copy();
  TurnWarnings turn_warnings;
  Map turned = turn_map(flat, turn, {rules, {}, {}, has_cable_states(flat, rules)}, turn_warnings);
  add_turn_warnings(turn_warnings, warnings);
  return turned;
}

}  // namespace mapgraft
