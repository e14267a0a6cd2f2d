// The atoms that a window spawner makes, as a map would spell them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/play/atom_values.hpp"

namespace mapgraft {

struct Spawned {
  std::vector<std::string> always;
  std::array<std::string, 4> panes{};  // on each side that has no other spawner, or ""
  bool has_frame = false;
};

Spawned spawned_by(const AtomValues& spawner);

}  // namespace mapgraft
