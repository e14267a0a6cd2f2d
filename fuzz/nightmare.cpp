// The input is a map's nightmare.json. What follows a form feed in it is the map's own JSON.
#include "room_systems.hpp"

namespace mapgraft::test {

void fuzz_nightmare(const std::string& input) {
  const size_t cut = std::min(input.find('\f'), input.size());
  Project game = nightmare_game(input.substr(0, cut));
  if (cut < input.size()) game.add("maps/m.json", input.substr(cut + 1));
  require_importable(game);
}

const FuzzTarget nightmare_target("nightmare", fuzz_nightmare);

}  // namespace mapgraft::test
