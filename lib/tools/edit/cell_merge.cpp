#include "tools/edit/cell_merge.hpp"

#include <set>

namespace mapgraft {
namespace {

struct MergedObjects {
  std::string text;
  bool has_grown;
  bool has_own;  // that the map has on neither side
};

std::string_view path_in(std::string_view identity) {
  return identity.substr(0, identity.find('\n'));
}

// `changes` has how many of each atom to add, or if it is negative, to remove. A new atom takes the
// place of an old one of its type.
std::string with_changes(std::string_view objects, std::string_view now, AtomCounts changes) {
  std::vector<Atom> added;
  for_each_atom(now, [&](const Atom& atom) {
    if (int& count = changes[identity_of(atom)]; count > 0) {
      --count;
      added.push_back(atom);
    }
  });
  std::string text = with_atoms_changed(objects, [&](const Atom& atom) -> std::string_view {
    int& count = changes[identity_of(atom)];
    if (count == 0) return atom.text;
    ++count;
    const auto heir = std::ranges::find(added, atom.path, &Atom::path);
    if (heir == added.end()) return "";
    const std::string_view its_text = heir->text;
    added.erase(heir);
    return its_text;
  });
  for (const Atom& atom : added) append_atoms(text, atom.text);
  return text;
}

std::optional<MergedObjects> merge_objects(std::string_view old, std::string_view now,
                                           std::string_view variant, const AtomFilter& replaces) {
  AtomCounts before = count_atoms(old, replaces), after = count_atoms(now, replaces),
             own = count_atoms(variant, replaces);
  std::set<std::string_view> own_paths;
  for (const auto& [atom, count] : own) {
    if (count > std::max(before[atom], after[atom])) own_paths.insert(path_in(atom));
  }
  for (const auto& [atom, count] : after) before.try_emplace(atom, 0);

  AtomCounts changes;
  int growth = 0;
  bool has_gained = false, has_removed_it_too = false;
  for (const auto& [atom, was] : before) {
    const int is = after[atom], has = own[atom];
    const bool has_it_already = is > was ? has >= is : has <= is;
    if (is == was || (has_it_already && is > was)) continue;
    // Both have changed the same atom, each in its own way.
    if ((has_it_already || is > was) && own_paths.contains(path_in(atom))) return std::nullopt;
    if (has_it_already) {
      has_removed_it_too = true;
      continue;
    }
    if (has != was) return std::nullopt;
    changes[atom] = is - was;
    growth += is - was;
    has_gained = has_gained || is > was;
  }
  // What the map gains may be the new form of what the variant has removed.
  if (has_gained && has_removed_it_too) return std::nullopt;
  return MergedObjects{with_changes(variant, now, std::move(changes)), growth > 0,
                       !own_paths.empty()};
}

// For the turfs or the areas, which are kept or replaced together.
std::optional<std::string_view> merge_layer(std::string_view old, std::string_view now,
                                            std::string_view variant, std::string_view noop) {
  const auto are_same = [](std::string_view a, std::string_view b) {
    return have_same_atoms(a, b, [](const Atom&) { return true; });
  };
  if (find_atom(variant, noop) || are_same(old, now) || are_same(variant, now)) return variant;
  if (now.empty() || find_atom(now, noop) || !are_same(variant, old)) return std::nullopt;
  return now;
}

}  // namespace

std::optional<std::string> merge_cell(const CellMerge& cell) {
  const Layers old(cell.old), now(cell.now), variant(cell.variant);
  const auto objects = merge_objects(old.objects, now.objects, variant.objects, cell.replaces);
  const auto turfs = merge_layer(old.turfs, now.turfs, variant.turfs, noop_turf);
  const auto areas = merge_layer(old.areas, now.areas, variant.areas, noop_area);
  if (!objects || !turfs || !areas) return std::nullopt;

  // A new object is not put into the variant's wall or onto a cell that it has laid out anew, and
  // the variant's own objects are not walled in.
  const bool has_own_turf =
      variant.turf != noop_turf && variant.turf != old.turf && variant.turf != now.turf;
  const bool is_rebuilt =
      has_own_turf && (!cell.is_same_ground(variant.turf, now.turf) ||
                       !have_same_atoms(old.objects, variant.objects, cell.replaces));
  if ((is_rebuilt && objects->has_grown) ||
      (objects->has_own && *turfs != variant.turfs && !cell.is_same_ground(old.turf, now.turf)))
    return std::nullopt;
  if (objects->text == variant.objects && *turfs == variant.turfs && *areas == variant.areas)
    return std::string(cell.variant);
  return join_atoms({objects->text, *turfs, *areas});
}

}  // namespace mapgraft
