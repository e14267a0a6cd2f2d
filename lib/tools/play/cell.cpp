#include "tools/play/cell.hpp"

#include "game/families.hpp"

namespace mapgraft {
namespace {

bool is_helper(const Part& part) {
  return part.is_spawn_point || part.gives_light || !part.needs.empty() ||
         part.controls.has_any_id();
}

// ".../access/any/security/brig" gives "security/brig". With one helper, any and all are the same.
std::string_view without_prefix(std::string_view helper) {
  for (const std::string_view prefix :
       {"/access/any/", "/access/all/", "/access/", "/access_spawn/"}) {
    if (contains(helper, prefix)) return helper.substr(helper.find(prefix) + prefix.size());
  }
  return helper;
}

std::string access_of(const Cell& cell) {
  std::set<std::string_view> all, any;
  cell.for_each_part([&](const Part& part) {
    if (!part.is_door() && part.role != Role::marker) return;
    for (const std::string& item : part.controls.access) {
      const bool is_one_of_several =
          contains(item, "/access/any/") || contains(item, "/access_spawn/");
      (is_one_of_several ? any : all).insert(without_prefix(item));
    }
  });
  const std::string one_of = joined(any, " or ");
  if (!any.empty()) all.insert(one_of);
  return joined(all, " and ");
}

void add_links_of_its_room(Cell& cell) {
  if (cell.air == Air::air) {
    const Ends levels = ends::up | (cell.turf->is_hole ? ends::down : 0);
    cell.links.push_back(
        {Network::air, static_cast<Ends>((ends::sides & ~cell.holds_air) | levels)});
  }
  if (cell.ways() != 0) {
    const Ends climbs = cell.has(Role::ladder) ? ends::up | ends::down : 0;
    cell.links.push_back({Network::ways, static_cast<Ends>(cell.ways() | climbs)});
  }
}

}  // namespace

bool Cell::meets_needs_of(const Part& part) const {
  for (const std::string_view type : part.needs) {
    const auto is_one = [&](const Part& it) {
      return is_a(it.path, type) || is_a(path_before_move(it.path), type);
    };
    if (find(is_one) != nullptr) return true;
  }
  return part.needs.empty();
}

AtomValues Cells::values_of(const Atom& atom) {
  const Code& own = setting_.code;
  if (setting_.other_code && own.codebase != nullptr && !own.codebase->types().find(atom.path)) {
    const Code other = setting_.other_code();
    return {atom, other.types.facts(atom.path), other.codebase};
  }
  return {atom, cached(facts_, atom.path, [&] { return own.types.facts(atom.path, &ancestors_); }),
          own.codebase};
}

const Part& Cells::part_for(const Atom& atom) {
  if (const auto known = parts_.find(atom.text); known != parts_.end()) return known->second;
  const AtomValues values = values_of(atom);
  if (values.facts.role == Role::cable && !has_numbered_cables_ && !values.text("icon_state"))
    has_numbered_cables_ = setting_.has_numbered_cables();
  return parts_[atom.text] = part_of(values, has_numbered_cables_.value_or(false));
}

// Some games name the area by its path, and some by its `name`.
std::string_view Cells::area_powered_by(const Part& apc, const Atom& own_area) {
  if (apc.powers.starts_with('/')) return apc.powers;
  if (apc.powers.empty() || values_of(own_area).text("name") == apc.powers) return own_area.path;
  if (setting_.code.codebase == nullptr) return apc.powers;
  if (areas_by_name_.empty()) {
    std::set<std::string_view> seen;
    for (TileId tile = 0; tile < tiles_.size(); ++tile) {
      if (tiles_.pile(tile) != nullptr) continue;
      for_each_atom(tiles_.text(tile), [&](const Atom& atom) {
        if (atom.layer() == Layer::area && seen.insert(atom.text).second)
          areas_by_name_.emplace(values_of(atom).text("name").value_or(""), atom.path);
      });
    }
  }
  const auto named = areas_by_name_.find(apc.powers);
  return named != areas_by_name_.end() ? named->second : own_area.path;
}

const Cell& Cells::read(TileId tile) {
  Cell& cell = cells_.emplace_back();
  constexpr size_t usual_count = 4;
  cell.objects.reserve(usual_count);
  cell.links.reserve(usual_count);
  const auto add = [&](const Part& part) {
    cell.roles |= uint64_t{1} << static_cast<int>(part.role);
    cell.holds_air |= part.holds_air;
    cell.blocked |= part.blocks;
    cell.has_walkway = cell.has_walkway || part.is_walkway;
    cell.has_doors_elsewhere = cell.has_doors_elsewhere || !part.doors_elsewhere.empty();
    if (part.link) cell.links.push_back(*part.link);
  };
  Atom turf{noop_turf, noop_turf};
  Atom area{noop_area, noop_area};
  for_each_atom(tiles_.text(tile), [&](const Atom& atom) {
    if (atom.layer() != Layer::object) {
      (atom.layer() == Layer::area ? area : turf) = atom;
    } else if (const Part& part = part_for(atom); part.role != Role::marker) {
      cell.objects.push_back(&part);
      add(part);
    } else if (is_helper(part)) {
      cell.helpers.push_back(&part);
    }
  });
  cell.area = area.path;
  cell.area_needs = cached(areas_, area.text, [&] { return needs_of(values_of(area)); });
  cell.turf = &part_for(turf);
  add(*cell.turf);
  for (const Part* part : cell.objects) {
    if (part->role == Role::apc) cell.powers.push_back(area_powered_by(*part, area));
  }
  if (cell.door() != nullptr) cell.access = access_of(cell);
  cell.has_light = cell.turf->gives_light || cell.find(std::mem_fn(&Part::gives_light)) != nullptr;

  cell.air = turf.path == noop_turf && setting_.is_in_space ? Air::vacuum : cell.turf->air;
  // Out in space a catwalk is no better a way than the space beside it.
  if (turf.path == noop_turf || (cell.air == Air::vacuum && !cell.turf->is_hole))
    cell.has_walkway = false;
  if (cell.holds_air == ends::sides) cell.air = Air::other;
  add_links_of_its_room(cell);
  if (tile >= known_.size()) known_.resize(tiles_.size());
  return *(known_[tile] = &cell);
}

}  // namespace mapgraft
