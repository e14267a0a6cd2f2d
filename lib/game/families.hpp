// The families of games, and the built-in traits of their types. Each has a table in families/.
#pragma once

#include <functional>
#include <string>

#include "base/fields.hpp"
#include "game/dialect.hpp"
#include "game/traits.hpp"

namespace mapgraft {

// Traits for some types, with their subtypes.
struct Row {
  Words paths;
  Traits traits;
};

struct Family {
  std::string_view name;
  Words signs{};  // a game is of this family if it declares all these types
  // The types that come from it. Forks borrow freely, so these rows hold in every game.
  std::span<const Row> types{};
  // Where it differs about a type that others have too. These hold only in its own games.
  std::span<const Row> differences{};
  // Mirror images, for a game whose code cannot tell. Nothing says that their subtypes have any.
  std::span<const std::array<std::string_view, 2>> twins{};
  Words map_signs{};  // a map that has one of these types is not of a family with guidelines
  bool simulates_air = true;
  bool lays_cables = true;         // or else its machines are on the network of their area
  bool compiles_its_maps = false;  // its stations are not read at run time, unless they are rolled
  bool has_submap_guidelines = false;  // they are Paradise's
  Dialect dialect = Dialect::unnamed;  // of its own mapmanip, which `init` writes into the rules
};

// Null if it is none that is known.
const Family* recognise_family(const std::function<bool(std::string_view)>& is_declared);
// Whether a type shows a map to be of a family that does not follow the guidelines for submaps.
bool rules_out_guidelines(std::string_view path);
const Family* family_named(std::string_view name);
const Family& read_family(const Setting& name);

// Calls `visit` with each row for exactly this path, the one that wins last. `family` may be null.
void for_each_row(std::string_view path, const Family* family,
                  const std::function<void(const Traits&)>& visit);

// Adds what the names in a path suggest, such as "airless". Only the tools need this.
void add_traits_of_names(std::string_view path, Traits& traits);

// The type that a flip, or a quarter turn, swaps exactly this path for; or "".
std::string built_in_mirror(std::string_view path);
std::string built_in_quarter_turn(std::string_view path);

// Some families have moved all their machinery to another place in the tree. These give such a
// type's usual path, or else ""; and the other way round, or else the same path.
std::string path_before_move(std::string_view path);
std::string path_after_move(std::string_view path);

bool is_named_as_full_window(std::string_view path);

}  // namespace mapgraft
