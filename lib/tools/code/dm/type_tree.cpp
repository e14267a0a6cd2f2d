#include "tools/code/dm/type_tree.hpp"

#include <algorithm>

#include "base/system.hpp"
#include "base/text.hpp"

namespace mapgraft::dm {

TypeId TypeTree::add_type(TypeId above, std::string_view word) {
  const TypeId last = types_[above].last_child;
  if (last != root_type && last_name(last) == word) return last;
  const Name name = names.add(word);
  const auto [found, is_new] = children_.try_emplace(key_of(above, name), size());
  types_[above].last_child = found->second;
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
  read_vars_.push_back(entry);
}

void TypeTree::note_direction(TypeId type, std::string_view name) {
  if (type == root_type || name == "dir" || !is_identifier(name)) return;
  entries_.charge(1);
  direction_uses_.emplace_back(type, names.add(name));
}

void TypeTree::finish() {
  // Groups the entries by type, and keeps their order.
  for (const VarEntry& entry : read_vars_) ++types_[entry.owner].end_var;
  uint32_t total = 0;
  for (Type& type : types_) {
    type.first_var = total;
    total += std::exchange(type.end_var, total);
  }
  std::vector<std::pair<Name, uint32_t>> order(read_vars_.size());
  uint32_t index = 0;
  for (const VarEntry& entry : read_vars_)
    order[types_[entry.owner].end_var++] = {entry.name, index++};

  // A type may mention a var several times. The last value counts.
  vars_.reserve(read_vars_.size());
  system::prefault(vars_.data(), read_vars_.size() * sizeof(VarEntry));
  for (Type& type : types_) {
    const std::span own(order.data() + type.first_var, type.end_var - type.first_var);
    std::ranges::sort(own);
    type.first_var = static_cast<uint32_t>(vars_.size());
    for (const auto& [name, i] : own) {
      const VarEntry& entry = read_vars_[i];
      if (vars_.size() == type.first_var || vars_.back().name != name) vars_.push_back(entry);
      VarEntry& kept = vars_.back();
      kept.is_declared = kept.is_declared || entry.is_declared;
      kept.is_const = kept.is_const || entry.is_const;
      kept.is_unmappable = kept.is_unmappable || entry.is_unmappable;
      if (!entry.value.empty()) kept.value = entry.value;
    }
    type.end_var = static_cast<uint32_t>(vars_.size());
  }
  read_vars_ = {};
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
  size_t length = 0;
  for (TypeId up = type; up != root_type; up = above(up)) length += 1 + last_name(up).size();
  std::string text(length, '/');
  for (TypeId up = type; up != root_type; up = above(up)) {
    length -= 1 + last_name(up).size();
    std::ranges::copy(last_name(up), text.data() + length + 1);
  }
  return text;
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
