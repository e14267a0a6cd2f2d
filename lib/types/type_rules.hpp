// What is known of a type, in three layers: the built-in rules, then the codebase's types file,
// then the user's rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "types/type_rule.hpp"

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

  TypeFacts facts(std::string_view path) const;

  // A var's default in DM notation, if the types file has it.
  std::optional<std::string_view> default_of(std::string_view path, std::string_view var) const;

  // The type that replaces `path` in a flip, and in a quarter turn. For most that is `path` itself.
  std::string mirrored(std::string_view path) const;
  std::string quarter_turned(std::string_view path) const;

 private:
  struct Ancestor {
    std::string_view path;
    const TypeEntry* entry;  // null if the types file has none
  };

  // From the type itself up.
  std::vector<Ancestor> ancestors(std::string_view path) const;

  std::shared_ptr<const UserRules> user_;
  std::shared_ptr<const TypesFile> code_;
};

}  // namespace mapgraft
