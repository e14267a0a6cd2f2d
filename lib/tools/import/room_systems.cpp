#include "tools/import/room_systems.hpp"

#include "tools/import/checkout.hpp"

namespace mapgraft {
namespace {

GameRooms read_game_rooms(Request& request, const Rules& rules, const Map& map,
                          CodebaseCache& cache) {
  Checkout game(request, rules, map, cache);
  ImportedOperations operations;
  // A fork may have several. This is the order in which their rooms load.
  for (const auto read : {read_automapper, read_random_rooms, read_nightmare})
    std::ranges::move(read(game), std::back_inserter(operations));
  GameRooms& rooms = game.rooms;
  if (operations.empty()) return std::move(rooms);
  if (game.has_rooms_with_roots || has_roots(map))
    operations.push_back({"ModularMaps", "modules", {request.map_path, 1, 1}});

  std::vector<std::string> heading = {fmt::format("The {} of {}, from {}.", rooms.system,
                                                  game.name_of(request.map_path),
                                                  game.name_of(rooms.source))};
  if (!rooms.how_to_switch_off.empty())
    heading.push_back(
        fmt::format("Before a server loads this config, {}.", rooms.how_to_switch_off));
  for (const RoomNotice& it : rooms.notices) heading.push_back("Note: " + it.cause + ".");
  write_config(operations, heading, rooms);
  return std::move(rooms);
}

}  // namespace

Options reading_game_into(Options options, CodebaseCache& cache) {
  options.read_game_rooms = [&cache](Request& request, const Rules& rules, const Map& map) {
    return read_game_rooms(request, rules, map, cache);
  };
  return reading_code_into(std::move(options), cache);
}

Options reading_game(Options options) {
  const auto cache = std::make_shared<CodebaseCache>();
  options = reading_game_into(std::move(options), *cache);
  // Each copy of the options keeps the cache alive.
  options.read_game_rooms = [cache](Request& request, const Rules& rules, const Map& map) {
    return read_game_rooms(request, rules, map, *cache);
  };
  return options;
}

GameRooms game_rooms_of(const Request& request, const Rules& rules, const Map& map) {
  Options options = request.options;
  options.is_confined = true;
  Request own(request.files, request.map_path, std::move(options));
  return own.options.read_game_rooms(own, rules, map);
}

bool may_have_room_files(const Codebase& codebase) {
  return std::ranges::any_of(
      std::array{room_templates[0], nightmare_landmark, automapper_subsystem},
      [&](std::string_view type) { return codebase.types().find(type).has_value(); });
}

}  // namespace mapgraft
