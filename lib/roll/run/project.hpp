// A map with its rules, its config and its submaps. Every command loads it this way. No roll
// changes it, though a roller for a single roll takes its map.
#pragma once

#include <optional>
#include <string>

#include "map/dmm/reader.hpp"
#include "roll/engine/plan.hpp"
#include "roll/run/game_rooms.hpp"
#include "roll/run/request.hpp"
#include "roll/run/rules_file.hpp"

namespace mapgraft {

struct Project {
  // Reads every file. Their hashes and warnings go into the request. The types file is read only
  // if a roll can turn something, or modules need it. The tools keep the lines, and for them
  // this calls `learn_types` too, and an optional operation that cannot be read is an error.
  Project(Request& request, Lines lines);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  // If there is no types file, this reads the game's code in its place. A single roll leaves that
  // until it turns something.
  void learn_types(Request& request);

  std::string map_path;
  Map map;
  Rules rules;
  Dialect dialect = Dialect::unnamed;
  Plan plan;                        // empty if there is no config
  bool has_implied_config = false;  // it stands for what the game's own loader does
  GameRooms game_rooms;             // empty unless modules are on, and the map has no config

 private:
  std::optional<Source> read_implied_config(Request& request);
};

struct UnservedRoot {
  Location where;
  Coord at;
  const Variant* variant;  // null if it is on the map
  std::string cause;
  std::string advice;
};

// The first that the map or a variant has. A map that is a module itself has none.
std::optional<UnservedRoot> find_unserved_root(const Project& project);

// For a call that gives no findings: warns of that root, and of what the game passes over.
void warn_of_rooms_left_out(const Project& project, Warnings& warnings);

}  // namespace mapgraft
