#include "tools/play/cell.hpp"

namespace mapgraft {

const Part& Cells::part_for(const Atom& atom) {
  if (const auto known = parts_.find(atom.text); known != parts_.end()) return known->second;
  const auto [facts, is_new] = facts_.try_emplace(atom.path);
  if (is_new) facts->second = setting_.types.facts(atom.path, &ancestors_);
  const AtomValues values(atom, facts->second, setting_.codebase);
  if (facts->second.role == Role::cable && !has_numbered_cables_ && !values.text("icon_state"))
    has_numbered_cables_ = setting_.has_numbered_cables();
  return parts_[atom.text] = part_of(values, has_numbered_cables_.value_or(false));
}

const Cell& Cells::read(TileId tile) {
  Cell& cell = cells_.emplace_back();
  constexpr size_t usual_count = 4;
  cell.objects.reserve(usual_count);
  cell.links.reserve(usual_count);
  const auto add = [&](const Part& part) {
    cell.kinds |= 1U << static_cast<int>(part.kind);
    cell.holds_air |= part.holds_air;
    if (part.link) cell.links.push_back(*part.link);
  };
  Atom turf{noop_turf, noop_turf};
  for_each_atom(tiles_.text(tile), [&](const Atom& atom) {
    if (atom.layer() == Layer::area) {
      cell.area = atom.path;
    } else if (atom.layer() == Layer::turf) {
      turf = atom;
    } else if (const Part& part = part_for(atom); part.kind != Part::Kind::nothing) {
      cell.objects.push_back(&part);
      add(part);
    }
  });
  cell.turf = &part_for(turf);
  add(*cell.turf);
  for (const Part* part : cell.objects) {
    if (part->kind == Part::Kind::apc)
      cell.powers.push_back(part->powers.empty() ? cell.area : part->powers);
  }

  cell.air = turf.path == noop_turf && setting_.is_in_space ? Air::vacuum : cell.turf->air;
  if (cell.holds_air == ends::sides) cell.air = Air::other;
  if (cell.air == Air::air)
    cell.links.push_back({Network::air, static_cast<Ends>(ends::sides & ~cell.holds_air)});
  if (cell.is_walkable()) {
    const Ends climbs = cell.has(Part::Kind::ladder) ? ends::up | ends::down : 0;
    cell.links.push_back({Network::ways, static_cast<Ends>(ends::sides | climbs)});
  }
  if (tile >= known_.size()) known_.resize(tiles_.size());
  return *(known_[tile] = &cell);
}

}  // namespace mapgraft
