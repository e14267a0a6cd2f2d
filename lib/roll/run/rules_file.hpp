// mapgraft.jsonc: what a codebase says about its own types and maps.
#pragma once

#include <memory>
#include <string>

#include "game/defines.hpp"
#include "game/type_rules.hpp"
#include "game/warning_policy.hpp"
#include "roll/run/request.hpp"

namespace mapgraft {

struct Rules {
  std::string path{};  // "" if there is no rules file, and all the rest is built in
  Dialect dialect = Dialect::unnamed;
  std::optional<bool> modules{};
  TypeRules types{};
  WarningPolicy policy{};
  DmeSetting dme{};
  dm::Defines defines{};
};

Rules read_rules(const Source& source, Warnings& warnings);
// With "" for a path, the built-in ones.
inline Rules read_rules(const Files& files, const std::string& path, Warnings& warnings) {
  return path.empty() ? Rules{} : read_rules(Source::read(files, path), warnings);
}

// The path in `option`, or else that of the nearest such file above a folder, or "".
std::string find_rules_file(const Files& files, const std::string& folder,
                            const std::string& option);
std::string find_types_file(const Files& files, const std::string& folder,
                            const std::string& option);

// Reads the file that the option `rules` names, or else the nearest one above the map.
Rules load_rules(Request& request);

// Whether a map with no config gets the rooms that its game loads.
bool are_modules_on(const Options& options, const Rules& rules);

// The map's path as the policy's patterns see it: from the rules file's folder, or else absolute.
std::string map_name_in(const Rules& rules, const Request& request);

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
