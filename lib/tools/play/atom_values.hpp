// One atom as the game would make it: its own vars, over its type's defaults if there is a
// codebase.
#pragma once

#include <optional>
#include <string>

#include "map/atom.hpp"
#include "tools/code/codebase.hpp"

namespace mapgraft {

class AtomValues {
 public:
  // `codebase` may be null. `facts` are those of the atom's type.
  AtomValues(const Atom& atom, const TypeFacts& facts, const Codebase* codebase);

  // Unknown if there is no such var, or if it is no constant.
  dm::Constant value(std::string_view var) const;
  dm::Constant default_of(std::string_view var) const;
  const Atom& atom() const { return atom_; }
  std::optional<dm::TypeId> type() const { return type_; }

  // Nothing if the var is not known to hold a number, or text.
  std::optional<int> number(std::string_view var) const;
  std::optional<std::string> text(std::string_view var) const;

  int dir() const;
  // A var that says the same as a trait. The type's own value outranks a built-in trait, and a
  // user's outranks that: it is then nothing, unless the map sets the var.
  template <class Value>
  std::optional<int> number(std::string_view var, const Trait<Value>& trait) const {
    return trait.is_from_user() && !atom_.var(var) ? std::nullopt : number(var);
  }

  const std::string_view path;
  const TypeFacts facts;  // with what the names in its path suggest

 private:
  const Atom atom_;
  const Codebase* codebase_;
  std::optional<dm::TypeId> type_;
};

}  // namespace mapgraft
