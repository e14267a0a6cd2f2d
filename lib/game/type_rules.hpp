// What is known of a type, in three layers: the built-in rules, then the codebase's types file,
// then the user's rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/fields.hpp"
#include "game/types_file.hpp"

namespace mapgraft {

// All that is known of a type: its traits, and what only a types file can tell.
struct TypeFacts : Traits {
  TypeFacts() {
    dir.value = 2;
    anchor.value = {1, 1};
  }

  std::optional<std::string_view> default_of(std::string_view var) const {
    if (defaults == nullptr) return std::nullopt;
    const auto found = defaults->find(var);
    return found == defaults->end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }

  bool has_turning_rule = false;
  bool is_from_code = false;
  // See TypeEntry.
  Bounds bounds{};
  Pair offset{};
  Pair sprite{cell_pixels, cell_pixels};
  bool is_wide_and_fixed = false;
  bool is_named_and_fixed = false;
  Trait<bool> has_siblings{};
  const Defaults* defaults = nullptr;
  std::span<const std::string> code_dir_vars{}, code_still_vars{}, code_vague_vars{}, base_turfs{};
};

// A window's `dir` and this var outrank its name.
constexpr std::string_view full_window_var = "fulltile";

class UserRules;

class TypeRules {
 public:
  TypeRules() = default;

  // Reads the keys of a rules file that are about types.
  TypeRules(Fields& fields, Warnings& warnings);

  // The same rules over this types file.
  TypeRules with(std::shared_ptr<const TypesFile> code) const;
  const TypesFile* code() const { return code_.get(); }
  // That which the user names, or else the code's; or null.
  const Family* family() const;

  // What ancestors hand down, by their paths. A caller that asks about many types can keep one.
  using Memo = std::unordered_map<std::string, TypeFacts, TextHash, std::equal_to<>>;

  TypeFacts facts(std::string_view path, Memo* memo = nullptr) const;

  // The type that replaces `path` in a flip, and in a quarter turn; or "" if none does.
  std::string twin_of(std::string_view path) const;
  std::string turn_partner_of(std::string_view path) const;

 private:
  void apply_all(std::string_view type, const TypeEntry* entry, TypeFacts& facts) const;

  std::shared_ptr<const UserRules> user_;
  std::shared_ptr<const TypesFile> code_;
};

}  // namespace mapgraft
