// One atom as the game would make it: its own vars, over its type's defaults if there is a
// codebase.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "map/atom.hpp"
#include "tools/code/codebase.hpp"

namespace mapgraft {

class AtomValues {
 public:
  // `codebase` may be null. `facts` are those of the atom's type.
  AtomValues(const Atom& atom, const TypeFacts& facts, const Codebase* codebase);

  // Whether it is of one of these types. /obj/machinery fits Aurora's /obj/structure/machinery too.
  bool is(std::initializer_list<std::string_view> types) const;

  // Whether one of these is a whole name in its path, as "airless" is in /turf/floor/airless/old.
  bool is_named(std::initializer_list<std::string_view> names) const;

  // Unknown if there is no such var, or if it is no constant.
  dm::Constant value(std::string_view var) const;
  std::optional<dm::TypeId> type() const { return type_; }

  // Nothing if the var is not known to hold a number, or text.
  std::optional<int> number(std::string_view var) const;
  std::optional<std::string> text(std::string_view var) const;

  int dir() const;

  const std::string_view path;
  const std::vector<std::string_view> names;  // of its path
  const TypeFacts& facts;

 private:
  const Atom atom_;
  const Codebase* codebase_;
  std::optional<dm::TypeId> type_;
};

}  // namespace mapgraft
