// What the reader counts about a tile's paths while it scans them.
#pragma once

#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

struct PathTally {
  PathBits paths = 0;
  unsigned turfs = 0;
  unsigned areas = 0;
  bool may_be_modular = false;  // a path may start with /obj/modular_

  bool operator==(const PathTally&) const = default;

  __attribute__((always_inline)) void add(std::string_view path) {
    paths |= bits_of(path);
    // Without branches: where the turf comes in a tile is not something a processor can predict.
    const unsigned root_ends = unsigned{path.data()[5] == '/'} | unsigned{path.size() == 5};
    turfs += unsigned{has_text_at(path.data(), "/turf")} & root_ends;
    areas += unsigned{has_text_at(path.data(), "/area")} & root_ends;
    if (has_text_at(path.data() + 5, "modular_")) [[unlikely]]
      may_be_modular = true;
  }
};

// Scanner::skip_paths, for each scanner to build around its own `skip_path`.
template <const char* (*skip_path)(const char*)>
__attribute__((always_inline)) inline const char* skip_paths_with(const char* at,
                                                                  PathTally& tally) {
  for (;; at += 2) {
    const char* const path = std::exchange(at, skip_path(at));
    if (at == path) return nullptr;
    tally.add({path, static_cast<size_t>(at - path)});
    if (!has_text_at(at, ",\n/")) return at;
  }
}

}  // namespace mapgraft
