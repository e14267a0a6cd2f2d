// What the targets for other families' room systems hold.
#pragma once

#include <set>

#include "fuzz.hpp"
#include "support/room_games.hpp"

namespace mapgraft::test {

inline void require_importable(Project game) {
  const Answer roll = game.run(R"("seed": 1, "modules": true)", room_map);
  // Most inputs give the roll of an earlier one, and the rest of this takes five times as long.
  static std::set<size_t> seen;
  const std::string outcome =
      roll.text + roll.error + (roll.ok ? dump(roll.report / "choices") : "");
  if (!seen.insert(std::hash<std::string>()(outcome)).second) return;
  require_replayable(game, roll, room_map);
  if (!roll.ok || (roll.report / "choices").items.empty()) return;
  require(game.import_rooms(room_map).ok, "rooms that roll can be imported");
  require(game.run(R"("seed": 1)", room_map).text == roll.text, "the import gives the same roll");
}

}  // namespace mapgraft::test
