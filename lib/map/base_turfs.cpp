// /tg/'s base turfs: the stack under a turf, which a blast or a crowbar lays bare.
#include "map/merge.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "game/type_path.hpp"
#include "map/atom.hpp"

namespace mapgraft {

namespace {

std::vector<std::string> base_turfs_of(const Atom& turf, const TypeRules& types,
                                       TypeRules::Memo& memo) {
  const std::string_view edit = turf.var(base_turfs_var).value_or("");
  std::vector<std::string> given = turfs_in(edit);
  if (!given.empty() && edit.starts_with("list")) return given;
  const auto own = types.facts(given.empty() ? turf.path : given[0], &memo).base_turfs;
  std::vector<std::string> turfs(own.begin(), own.end());
  if (!given.empty() && (turfs.empty() || turfs.back() != given[0])) turfs.push_back(given[0]);
  return turfs;
}

}  // namespace

std::vector<std::string> turfs_in(std::string_view value) {
  if (value.starts_with("list(") && value.ends_with(')')) value = value.substr(5, value.size() - 6);
  std::vector<std::string> turfs;
  for (const std::string_view item : split(value, ',')) {
    const std::string_view path = trim(item);
    if (path.empty()) continue;
    if (!is_a(path, any_turf) || !std::ranges::all_of(split(path.substr(1), '/'), [](auto name) {
          return !name.empty() && std::ranges::all_of(name, is_word);
        }))
      return {};
    turfs.emplace_back(path);
  }
  return turfs;
}

std::string stacked_on(std::string_view module_tile, std::string_view map_tile,
                       const TypeRules& types, TypeRules::Memo& memo) {
  const Layers module(module_tile);
  const Layers map(map_tile);
  const std::optional<Atom> top = find_atom(module.turfs, module.turf);
  const std::optional<Atom> old = find_atom(map.turfs, map.turf);
  // Under a noop turf lies whatever the map is loaded onto, and the game stacks on that by itself.
  if (!top || !old || top->path == noop_turf || old->path == noop_turf)
    return std::string(module_tile);
  const std::span<const std::string> own = types.facts(top->path, &memo).base_turfs;
  if (own.empty()) return std::string(module_tile);

  std::vector<std::string> turfs = base_turfs_of(*old, types, memo);
  if (types.facts(old->path, &memo).stacking != Stacking::dropped) turfs.emplace_back(old->path);
  // The game takes these off the new turf's own, since they stand for the bottom of the world.
  const auto is_bottom = [&](const std::string& turf) {
    return types.facts(turf, &memo).stacking == Stacking::bottom;
  };
  std::ranges::remove_copy_if(own, std::back_inserter(turfs), is_bottom);
  if (!top->var(base_turfs_var) && std::ranges::equal(turfs, own)) return std::string(module_tile);

  AtomDraft draft(*top);
  draft.set(base_turfs_var, fmt::format("list({})", joined(turfs, ",")));
  const std::string_view underlays = module.turfs.substr(0, module.turfs.size() - top->text.size());
  return join_atoms({module.objects, std::string(underlays) + draft.text(), module.areas});
}

}  // namespace mapgraft
