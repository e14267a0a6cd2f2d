#include "tools/draw/looks/materials.hpp"

namespace mapgraft {

dm::Constant Material::value(std::string_view var) const {
  return type ? codebase.value(*type, var).value_or(dm::Constant{}) : dm::Constant{};
}

Material Materials::named(std::string_view name) {
  const dm::TypeTree& types = codebase_.types();
  if (name.starts_with('/')) return {codebase_, types.find(name)};
  if (!by_name_) {
    by_name_.emplace();
    for (const std::string_view path : Words("/material /singleton/material /decl/material")) {
      const std::optional<dm::TypeId> root = types.find(path);
      for (dm::TypeId type = 0; root && type < types.size(); ++type) {
        if (types.is_a(type, *root))
          by_name_->emplace(Material{codebase_, type}.text("name"), type);
      }
    }
    by_name_->erase("");
  }
  const auto found = by_name_->find(name);
  return {codebase_, found != by_name_->end() ? std::optional(found->second) : std::nullopt};
}

Material Materials::in_var(const AtomValues& atom, std::string_view var) {
  return named(atom.value(var).text);
}

Material Materials::of(const AtomValues& atom) {
  if (atom.facts.material.is_set()) {
    const Material by_path = named(atom.path.substr(atom.path.rfind('/') + 1));
    return by_path.type ? by_path : named(*atom.facts.material);
  }
  for (const std::string_view var : Words("table_mat init_material")) {
    if (const Material found = in_var(atom, var); found.type) return found;
  }
  return in_var(atom, "material");
}

}  // namespace mapgraft
