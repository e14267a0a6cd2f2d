// The rooms that a game's own loader would add to a map, said as a config. The readers of those
// systems are among the tools, so a server's call never has any.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "map/geometry.hpp"

namespace mapgraft {

// A mistake that the game passes over, and so does the config.
struct RoomNotice {
  enum class Kind { missing_file, missing_site, never_loads, wrong_size, not_modelled };

  Kind kind;
  std::string subject;  // what a baseline knows it by
  Location where;
  std::string cause;
  std::string advice{};
  std::optional<Coord> at{};  // on the map
};

struct GameRooms {
  std::string system{};             // its name for messages, or "" if the map has none
  std::string source{};             // the path of the file that says so
  std::string how_to_switch_off{};  // in the game, once a config does its work; or ""

  std::string config{};               // "" if nothing can load
  std::map<int, Location> origins{};  // by line of the config: where the game says the same
  std::set<std::string> files{};      // the rooms that it names, from the map's folder
  std::vector<RoomNotice> notices{};
};

constexpr const char* advice_to_switch_modules_on =
    R"(pass --modules, or put "modules": true in mapgraft.jsonc)";

// The whole config of a map that has only /tg/'s modules.
constexpr std::string_view modules_config = R"([{"type": "ModularMaps", "id": "modules"}])";

}  // namespace mapgraft
