#include "map/turn/turner.hpp"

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
  const auto has_state = [&](const Atom& atom) {
    return atom.var("icon_state") && rules.facts(atom.path).turning == Turning::cable;
  };
  for (TileId id = 0; id < map.tiles.size(); ++id) {
    if ((id < map.keys.size() && map.keys[id] == Key::none) || map.tiles.pile(id) != nullptr)
      continue;
    if (contains(map.tiles.text(id), "\ticon_state = ") && has_atom(map.tiles.text(id), has_state))
      return true;
  }
  return false;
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

  into_.charge_for_memo(result.text.size());
  return {memos_.at(turn.number()).atoms.store(result.text), result.shift,
          result.obstacle ? &*obstacles_.insert(std::move(*result.obstacle)).first : nullptr};
}

TileId Turner::turn_anew(TileId tile, Turn turn) {
  scratch_.clear();
  for_each_atom(from_.text(tile), [&](const Atom& atom) {
    if (atom.layer() == Layer::area) return append_atoms(scratch_, atom.text);
    const Turned result = turned(atom, turn);
    append_atoms(scratch_, result.text);
    if (result.obstacle != nullptr)
      memos_.at(turn.number()).obstacles.emplace(tile, result.obstacle);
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
  move_large_atoms(grid, result, turn);
  return result;
}

template <class Visit>
void Turner::for_each_cell_with_large_atoms(const TileGrid& grid, Turn turn, Visit visit) {
  const std::vector<bool>& large = memos_.at(turn.number()).with_large_atoms;
  for (size_t cell = 0; !large.empty() && cell < grid.cells().size(); ++cell) {
    const TileId tile = grid.cells()[cell];
    if (tile < large.size() && large[tile])
      visit(from_.text(tile), turn.of(grid.size().coord_of(cell), grid.size()));
  }
}

const TurnObstacle* Turner::find_obstacle(const TileGrid& grid, Turn turn) {
  if (turn.is_none()) return nullptr;
  const auto& by_tile = memos_.at(turn.number()).obstacles;
  const TurnObstacle* found = nullptr;
  TileId last = no_tile;
  for (const TileId tile : grid.cells()) {
    if (std::exchange(last, tile) == tile) continue;
    this->turn(tile, turn);
    if (found == nullptr && by_tile.contains(tile)) found = by_tile.at(tile);
  }
  const Size size = turn.of(grid.size());
  for_each_cell_with_large_atoms(grid, turn, [&](std::string_view tile, Coord landing) {
    for_each_atom(tile, [&](const Atom& atom) {
      const Step shift = turned(atom, turn).shift;
      if (size.holds(landing.moved(shift)) || is_vouched_for(atom.path)) return;
      const auto edge = obstacles_.insert(
          {std::string(atom.path), "reaches past the edge of what is turned", ""});
      if (found == nullptr) found = &*edge.first;
    });
  });
  return found;
}

// An object that covers several cells stands on a certain one, such as the south-west, which a turn
// makes another.
void Turner::move_large_atoms(const TileGrid& before, TileGrid& after, Turn turn) {
  std::map<Coord, std::string> arrivals;
  for_each_cell_with_large_atoms(before, turn, [&](std::string_view tile, Coord landing) {
    std::string staying;
    for_each_atom(tile, [&](const Atom& atom) {
      const Turned result = turned(atom, turn);
      const Coord anchor = after.box().nearest_to(landing.moved(result.shift));
      append_atoms(anchor == landing ? staying : arrivals[anchor], result.text);
    });
    after[landing] = into_.intern(staying);
  });
  for (const auto& [at, atoms] : arrivals) {
    const Layers tile(into_.text(after[at]));
    after[at] = into_.intern(join_atoms({tile.objects, atoms, tile.turfs, tile.areas}));
  }
}

std::variant<Map, TurnObstacle> turn_map(const Map& map, Turn turn, const TurnContext& context) {
  Map result;
  result.key_length = map.key_length;
  result.tiles.reserve(map.tiles.size() + map.tiles.size() / 8);  // moved objects make a few more
  Turner turner(map.tiles, result.tiles, context);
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
  if (const TurnObstacle* obstacle = turner.find_obstacle(map.grid, turn)) return *obstacle;
  result.grid = turner.turn(map.grid, turn);
  return result;
}

Map turn_plain_map(const Map& map, Turn turn, const TypeRules& rules) {
  const Map flat = map.shallow_copy();
  auto turned = turn_map(flat, turn, {rules, {}, {}, has_cable_states(flat, rules)});
  if (const auto* obstacle = std::get_if<TurnObstacle>(&turned))
    throw refusal_to_turn("the map", turn, *obstacle);
  return std::get<Map>(std::move(turned));
}

std::string describe(Turn turn) {
  if (turn.mirror && turn.quarters == 0) return "mirrored";
  return fmt::format("{}turned by {}", turn.mirror ? "mirrored and " : "", turn.angle());
}

Error refusal_to_turn(std::string_view what, Turn turn, const TurnObstacle& obstacle) {
  return {ErrorCode::config,
          {},
          fmt::format("{} cannot be {} exactly: {}", what, describe(turn), obstacle.text()),
          obstacle.advice()};
}

}  // namespace mapgraft
