// Works out the turfs that /tg/ keeps under a turf, from each type's `baseturfs`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/code/codebase.hpp"

namespace mapgraft {

class BaseTurfFinder {
 public:
  explicit BaseTurfFinder(const Codebase& codebase) : codebase_(codebase) {}

  // Their paths, lowest first, as the game's assemble_baseturfs gives them. A game that has no such
  // var has none.
  const std::vector<std::string>& of(dm::TypeId type);

 private:
  const Codebase& codebase_;
  std::map<const dm::VarEntry*, std::vector<std::string>> known_;
};

}  // namespace mapgraft
