// A game's files, as the reader of a room system sees them from one of its maps.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "map/markers.hpp"
#include "tools/code/finder.hpp"
#include "tools/import/imported_operation.hpp"

namespace mapgraft {

class Checkout {
 public:
  Checkout(Request& its_request, const Rules& rules, const Map& its_map, CodebaseCache& cache);

  // The path of what the game calls by this name, from its top and in any letter case.
  std::optional<std::string> find(std::string_view name, FileKind kind = FileKind::file) const;
  // The other way round, for messages and comments.
  std::string name_of(const std::string& path) const;
  bool is_the_map(std::string_view name) const;

  // The text of a file that no roll depends on, or "".
  std::string glance_at(std::string_view name) const;
  std::string text_of_dme() const;
  bool dme_has(std::string_view word) const;

  // Null if there is none. One that cannot be read is an error.
  const Codebase* code();
  std::string why_no_code() const { return found_ ? found_->why_none : ""; }
  // The value of a var on an atom of the map, or else its type's.
  dm::Constant value_of(const Atom& atom, std::string_view var);
  dm::Constant value_of(std::string_view type, std::string_view var);

  // Each room is read once.
  const Map& room(const std::string& path);
  // The name by which the config gives that room. Call it only for one that can load.
  std::string use_room(const std::string& path);

  Location place_on_map(Coord at);

  Request& request;
  const Map& map;
  GameRooms rooms;
  UniqueNames ids;
  bool has_rooms_with_roots = false;

 private:
  std::optional<std::string> find_readable(std::string_view name) const;

  const Rules& rules_;
  CodebaseCache& cache_;
  std::string dme_;  // or ""
  std::string top_;
  std::optional<FoundCodebase> found_;
  std::map<std::string, Map> read_;
  Budget room_bytes_{limits::submap_bytes, "bytes of submap files"};
  Budget room_cells_{2 * uint64_t{limits::cells}, "cells in submap files"};
};

// The atoms of a type or its subtypes, in the order in which the game loads them.
std::vector<Marker> markers_in_file_order(const Map& map, std::string_view type);

// Whether a room's cell has a turf that is not noop.
bool has_real_turf(const Map& room, Coord at);

// Each gives nothing and leaves `rooms.system` empty if the map's game has no such system for it.
ImportedOperations read_nightmare(Checkout& game);
ImportedOperations read_random_rooms(Checkout& game);
ImportedOperations read_automapper(Checkout& game);

}  // namespace mapgraft
