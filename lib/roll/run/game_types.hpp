// Where a roll learns the game's types from: the types file, or else the code.
#pragma once

#include <memory>

#include "roll/run/rules_file.hpp"

namespace mapgraft {

// Whether the map belongs to a game, whose types may then differ from what the rules assume.
bool has_game(const Request& request, const Rules& rules);

// Null if there is no types file.
std::shared_ptr<const TypesFile> read_types_file(Request& request, TypesFor need);

// For a map with no types file. It is null if the map has no game, and an error if the game's code
// cannot be read or may not be.
std::shared_ptr<const TypesFile> types_from_code(Request& request, const Rules& rules,
                                                 TypesFor need);

// "a roll can turn, but there is no mapgraft.types.json"
std::string lack_of_types_file(TypesFor need);

}  // namespace mapgraft
