#include "map/markers.hpp"

#include <algorithm>

#include "map/value.hpp"

namespace mapgraft {
namespace {

// Rules out most tiles without parting them into atoms. An escape can hide a value from it.
bool may_fit(const MarkerPattern& pattern, std::string_view tile) {
  const auto lacks = [&](const auto& wanted) {
    return wanted.value && !contains(tile, *wanted.value);
  };
  return std::ranges::none_of(pattern.vars, lacks) || contains(tile, "\\");
}

// The same for a path, which is a whole line but for the sign after it.
bool may_hold(std::string_view tile, std::string_view path) {
  for (size_t start = 0, end = 0; end != nowhere; start = end + 1) {
    end = tile.find('\n', start);
    if ((end == nowhere ? tile.size() : end - 1) - start == path.size()) return true;
  }
  return false;
}

}  // namespace

std::string without_turns(std::string tile) {
  if (!contains(tile, turn_var)) return tile;
  return with_atoms_changed(tile, [](const Atom& atom) {
    AtomDraft draft(atom);
    draft.erase(turn_var);
    return draft.text();
  });
}

Turn Marker::turn() const {
  return Turn::numbered(
      static_cast<size_t>(parse_integer(atom.var(turn_var).value_or("0")).value_or(0)));
}

MarkerPattern::MarkerPattern(std::string its_path, std::vector<WantedVar> its_vars)
    : path(std::move(its_path)), vars(std::move(its_vars)), text(path) {
  std::string_view separator = "{";
  for (const auto& [name, value] : vars) {
    text += fmt::format("{}{} = {}", std::exchange(separator, "; "), name,
                        value ? string_literal(*value) : "null");
  }
  if (!vars.empty()) text += '}';
}

std::optional<std::string> MarkerPattern::value_on(const Atom& atom, std::string_view var) {
  const std::optional<std::string_view> value = atom.var(var);
  if (!value) return std::nullopt;
  return string_content(*value).value_or(std::string(*value));
}

bool MarkerPattern::fits(const Atom& atom) const {
  return atom.path == path && std::ranges::all_of(vars, [&](const WantedVar& wanted) {
           return value_on(atom, wanted.name) == wanted.value;
         });
}

std::optional<Atom> MarkerPattern::find_on(std::string_view tile) const {
  std::optional<Atom> found;
  if (!may_fit(*this, tile)) return found;
  for_each_atom(tile, [&](const Atom& atom) {
    if (fits(atom)) found = atom;
  });
  return found;
}

const MarkerFinder::Search& MarkerFinder::search(std::string_view path) {
  Search& search = cached(searches_, path, [] { return Search(); });

  // A table only grows, so only its new tiles need a look.
  const PathBits bits = path.empty() ? any_path : bits_of(path);
  const bool can_lie_below = layer_of(path) == Layer::object;
  auto id = static_cast<TileId>(search.holds.size());
  search.holds.resize(tiles_.size());
  for (; (id = tiles_.next_with(bits, id)) < tiles_.size(); ++id) {
    std::optional<Atom> atom;
    if (const TileTable::Pile* pile = tiles_.pile(id)) {
      const TileId holder = search.holds[pile->top] || !can_lie_below ? pile->top : pile->below;
      if (search.holds[holder]) atom = search.atoms.at(holder);
    } else if (may_hold(tiles_.text(id), path)) {
      atom = find_atom(tiles_.text(id), path);
    }
    if (!atom) continue;
    search.atoms.emplace(id, *atom);
    search.holds[id] = true;
  }
  return search;
}

// Only the few tiles that hold the path need their vars read.
const MarkerFinder::Search& MarkerFinder::search(const MarkerPattern& pattern) {
  const Search& by_path = search(pattern.path);
  if (pattern.vars.empty()) return by_path;
  Search& search = searches_[pattern.text];
  auto holder = by_path.atoms.lower_bound(static_cast<TileId>(search.holds.size()));
  search.holds.resize(tiles_.size());
  for (; holder != by_path.atoms.end(); ++holder) {
    const TileId id = holder->first;
    const auto note = [&](const Atom& atom) {
      search.atoms.insert_or_assign(id, atom);
      search.holds[id] = true;
    };
    if (const TileTable::Pile* pile = tiles_.pile(id)) {
      const TileId part = search.holds[pile->top] ? pile->top : pile->below;
      if (search.holds[part]) note(search.atoms.at(part));
      continue;
    }
    if (const std::optional<Atom> atom = pattern.find_on(tiles_.text(id))) note(*atom);
  }
  return search;
}

uint64_t MarkerFinder::unread_tiles(const MarkerPattern& pattern) const {
  const auto known = searches_.find(pattern.text);
  return tiles_.size() - (known == searches_.end() ? 0 : known->second.holds.size());
}

std::optional<Atom> MarkerFinder::on_tile(TileId id, const MarkerPattern& pattern) {
  const Search& found = search(pattern);
  return found.holds[id] ? std::optional(found.atoms.at(id)) : std::nullopt;
}

std::vector<Marker> MarkerFinder::sweep(const TileGrid& grid, const Search& found) {
  std::vector<Marker> markers;
  if (found.atoms.empty()) return markers;

  // Few tiles hold a marker, and their ids lie close. A range test on a run of cells vectorises.
  // SSE2 compares only signed numbers, so the range is shifted to start at the least of those.
  const TileId shift = (TileId{1} << 31) - found.atoms.begin()->first;
  const auto past_range = static_cast<int32_t>(found.atoms.rbegin()->first + 1 + shift);
  constexpr size_t run = 256;
  const std::vector<TileId>& cells = grid.cells();
  for (size_t start = 0; start < cells.size(); start += run) {
    const size_t end = std::min(start + run, cells.size());
    int32_t near = 0;
#pragma GCC unroll 4
    for (size_t cell = start; cell < end; ++cell) {
      near |= static_cast<int32_t>(cells[cell] + shift) < past_range ? -1 : 0;
    }
    for (size_t cell = start; near != 0 && cell < end; ++cell) {
      if (!found.holds[cells[cell]]) continue;
      require_within(markers.size() + 1, limits::variants, "markers of one type");
      markers.push_back({grid.coord_of(cell), found.atoms.at(cells[cell])});
    }
  }
  std::ranges::sort(markers, [](const Marker& a, const Marker& b) { return a.at < b.at; });
  return markers;
}

std::string_view nearest_path(const TileTable& tiles, std::string_view path) {
  std::set<std::string_view> paths;
  for (TileId id = 0; id < tiles.size(); ++id) {
    if (tiles.pile(id) != nullptr) continue;
    for_each_atom(tiles.text(id), [&](const Atom& atom) { paths.insert(atom.path); });
  }
  return nearest(path, {paths.begin(), paths.end()});
}

}  // namespace mapgraft
