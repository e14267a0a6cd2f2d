// The materials of Baystation and Aurora, whose vars give walls and tables their look.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/play/atom_values.hpp"

namespace mapgraft {

struct Material {
  const Codebase& codebase;
  std::optional<dm::TypeId> type;  // with none, it has no vars

  dm::Constant value(std::string_view var) const;
  std::string text(std::string_view var) const { return value(var).text; }
};

class Materials {
 public:
  explicit Materials(const Codebase& codebase) : codebase_(codebase) {}

  // The material that a var holds, by its name or by its type.
  Material in_var(const AtomValues& atom, std::string_view var);

  // What an atom is made of. A wall names that only in a proc, so its path and its traits are
  // asked.
  Material of(const AtomValues& atom);

 private:
  Material named(std::string_view name);

  const Codebase& codebase_;
  std::optional<std::map<std::string, dm::TypeId, std::less<>>> by_name_;  // once one is asked for
};

}  // namespace mapgraft
