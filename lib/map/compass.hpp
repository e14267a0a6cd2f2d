// BYOND's directions, as numbers, as constants and as words in type paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "map/geometry.hpp"

namespace mapgraft {

// A set of a cell's ends. The four sides have the bits of BYOND's directions.
using Ends = uint16_t;

namespace ends {
constexpr Ends north = 1, south = 2, east = 4, west = 8, sides = 15;
constexpr Ends north_east = 16, south_east = 32, south_west = 64, north_west = 128;
constexpr Ends up = 256, down = 512, centre = 1024;
}  // namespace ends

// One of the eight compass directions is turned. Any other number stays.
int turn_dir(int dir, Turn turn);

constexpr bool is_diagonal(int dir) { return dir == 5 || dir == 6 || dir == 9 || dir == 10; }

// A sum of sides: north 1, south 2, east 4 and west 8. Its other bits stay.
int turn_sides(int mask, Turn turn);

// The same with corners: north-east 16, south-east 32, south-west 64 and north-west 128.
int turn_sides_and_corners(int mask, Turn turn);

// A var's value as a direction: 4 or EAST.
std::optional<int> parse_dir(std::string_view value);

// A `dir` value turned, in the form in which it was written.
std::string turn_dir_value(std::string_view value, Turn turn);

// A compass word in a path, such as the "east" of /door/window/eastleft.
struct CompassWord {
  size_t offset;
  size_t length;
  int dir;
  bool alone;  // the path has no other
};

std::optional<CompassWord> find_compass_word(std::string_view path);
std::string_view compass_word(int dir);

// Such as /light/directional/north, but not /directional/north_east, whose last name has two words.
bool is_directional(std::string_view path, const CompassWord& word);

// Whether a var's name ends as `output_dir`, `throwDir`, `facing` and `open_sides` do.
bool is_named_as_direction(std::string_view var);

// "tag_*" and 4 give "tag_east".
std::string name_for_side(std::string_view pattern, int side);

}  // namespace mapgraft
