// The modules of a root that no operation serves are left to the game's loader. They are then not
// checked, counted or covered, and that must not go unsaid.
#include "roll/run/project.hpp"

#include <algorithm>

#include "map/markers.hpp"
#include "roll/engine/insertion.hpp"

namespace mapgraft {

std::optional<UnservedRoot> find_unserved_root(const Project& project) {
  if (project.has_implied_config) return std::nullopt;  // it follows every root
  const Plan& plan = project.plan;
  const auto unserved = [&](std::vector<Marker> roots) {
    std::erase_if(roots, [&](const Marker& root) {
      return std::ranges::any_of(plan.site_patterns,
                                 [&](const auto& it) { return it.second->fits(root.atom); });
    });
    return roots;
  };
  const ModuleMarkers drawn = find_module_markers(project.map);
  if (!drawn.connectors.empty()) return std::nullopt;
  if (const std::vector<Marker> roots = unserved(drawn.roots); !roots.empty()) {
    return UnservedRoot{
        {project.map_path, find_line_at(project.map, roots[0].at), 1},
        roots[0].at,
        nullptr,
        fmt::format("this map has {}, whose modules are left out",
                    count_of(roots.size(), "modular map root")),
        plan.operations.empty()
            ? advice_to_switch_modules_on
            : R"(add {"type": "ModularMaps"} to its config; --modules is for maps that have none)"};
  }

  const auto by_submap = list_of(
      plan.submaps, [&](const Submap& it) { return unserved(find_module_markers(it.map).roots); });
  for (const Insertion* insertion : plan.insertions) {
    for (const Variant& variant : insertion->pool.variants()) {
      for (const Marker& root : by_submap[variant.source->number]) {
        if (!variant.box.holds(root.at)) continue;
        return UnservedRoot{
            variant.where(root.at), root.at, &variant,
            fmt::format("the variant {} brings a modular map root, whose modules are left out",
                        in_quotes(variant.name)),
            R"(put {"type": "ModularMaps"} in the config, after the operation that brings it)"};
      }
    }
  }
  return std::nullopt;
}

void warn_of_rooms_left_out(const Project& project, Warnings& warnings) {
  for (const RoomNotice& it : project.game_rooms.notices) warnings.add(it.where, it.cause);
  if (const auto root = find_unserved_root(project))
    warnings.add(root->where, root->cause + "; " + root->advice);
}

}  // namespace mapgraft
