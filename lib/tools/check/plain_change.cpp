#include "tools/check/plain_change.hpp"

#include "tools/check/inspector.hpp"
#include "tools/check/lints/hidden_edits.hpp"

namespace mapgraft {
namespace {

// Where the other map's first cell lies on this one. A map that is resized is often shifted too.
// Each tile that both have on just one cell has a vote.
Coord find_corner(const TileTable& tiles, const TileGrid& other, const TileGrid& own) {
  const std::vector<int> other_uses = tiles.uses_in(other), own_uses = tiles.uses_in(own);
  std::vector<size_t> places(tiles.size());
  for (size_t i = 0; i < own.cells().size(); ++i) places[own.cells()[i]] = i;
  std::map<Coord, size_t> votes = {{Coord{}, 0}};
  for (size_t i = 0; i < other.cells().size(); ++i) {
    const TileId tile = other.cells()[i];
    if (other_uses[tile] == 1 && own_uses[tile] == 1)
      ++votes[own.coord_of(places[tile]).into_box(other.coord_of(i))];
  }
  constexpr size_t least_lead = 3;
  const auto best = std::ranges::max_element(votes, {}, [](const auto& it) { return it.second; });
  const size_t lead = other.size() == own.size() ? least_lead : 1;
  return best->second >= 2 * votes[Coord{}] + lead ? best->first : Coord{};
}

// The other version's cells in this one's frame. It is noop where it has none.
TileGrid grid_of(const OtherVersion& other, const TileGrid& own, TileTable& tiles) {
  TileGrid grid(own.size(), tiles.intern(noop_tile));
  if (other.open == nullptr) return grid;
  const Map& map = other.open->project.map;
  TileMemo memo;
  TileGrid cells = import_box(map, map.grid.box(), tiles, memo, TileTable::Storage::view);
  const Coord corner = find_corner(tiles, cells, own);
  if (corner == Coord{} && cells.size() == own.size()) return cells;
  cells.box().for_each([&](Coord at) {
    if (own.size().holds(at.from_box(corner))) grid[at.from_box(corner)] = cells[at];
  });
  return grid;
}

// Problems of one kind and subject in one patch are one finding.
void report(CheckContext& context, Comparison& maps, const OtherVersion& other) {
  std::map<std::tuple<const Lint*, std::string_view, const Patch*>, size_t> numbers;
  std::vector<std::pair<const Lint*, Finding>> findings;
  for (const Problem& problem : maps.problems) {
    if (other.open == nullptr && problem.lint->in_change != Lint::InChange::warned_of_new_maps)
      continue;
    const auto [known, is_new] = numbers.try_emplace(
        {problem.lint, problem.subject, maps.patch_at(problem.causes[0])}, findings.size());
    if (is_new) {
      Finding finding{
          .cause = std::string(problem.subject.empty() ? maps.rolled.world[problem.at].area
                                                       : problem.subject),
          .where = {context.project.map_path, context.project.map.line_at(problem.at), 1},
          .message = fmt::format("{} {}", other.is_later ? "undoing this change" : "this change",
                                 problem.what),
          .at = problem.at,
          .is_of_change = true};
      findings.emplace_back(problem.lint, std::move(finding));
    }
    findings[known->second].second.cells.insert(problem.at);
  }
  CheckResult& result = context.result();
  for (auto& [lint, finding] : findings) {
    if (!context.admits(*lint, nullptr, finding)) continue;
    if (lint->in_change == Lint::InChange::mentioned) {
      result.mentions.push_back(std::move(finding));
    } else if (result.has_room_for(finding)) {
      result.findings.push_back(std::move(finding));
    } else {
      result.has_more = true;
    }
  }
}

}  // namespace

void find_problems_of_change(CheckContext& context, const OtherVersion& other) {
  const TileGrid& own = context.project.map.grid;
  TileTable tiles = context.project.map.tiles.shallow_copy();
  const TileGrid other_grid = grid_of(other, own, tiles);
  std::vector<Coord> changed;
  for (size_t i = 0; i < own.cells().size(); ++i) {
    if (own.cells()[i] != other_grid.cells()[i]) changed.push_back(own.coord_of(i));
  }

  context.open.request.options.progress.tell("comparing with the other version");
  Cells::Setting setting = setting_of(context);
  if (other.open != nullptr) {
    setting.other_code = [&]() -> Cells::Code {
      return {other.open->types(), other.open->codebase().codebase.get()};
    };
  }
  Cells cells(tiles, std::move(setting));
  DrawnMap drawn({cells, other_grid}, context.types.family());
  Comparison maps{drawn, Networks({cells, own}), changed, {}, true};
  add_patches(changed, own.size(), maps.patches);
  find_problems(maps);
  context.result().is_compared = other.open != nullptr;
  if (!context.result().is_rolled)
    std::erase_if(context.result().rule_sets, [](const RuleSet& it) { return it.name == "play"; });
  context.note_rules("play against the old map",
                     other.open != nullptr ? "" : "there is no old map to compare with");
  if (context.result().of_play.rolls == 0) context.note_what_the_game_lacks();
  report(context, maps, other);
  if (other.open != nullptr && !other.is_later) lint::find_hidden_edits(context, maps);
}

}  // namespace mapgraft
