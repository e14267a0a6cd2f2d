// A .dmi is a PNG with a text that says which sprites it holds. This reads that text, and no
// pixels.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace mapgraft {

struct IconState {
  int dirs = 1;
  int frames = 1;
  int64_t first = 0;  // the number of its first sprite. Sprites fill rows from the top left

  // The number of its first frame's sprite for one of BYOND's directions.
  int64_t sprite_facing(int dir) const;
};

struct IconDescription {
  int width = 32;  // of one sprite
  int height = 32;

  // By name, as it is written between quotes. Of two with one name, the one that is not for
  // movement is kept.
  std::map<std::string, IconState, std::less<>> states;

  // The state that is drawn for this name: its own, or else the one with no name; or null.
  const IconState* drawn_for(std::string_view name) const;
};

// A PNG with no description is one sprite with no name. Anything else is an error that names
// `file`.
IconDescription read_icon_description(const std::string& file, std::string_view bytes);

}  // namespace mapgraft
