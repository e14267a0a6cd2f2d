// A small picture that stands on a cell, and the drawing of one picture over another.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "game/types_file.hpp"
#include "tools/png/image.hpp"

namespace mapgraft {

// The schematic's colours, from the lowest to the topmost.
enum class Ink {
  noop,
  floor,
  hazard,
  door,
  window,
  wall,
  marks,
  areas,
  pipe,
  cable,
  objects,
  changed,
  site
};

struct InkStyle {
  std::string_view name;
  uint32_t rgb;
};
inline constexpr std::array<InkStyle, 13> inks = {{{"noop", 0x1a202b},
                                                   {"floor", 0xc9ced6},
                                                   {"hazard", 0xd9532c},
                                                   {"door", 0xf0b23c},
                                                   {"window", 0x9fd4ee},
                                                   {"wall", 0x474f5e},
                                                   {"marks", 0x1b2029},
                                                   {"areas", 0x9a7bea},
                                                   {"pipe", 0x1d5fd1},
                                                   {"cable", 0xc0262d},
                                                   {"objects", 0x39414f},
                                                   {"changed", 0xff3db8},
                                                   {"site", 0x00c896}}};
constexpr Pixel space_colour = Pixel::of(0x11151c);

// A rectangle, in pixels from its cell's top left.
struct Shape {
  Ink ink;
  int left, top, width, height;
};

struct Sprite {
  Sprite() = default;

  // The clear pixels around the image are cut off. It stands on the cell's bottom left.
  explicit Sprite(const Image& whole);
  explicit Sprite(std::vector<Shape> its_shapes);

  Image image;
  int left = 0;  // of the image, from the cell's top left
  int top = 0;
  bool is_opaque = false;
  std::vector<Shape> shapes;  // the same picture, if it is a schematic one
  std::string glyph;          // a character to write on the cell, or ""
};

// Draws `above` with its top left at this pixel of `below`. What does not fit is left out.
void draw_over(Image& below, const Image& above, int left, int top, bool is_opaque = false);

void fill(Image& image, int left, int top, int width, int height, Pixel colour);

}  // namespace mapgraft
