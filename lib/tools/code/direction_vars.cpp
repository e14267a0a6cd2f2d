// Finds the vars, other than `dir`, that hold a direction.
#include "tools/code/summary.hpp"

#include <set>

#include "base/text.hpp"
#include "game/known_types.hpp"
#include "map/compass.hpp"
#include "tools/code/dm/direction_uses.hpp"

namespace mapgraft {

namespace {

// What all the types that have one var give it.
struct GivenValues {
  bool has_compass_constant = false;
  bool has_switch = false;  // 1 or -1
  bool has_sides = false;   // a larger sum of directions
  bool has_other = false;   // anything else but 0 and null

  void add(const dm::VarEntry& entry, const dm::Constant& value) {
    constexpr float all_sides = 63;
    if (dm::is_compass_expression(entry.value)) {
      has_compass_constant = true;
    } else if (!value.is(dm::Constant::Kind::number)) {
      has_other = has_other || (value.is_known() && !value.is(dm::Constant::Kind::null));
    } else if (value.number == 1 || value.number == -1) {
      has_switch = true;
    } else if (value.number != 0) {
      (value.number > 1 && value.number <= all_sides ? has_sides : has_other) = true;
    }
  }
};

}  // namespace

std::map<const dm::VarEntry*, VarHolds> find_direction_vars(const Codebase& codebase) {
  const dm::TypeTree& tree = codebase.types();
  const dm::TypeId atom = tree.find(any_atom).value_or(dm::root_type);
  std::set<const dm::VarEntry*> used;
  std::set<dm::Name> names;
  for (const auto& [type, name] : tree.direction_uses()) {
    if (const dm::VarEntry* declared = tree.declaration(type, tree.names.text(name))) {
      used.insert(declared);
      names.insert(name);
    }
  }

  std::vector<dm::TypeId> atoms;
  for (dm::TypeId type = 1; type < tree.size(); ++type) {
    if (!tree.is_a(type, atom)) continue;
    atoms.push_back(type);
    for (const dm::VarEntry& entry : tree.own_vars(type)) {
      const bool has_constant = contains(entry.value, "TH") || contains(entry.value, "ST");
      if ((has_constant && dm::is_compass_expression(entry.value)) ||
          (entry.is_declared && is_named_as_direction(tree.names.text(entry.name))))
        names.insert(entry.name);
    }
  }

  std::map<const dm::VarEntry*, GivenValues> given;
  for (const dm::TypeId type : atoms) {
    for (const dm::VarEntry& entry : tree.own_vars(type)) {
      const std::string_view name = tree.names.text(entry.name);
      if (!names.contains(entry.name) || name == "dir") continue;
      const dm::VarEntry* declared = tree.declaration(type, name);
      if (declared != nullptr && !declared->is_const && !declared->is_unmappable)
        given[declared].add(entry, codebase.value(type, name).value_or(dm::Constant{}));
    }
  }

  std::map<const dm::VarEntry*, VarHolds> found;
  for (const auto& [declared, values] : given) {
    if (values.has_compass_constant || (used.contains(declared) && !values.has_other)) {
      found[declared] = VarHolds::direction;
    } else if (is_named_as_direction(tree.names.text(declared->name))) {
      const bool is_other = values.has_other || (values.has_switch && !values.has_sides);
      found[declared] = is_other           ? VarHolds::other
                        : values.has_sides ? VarHolds::vague
                                           : VarHolds::likely_direction;
    }
  }
  return found;
}

}  // namespace mapgraft
