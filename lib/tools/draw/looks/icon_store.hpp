// Cuts sprites out of a codebase's icons, and decodes an icon only when one is wanted from it.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "tools/code/codebase.hpp"
#include "tools/png/image.hpp"

namespace mapgraft {

// One sprite of an icon, as an atom or its overlay shows it.
struct IconPart {
  std::string icon;
  std::string state;
  int dir = 2;
  Pixel colour = Pixel::of(0xffffff);  // the sprite is multiplied by it
};

class IconStore {
 public:
  // An icon that cannot be read is added to `warnings`, and then has no states.
  IconStore(const Codebase& codebase, const Files& files, Warnings& warnings)
      : codebase_(codebase), files_(files), warnings_(warnings) {}

  // These read only the icon's description.
  bool has_state(const std::string& icon, std::string_view state);
  const IconDescription& description_of(const std::string& icon);

  // For an icon that no atom names, so that its absence is no warning.
  bool exists(const std::string& icon) {
    return codebase_.icon(files_, icon).description.has_value();
  }

  // An image for each part, and an empty one if its icon lacks the state. Each icon is decoded
  // once. This gives nothing if one has turned out to be damaged.
  std::optional<std::vector<Image>> cut(const std::vector<const IconPart*>& parts);

 private:
  void give_up(const std::string& icon, const Error& error);

  const Codebase& codebase_;
  const Files& files_;
  Warnings& warnings_;
  std::unordered_map<std::string, const IconDescription*> descriptions_;
  const IconDescription no_states_;
  Budget pixels_{limits::sprite_pixels, "pixels of sprites in one picture"};
};

// A `color` such as "#f80", "#ff880080" or "red". Anything else is white.
Pixel parse_colour(std::string_view text);

}  // namespace mapgraft
