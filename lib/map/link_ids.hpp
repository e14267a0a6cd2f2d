// The ids by which a button finds its doors, a switch its conveyors and so on, and the tags of
// cameras. An id is a value as the map writes it, with its quotes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "game/type_rules.hpp"
#include "map/atom.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

constexpr std::string_view camera_tag_var = "c_tag";

// Calls `visit(var, id)` for each id that an atom has, alone or in a list. Each is a view of its
// text.
void for_each_id(const Atom& atom,
                 const std::function<void(std::string_view, std::string_view)>& visit);

bool has_id(const Atom& atom);

// A camera's tag has no other end, and is no id of the same text.
struct LinkId {
  std::string value;
  bool is_camera_tag = false;

  auto operator<=>(const LinkId&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct OwnId {
  int uses = 0;
  std::string stem{};  // the id from which a controller makes this one, if one does
};

// The ids that have both their ends among these cells, and the cameras' tags.
std::map<LinkId, OwnId> find_own_ids(const TileTable& tiles, const TileGrid& cells,
                                     const TypeRules& types);

// The id for a copy with this number: "stash_2", "Lab #2", or with the stem "dock", "dock_2_pump".
std::string numbered_id(const LinkId& id, std::string_view stem, int number);

}  // namespace mapgraft
