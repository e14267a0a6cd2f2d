#include "formats/dm/type_tree.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft::dm {

TypeId TypeTree::add_type(TypeId above, Name name) {
  const auto [found, is_new] = children_.try_emplace(key_of(above, name), size());
  if (!is_new) return found->second;
  entries_.charge(1);
  size_t depth = 1;
  for (TypeId type = above; type != root_type; type = types_[type].above) ++depth;
  require_within(depth, limits::nesting, "names in a type's path");
  types_.push_back({name, above, above});
  return found->second;
}

void TypeTree::add_var(VarEntry entry) {
  entries_.charge(1);
  value_bytes_.charge(entry.value.size());
  if (!entry.value.empty()) entry.value = values_.add(entry.value);
  vars_.push_back(entry);
}

void TypeTree::finish() {
  // Groups the entries by type, and keeps their order.
  for (const VarEntry& entry : vars_) ++types_[entry.owner].end_var;
  uint32_t total = 0;
  for (Type& type : types_) {
    type.first_var = total;
    total += std::exchange(type.end_var, total);
  }
  std::vector<VarEntry> grouped(vars_.size());
  for (const VarEntry& entry : vars_) grouped[types_[entry.owner].end_var++] = entry;

  // A type may mention a var several times. The last value counts.
  vars_.clear();
  for (Type& type : types_) {
    const std::span<VarEntry> own(grouped.data() + type.first_var, type.end_var - type.first_var);
    std::ranges::stable_sort(own, {}, &VarEntry::name);
    type.first_var = static_cast<uint32_t>(vars_.size());
    for (const VarEntry& entry : own) {
      if (vars_.size() == type.first_var || vars_.back().name != entry.name) vars_.push_back(entry);
      VarEntry& kept = vars_.back();
      kept.is_declared = kept.is_declared || entry.is_declared;
      kept.is_const = kept.is_const || entry.is_const;
      if (!entry.value.empty()) kept.value = entry.value;
    }
    type.end_var = static_cast<uint32_t>(vars_.size());
  }
}

bool TypeTree::set_parent(TypeId type, TypeId parent) {
  size_t ancestors = 0;
  for (TypeId up = parent; up != root_type; up = types_[up].parent) {
    if (up == type) return false;
    require_within(++ancestors, limits::ancestors, "ancestors of one type");
  }
  types_[type].parent = parent;
  return true;
}

bool TypeTree::is_a(TypeId type, TypeId ancestor) const {
  while (type != ancestor && type != root_type) type = types_[type].parent;
  return type == ancestor;
}

std::string TypeTree::path(TypeId type) const {
  return type == root_type ? "" : path(above(type)).append("/").append(last_name(type));
}

std::optional<TypeId> TypeTree::child(TypeId above, std::string_view name) const {
  const std::optional<Name> id = names.find(name);
  const auto found = id ? children_.find(key_of(above, *id)) : children_.end();
  return found == children_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<TypeId> TypeTree::find(std::string_view path) const {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (!path.starts_with('/')) return std::nullopt;
  std::optional<TypeId> type = root_type;
  while (type && !path.empty()) {
    const std::string_view name = path.substr(1, path.find('/', 1) - 1);
    type = child(*type, name);
    path.remove_prefix(name.size() + 1);
  }
  return type;
}

std::span<const VarEntry> TypeTree::own_vars(TypeId type) const {
  return {vars_.data() + types_[type].first_var, types_[type].end_var - types_[type].first_var};
}

const VarEntry* TypeTree::find_entry(TypeId type, std::string_view var, bool must_declare) const {
  const std::optional<Name> name = names.find(var);
  if (!name) return nullptr;
  // Only the root itself has the global vars.
  do {
    const std::span<const VarEntry> own = own_vars(type);
    const auto found = std::ranges::lower_bound(own, *name, {}, &VarEntry::name);
    if (found != own.end() && found->name == *name && (found->is_declared || !must_declare)) {
      return &*found;
    }
    type = types_[type].parent;
  } while (type != root_type);
  return nullptr;
}

const VarEntry* TypeTree::nearest_entry(TypeId type, std::string_view var) const {
  return find_entry(type, var, false);
}

const VarEntry* TypeTree::declaration(TypeId type, std::string_view var) const {
  return find_entry(type, var, true);
}

}  // namespace mapgraft::dm
