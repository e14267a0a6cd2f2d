// The areas of a change: those that it lies in, and those that it repaints.
#include "tools/diff/comparer.hpp"

namespace mapgraft {
namespace {

// What players call it, or without the game's code, its path.
std::string name_of_area(DrawnProject& open, std::string_view path) {
  const Codebase* code = open.codebase().codebase.get();
  const std::optional<dm::TypeId> type = code != nullptr ? code->types().find(path) : std::nullopt;
  if (!type) return std::string(path);
  const dm::Constant name = code->value(*type, "name").value_or(dm::Constant{});
  std::string_view text = name.text;
  for (const std::string_view macro : {"\\improper", "\\proper"}) {
    if (text.starts_with(macro)) text.remove_prefix(macro.size());
  }
  // An area with no name of its own may inherit that of space, which would mislead.
  const dm::VarEntry* entry = code->types().nearest_entry(*type, "name");
  const dm::TypeId top = code->types().find("/area").value_or(*type);
  const bool is_unnamed = *type != top && entry == code->types().nearest_entry(top, "name");
  return std::string(is_unnamed || trim(text).empty() ? path : trim(text));
}

}  // namespace

void Comparer::describe(MapChange& change, const std::vector<ChangedCell>& cells) {
  change.atoms = find_atom_changes(cells);
  std::map<std::pair<std::string, std::string>, std::vector<Coord>> by_areas;
  for (const ChangedCell& cell : cells) {
    const Layers before(cell.before), after(cell.after);
    if (!before.area.empty() && !after.area.empty() && before.area != after.area)
      by_areas[{std::string(before.area), std::string(after.area)}].push_back(cell.at);
  }
  for (auto& [areas, places] : by_areas)
    change.repaints.push_back({areas.first, areas.second, std::move(places)});
}

std::vector<std::string> Comparer::rooms_of(const Shown& side, const std::set<Coord>& cells) {
  std::map<std::string, size_t> by_path;
  for (const Coord at : cells) {
    if (side.grid->size().holds(at))
      ++by_path[std::string(Layers(side.open->editor.tiles.text((*side.grid)[at])).area)];
  }
  by_path.erase("");
  by_path.erase(std::string(noop_area));
  // The hull of a room lies in space, which says nothing of where it is.
  std::erase_if(by_path, [&](const auto& it) {
    return by_path.size() > 1 && side.open->types().facts(it.first).is(Role::space);
  });
  std::multimap<size_t, std::string, std::greater<>> by_count;
  for (const auto& [path, count] : by_path) by_count.emplace(count, name_of_area(*side.open, path));
  std::vector<std::string> names;
  for (const auto& [count, name] : by_count) {
    if (!is_among(name, names)) names.push_back(name);
  }
  return names;
}

}  // namespace mapgraft
