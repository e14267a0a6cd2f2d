// Works out what a roll needs to know of a codebase: the content of mapgraft.types.json.
#pragma once

#include "tools/code/codebase.hpp"

namespace mapgraft {

// The rules say which vars turn, and so which defaults are needed.
TypesFile summarise(const Codebase& codebase, const Files& files, const TypeRules& rules,
                    Warnings& warnings);

// Only what modules need of that, which is far quicker: the roots' vars, and the base turfs.
TypesFile summarise_for_modules(const Codebase& codebase);

}  // namespace mapgraft
