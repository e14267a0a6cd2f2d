// Cuts sprites out of a codebase's icons, and decodes an icon only when one is wanted from it.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "codebase/codebase.hpp"
#include "formats/png/reader.hpp"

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

  bool has_state(const std::string& icon, std::string_view state);

  // For an icon that no atom names, so that its absence is no warning.
  bool may_exist(const std::string& icon) { return codebase_.icon(files_, icon).description.has_value(); }

  // Nothing but a clear image if the icon lacks the state.
  Image cut(const IconPart& part);

 private:
  struct Entry {
    IconDescription description;
    std::unique_ptr<png::Pixels> pixels;
  };

  Entry& entry_of(const std::string& icon);
  void load(const std::string& icon, Entry& entry);

  const Codebase& codebase_;
  const Files& files_;
  Warnings& warnings_;
  std::map<std::string, Entry> entries_;
  size_t memory_ = 0;  // of all pixels
};

// A `color` such as "#f80", "#ff880080" or "red". Anything else is white.
Pixel parse_colour(std::string_view text);

}  // namespace mapgraft
