// A codebase's types, with their parents and their vars. A value is kept as its text, with macros
// expanded, and is folded only when someone asks for it.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "tools/code/dm/names.hpp"

namespace mapgraft::dm {

using TypeId = uint32_t;

// It holds the global vars, and its path is "". It is the parent of types that have no other.
constexpr TypeId root_type = 0;

// What one type says about one var.
struct VarEntry {
  TypeId owner;
  Name name;
  bool is_declared;  // by this type, with `var`
  bool is_const;
  bool is_unmappable = false;  // it is declared static, global or tmp, so no map sets it
  std::string_view value{};    // "" if none is given
};

class TypeTree {
 public:
  TypeTree() : types_(1) {}

  // For the reader. The other functions may be used only after `finish`.
  TypeId add_type(TypeId above, std::string_view word);
  void add_var(VarEntry entry);
  void note_direction(TypeId type, std::string_view name);
  void finish();

  // False, with no change, if that would make the type its own ancestor.
  bool set_parent(TypeId type, TypeId parent);

  TypeId size() const { return static_cast<TypeId>(types_.size()); }
  std::string path(TypeId type) const;
  std::string_view last_name(TypeId type) const { return names.text(types_[type].name); }
  TypeId above(TypeId type) const { return types_[type].above; }  // by its path alone
  TypeId parent(TypeId type) const { return types_[type].parent; }
  bool is_a(TypeId type, TypeId ancestor) const;

  std::optional<TypeId> find(std::string_view path) const;
  std::optional<TypeId> child(TypeId above, std::string_view name) const;

  // What this type itself says about its vars.
  std::span<const VarEntry> own_vars(TypeId type) const;

  // The entry of the nearest type, from this one up, that mentions the var; or null.
  const VarEntry* nearest_entry(TypeId type, std::string_view var) const;

  // The same for the entry that declares it.
  const VarEntry* declaration(TypeId type, std::string_view var) const;

  // Each name that a proc of a type uses as a direction, with that type.
  const std::vector<std::pair<TypeId, Name>>& direction_uses() const { return direction_uses_; }

  NameTable names;

 private:
  struct Type {
    Name name = 0;
    TypeId above = root_type;
    TypeId parent = root_type;
    TypeId last_child = root_type;  // most paths start as the one before them did
    uint32_t first_var = 0;
    uint32_t end_var = 0;
  };

  static uint64_t key_of(TypeId above, Name name) { return uint64_t{above} << 32 | name; }
  const VarEntry* find_entry(TypeId type, std::string_view var, bool must_declare) const;

  std::vector<Type> types_;
  std::unordered_map<uint64_t, TypeId, PairHash> children_;
  std::deque<VarEntry> read_vars_;  // until `finish`
  std::vector<VarEntry> vars_;      // sorted by type and then by name
  TextStore values_;
  std::vector<std::pair<TypeId, Name>> direction_uses_;
  Budget entries_{limits::declarations, "types and vars in one codebase"};
  Budget value_bytes_{limits::file_bytes, "bytes of values in one codebase"};
};

}  // namespace mapgraft::dm
