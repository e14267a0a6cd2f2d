// Telling which files are configs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "roll/run/options.hpp"
#include "roll/run/rules_file.hpp"

namespace mapgraft {

// The maps that their rules files list under `exclude`.
class Exclusions {
 public:
  Exclusions(const Files& files, const Options& options) : files_(files), options_(options) {}

  bool has(const std::string& map);

 private:
  const Files& files_;
  const Options& options_;
  std::map<std::string, Rules> by_folder_;
};

// False if the config surely has no such submap file, which is told without reading its submaps.
bool may_name(const Files& files, const std::string& config, const std::string& submap);

// Whether a map's game loads rooms into it, or may do so and it cannot be read. A module is no such
// map.
bool loads_modules(const Files& files, const std::string& map, Options options);

// Editors and other tools keep .jsonc and .json files too.
bool looks_like_a_config(const Files& files, const std::string& path);

// A config that is beside this map, but under a name that is never read, such as NAME.json.
std::optional<std::string> find_misnamed_config(const Files& files, const std::string& map);

// A map that takes variants from this file. It is looked for in the file's folder and the two
// above.
std::optional<std::string> find_map_that_uses(const Files& files, const std::string& submap);

// The maps under a folder that have a config, even a misnamed one, and the configs with no map. A
// submap file whose config one of them applies to each variant is left out. Where the options or
// the rules switch modules on, the maps that pass `loads_modules` are listed too.
//
// `wants_all` adds the other maps, but no backup, no earlier output and no submap or module,
// which is checked with its map.
std::vector<std::string> find_maps(const Files& files, const std::string& folder,
                                   const Options& options, bool wants_all, Warnings& warnings);

}  // namespace mapgraft
