// A game's codebase: its types, and its icons as they are asked for. Several threads may use one.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "game/type_rules.hpp"
#include "tools/code/dm/constants.hpp"
#include "tools/code/dm/reader.hpp"
#include "tools/code/icon_description.hpp"

namespace mapgraft {

struct Icon {
  std::optional<IconDescription> description;
  std::optional<Error> error;  // why there is none
};

// Each call that takes `files` must be given the ones that the codebase was read from.
class Codebase {
 public:
  Codebase(const Files& files, std::string its_dme, dm::Defines its_defines, Threads threads);

  const dm::TypeTree& types() const { return code_.types; }
  const dm::Gaps& gaps() const { return code_.gaps; }
  const Family* family() const { return parents_->family; }  // null if it is none that is known

  // Nothing if the type has no such var.
  std::optional<dm::Constant> value(dm::TypeId type, std::string_view var) const {
    return dm::value_of(code_.types, type, var);
  }

  // The value of a macro that has no parameters. It is unknown if there is none.
  dm::Constant macro(std::string_view name) const { return dm::fold(code_.macros.text_of(name)); }

  // `resource` is a name as DM writes it between single quotes. An absent file is an error.
  struct Resource {
    std::string path;
    Buffer bytes;
  };
  Resource read_resource(const Files& files, const std::string& resource) const;
  const Icon& icon(const Files& files, const std::string& resource) const;

  // The paths of the resources that have been read, and that are no .dmi.
  std::set<std::string> plain_pictures() const;

  // These rules, made to follow `parent_type`. They know nothing else but its family.
  TypeRules along_parents(const TypeRules& rules) const { return rules.with(parents_); }

  // What mapgraft.types.json should hold under the rules of this file, or with "" under the
  // built-in ones. It is worked out once.
  struct Summary {
    TypesFile file;
    Warnings warnings;  // of icons that cannot be read
  };
  const Summary& summary(const Files& files, const std::string& rules_path) const;

  // The part of that which modules need, which takes no icon to work out.
  std::shared_ptr<const TypesFile> module_types() const;

  const std::string dme;
  const dm::Defines defines;

 private:
  dm::Code code_;
  std::shared_ptr<TypesFile> parents_;

  mutable std::mutex icons_lock_;
  mutable std::map<std::string, Icon> icons_;
  mutable std::mutex pictures_lock_;
  mutable std::set<std::string> plain_pictures_;
  mutable std::mutex summaries_lock_;
  mutable std::map<std::string, Summary> summaries_;
  mutable std::shared_ptr<const TypesFile> module_types_;
};

}  // namespace mapgraft
