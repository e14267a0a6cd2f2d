// What the targets for other families' room systems hold.
#pragma once

#include "fuzz.hpp"
#include "support/room_games.hpp"

namespace mapgraft::test {

inline void require_importable(Project game) {
  const Answer roll = game.run(R"("seed": 1, "modules": true)", room_map);
  require_replayable(game, roll, room_map);
  if (!roll.ok || (roll.report / "choices").items.empty()) return;
  require(game.import_rooms(room_map).ok, "rooms that roll can be imported");
  require(game.run(R"("seed": 1)", room_map).text == roll.text, "the import gives the same roll");
}

}  // namespace mapgraft::test
