// What is known of a type, in three layers: the built-in rules, then the codebase's types file,
// then the user's rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/fields.hpp"
#include "game/type_rule.hpp"

namespace mapgraft {

class UserRules;

class TypeRules {
 public:
  TypeRules() = default;

  // Reads the keys of a rules file that are about types.
  TypeRules(Fields& fields, Warnings& warnings);

  // The same rules over this types file.
  TypeRules with(std::shared_ptr<const TypesFile> code) const;
  const TypesFile* code() const { return code_.get(); }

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
