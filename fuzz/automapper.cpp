// The input is the automapper's TOML file.
#include "room_systems.hpp"

namespace mapgraft::test {

void fuzz_automapper(const std::string& input) { require_importable(automapper_game(input)); }

const FuzzTarget automapper_target("automapper", fuzz_automapper);

}  // namespace mapgraft::test
