#include "tools/play/cell.hpp"

namespace mapgraft {

const TypeFacts& Cells::facts_of(std::string_view path) {
  return cached(facts_, path, [&] { return setting_.types.facts(path, &ancestors_); });
}

const Part& Cells::part_for(const Atom& atom) {
  if (const auto known = parts_.find(atom.text); known != parts_.end()) return known->second;
  const AtomValues values(atom, facts_of(atom.path), setting_.codebase);
  if (values.facts.role == Role::cable && !has_numbered_cables_ && !values.text("icon_state"))
    has_numbered_cables_ = setting_.has_numbered_cables();
  return parts_[atom.text] = part_of(values, has_numbered_cables_.value_or(false));
}

const Cell& Cells::read(TileId tile) {
  Cell& cell = cells_.emplace_back();
  constexpr size_t usual_count = 4;
  cell.objects.reserve(usual_count);
  cell.links.reserve(usual_count);
  const auto add = [&](const Part& part) {
    cell.roles |= uint64_t{1} << static_cast<int>(part.role);
    cell.holds_air |= part.holds_air;
    if (part.link) cell.links.push_back(*part.link);
  };
  Atom turf{noop_turf, noop_turf};
  for_each_atom(tiles_.text(tile), [&](const Atom& atom) {
    if (atom.layer() == Layer::area) {
      cell.area = atom.path;
      cell.is_in_space_area = atom.path == any_area || facts_of(atom.path).role == Role::space;
    } else if (atom.layer() == Layer::turf) {
      turf = atom;
    } else if (const Part& part = part_for(atom); part.role != Role::marker) {
      cell.objects.push_back(&part);
      add(part);
    }
  });
  cell.turf = &part_for(turf);
  add(*cell.turf);
  for (const Part* part : cell.objects) {
    if (part->role == Role::apc)
      cell.powers.push_back(part->powers.empty() ? cell.area : part->powers);
  }

  cell.air = turf.path == noop_turf && setting_.is_in_space ? Air::vacuum : cell.turf->air;
  if (cell.holds_air == ends::sides) cell.air = Air::other;
  if (cell.air == Air::air)
    cell.links.push_back({Network::air, static_cast<Ends>(ends::sides & ~cell.holds_air)});
  if (cell.is_walkable()) {
    const Ends climbs = cell.has(Role::ladder) ? ends::up | ends::down : 0;
    cell.links.push_back({Network::ways, static_cast<Ends>(ends::sides | climbs)});
  }
  if (tile >= known_.size()) known_.resize(tiles_.size());
  return *(known_[tile] = &cell);
}

}  // namespace mapgraft
