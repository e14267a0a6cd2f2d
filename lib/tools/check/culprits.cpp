#include "tools/check/culprits.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

constexpr int block_side = 8;

Coord block_of(Coord at) {
  return {(at.x - 1) / block_side + 1, (at.y - 1) / block_side + 1, at.z};
}

bool bears_on_play(const Part* part) {
  return part->role != Role::other || part->link || part->holds_air != 0 || part->is_dense ||
         part->mount != Step{} || part->gives_light || part->controls.has_any_id();
}

}  // namespace

Culprits::Culprits(Analysis& analysis, Cells& cells, const TrackedRoll& roll)
    : analysis_(analysis), cells_(cells), roll_(roll) {
  std::set<const Operation*> seen;
  const std::vector<Choice>& choices = roll.roll.choices;
  for (size_t i = choices.size(); i-- > 0;) {
    if (choices[i].variant != nullptr) orders_.push_back(i);
    if (choices[i].skipped.empty() && std::holds_alternative<Paints>(choices[i].op->effect) &&
        seen.insert(choices[i].op).second) {
      painters_.push_back(i);
    }
  }
  std::ranges::reverse(orders_);
}

std::vector<size_t> Culprits::placed_on(Coord at) {
  const TileGrid& grid = roll_.roll.grid;
  if (by_block_.empty()) {
    for (size_t i = 0; i < roll_.placed.size(); ++i) {
      const Box& box = roll_.placed[i].on_map.box;
      Box::between(block_of(box.corner), block_of(box.far_corner())).for_each([&](Coord block) {
        by_block_[grid.index_of(block)].push_back(i);
      });
    }
  }
  std::vector<size_t> found = by_block_[grid.index_of(block_of(at))];
  std::erase_if(found, [&](size_t i) { return !roll_.placed[i].on_map.box.holds(at); });
  std::ranges::reverse(found);
  return found;
}

TileId Culprits::tile_of(size_t placed, Coord at) {
  const Placed& it = roll_.placed[placed];
  return analysis_.piece(*it.choice.variant).cells[it.source_of(at)];
}

bool Culprits::has_painted(const Paints& paints, TileId under, TileId result) {
  const TileTable& tiles = cells_.tiles();
  if (const std::optional<Targets>& targets = paints.targets) {
    return has_atom(tiles.text(under), [&](const Atom& atom) {
      return targets->fits(atom.path) &&
             !contains(tiles.text(result), std::string(atom.text) + ",");
    });
  }
  return has_atom(tiles.text(result), [&](const Atom& atom) {
    return is_among(atom.path, paints.paths) && !find_atom(tiles.text(under), atom.path);
  });
}

Culprit Culprits::of(Coord at) {
  Culprit culprit{.cell = at};
  TileId under = analysis_.map.drawn[at];
  const std::vector<size_t> candidates = placed_on(at);
  auto found = std::ranges::find_if(candidates, [&](size_t i) {
    const Cell& cell = cells_[tile_of(i, at)];
    return cell.turf->path != noop_turf || cell.area != noop_area ||
           std::ranges::any_of(cell.objects, bears_on_play);
  });
  if (found == candidates.end()) {
    found = std::ranges::find_if(
        candidates, [&](size_t i) { return !is_all_noop(cells_.tiles().text(tile_of(i, at))); });
  }
  if (found != candidates.end()) {
    culprit = {roll_.placed[*found].choice.op, *found, orders_.at(*found), at};
    if (cells_[tile_of(*found, at)].turf->path != noop_turf) under = tile_of(*found, at);
  }
  for (const size_t order : painters_) {
    const Operation* op = roll_.roll.choices[order].op;
    if (culprit.placed && order < culprit.order) break;
    const bool is_variants = culprit.placed && roll_.roll.grid[at] == tile_of(*culprit.placed, at);
    if (!is_variants && has_painted(std::get<Paints>(op->effect), under, roll_.roll.grid[at]))
      return {op, std::nullopt, order, at};
  }
  if (culprit.op != nullptr) return culprit;
  // Its variant leaves the cell alone, where another would not; or a painter has only cleared it.
  const bool is_changed = roll_.roll.grid[at] != analysis_.map.drawn[at];
  if (is_changed && !painters_.empty()) {
    const auto clears = std::ranges::find_if(painters_, [&](size_t order) {
      return !std::get<Paints>(roll_.roll.choices[order].op->effect).targets;
    });
    const size_t order = clears != painters_.end() ? *clears : painters_[0];
    return {roll_.roll.choices[order].op, std::nullopt, order, at};
  }
  if (candidates.empty()) return culprit;
  return {roll_.placed[candidates[0]].choice.op, candidates[0], orders_.at(candidates[0]), at};
}

Culprit Culprits::of_any(const std::vector<Coord>& cells) {
  Culprit last;
  for (const Coord at : cells) {
    const Culprit culprit = of(at);
    if (last.op == nullptr || culprit.order > last.order) last = culprit;
  }
  return last;
}

std::optional<size_t> Culprits::eraser_of(Coord at, size_t first) {
  for (const size_t i : placed_on(at)) {
    const Placed& placed = roll_.placed[i];
    const MapObjects rule =
        placed.choice.insertion->objects_at(*placed.choice.variant, placed.source_of(at));
    if (i >= first && clears_objects(rule, cells_[tile_of(i, at)].turf->path)) return i;
  }
  return std::nullopt;
}

std::string Culprits::name_of(const Culprit& culprit) const {
  if (!culprit.placed) return "the operation " + in_quotes(culprit.op->info.name());
  return "the variant " + in_quotes(roll_.placed[*culprit.placed].choice.variant->name);
}

Finding Culprits::finding_for(const Culprit& culprit, std::string_view what, Coord at,
                              std::string_view subject) const {
  Finding finding{.cause = std::string(culprit.op->info.type),
                  .where = culprit.op->info.where,
                  .message = fmt::format("{} {}", name_of(culprit), what),
                  .at = at,
                  .cells = {culprit.cell}};
  if (culprit.placed) {
    const Placed& placed = roll_.placed[*culprit.placed];
    const Variant& variant = *placed.choice.variant;
    const Coord source = placed.source_of(culprit.cell);
    finding.in_variant = source.from_box(variant.box.corner);
    finding.where = variant.where(*finding.in_variant);
    if (const Turn turn = placed.choice.turn.value_or(Turn{}); !turn.is_none())
      finding.message += ", when " + describe(turn);
    finding.cause = variant.name;
    const Step offset = placed.choice.insertion->seed_offset;
    finding.cells = {source.moved(-offset.x, -offset.y)};
  }
  if (!subject.empty()) finding.cause += fmt::format(": {}", subject);
  return finding;
}

}  // namespace mapgraft
