// Works out what a roll needs to know of a codebase: the content of mapgraft.types.json.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/code/codebase.hpp"

namespace mapgraft {

// The rules say which vars turn, and so which defaults are needed.
TypesFile summarise(const Codebase& codebase, const Files& files, const TypeRules& rules,
                    Warnings& warnings);

// Only what modules need of that, which is far quicker: the roots' vars, and the base turfs.
TypesFile summarise_for_modules(const Codebase& codebase);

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

enum class VarHolds {
  direction,         // a type gives it a compass constant, or a proc uses it as a direction
  likely_direction,  // only its name says so, and no type gives it a value
  vague,  // only its name says so, and types give it numbers, which may be counts or flags
  other   // its name says so, but its values are those of a switch, or are no numbers
};

// By the entries that declare them. A var of which nothing suggests a direction is left out.
std::map<const dm::VarEntry*, VarHolds> find_direction_vars(const Codebase& codebase);

// Whether a turn may swap the compass word in this path; or nothing if it has none.
std::optional<bool> has_compass_siblings(const Codebase& codebase, const std::string& path,
                                         const TypeFacts& facts);

// Each type that has a mirror image, with that image.
std::map<dm::TypeId, dm::TypeId> find_twins(const Codebase& codebase, const TypeRules& rules);

}  // namespace mapgraft
