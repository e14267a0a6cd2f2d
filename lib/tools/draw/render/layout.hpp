// Where the scenes of a picture go, and the marks on them. Both painters use it.
#pragma once

#include <string>
#include <vector>

#include "tools/draw/render/scene.hpp"

namespace mapgraft {

// A caption's characters are this large, in pixels.
constexpr int letter_width = 12;
constexpr int line_height = 20;

constexpr int sheet_gap = 12;                        // between scenes, and around them
constexpr int narrowest_column = 20 * letter_width;  // so that a caption has room

// The coordinates from `first` to `last` that a ruler names: round ones, at least `cells` apart.
std::vector<int> ruler_marks(int first, int last, int cells);

struct SheetLayout {
  struct Panel {
    int left, top;  // of the scene
    int width, height;
    int caption_top;
    std::vector<std::string> caption;  // wrapped to the panel's column
  };

  // One scene with no caption fills the whole picture.
  SheetLayout(const Picture& picture, int scale, uint64_t most_pixels);

  std::vector<Panel> panels;
  int ruler_width = 0;  // to the left of each panel
  int width = 0;
  int height = 0;
};

// The frames around a scene's changed cells and its outlines, in pixels from its top left.
// They are thicker at a small scale, so that they still show.
std::vector<Shape> marks_of(const Scene& scene, int scale);

}  // namespace mapgraft
