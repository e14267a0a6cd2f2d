// Tells whether a new submap file would join a pool by a `*` in some config's `submaps_dmm`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"

namespace mapgraft {

class PoolPatterns {
 public:
  // Reads the configs of the game that this folder lies in, or else of the folder; and this config.
  PoolPatterns(const Files& files, const std::string& folder, const std::string& config);

  // The place of a pattern that would take a file with this path.
  std::optional<Location> find(const std::string& path) const;

 private:
  struct Pattern {
    std::string text;
    std::string folder;  // absolute
    Location where;
  };

  void add_config(const std::string& config, const std::string& folder);

  const Files& files_;
  std::vector<Pattern> patterns_;
};

}  // namespace mapgraft
