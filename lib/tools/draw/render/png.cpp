// The picture is painted and packed a row of cells at a time, so it is never whole in memory.
#include <algorithm>

#include "tools/draw/render/layout.hpp"
#include "tools/draw/render/painters.hpp"
#include "tools/png/writer.hpp"

namespace mapgraft {
namespace {

constexpr Pixel sheet_colour = Pixel::of(0x262d3a);
constexpr Pixel text_colour = Pixel::of(0xffffff);
constexpr Pixel ruler_colour = Pixel::of(0x9aa5b8);
constexpr Pixel failing_colour = Pixel::of(0xff8a80);

// Each pixel of the result is the mean of those that it covers, and it covers at least one.
Image resized(const Image& image, int width, int height) {
  Image result(width, height);
  const auto span = [](int at, int from, int to) {
    const auto start = static_cast<int>(int64_t{at} * from / to);
    return std::pair(start, std::max(static_cast<int>((int64_t{at} + 1) * from / to), start + 1));
  };
  for (int x = 0; x < width; ++x) {
    const auto [left, right] = span(x, image.width, width);
    for (int y = 0; y < height; ++y) {
      const auto [top, bottom] = span(y, image.height, height);
      int red = 0, green = 0, blue = 0;
      for (int row = top; row < bottom; ++row) {
        for (const Pixel* it = image.row(row) + left; it != image.row(row) + right; ++it) {
          red += it->red;
          green += it->green;
          blue += it->blue;
        }
      }
      const auto mean = [count = (right - left) * (bottom - top)](int sum) {
        return static_cast<uint8_t>(sum / count);
      };
      result.row(y)[x] = {mean(red), mean(green), mean(blue), 255};
    }
  }
  return result;
}

// Writes x coordinates along the bottom of `image`, over a scene that starts at `left`.
void draw_top_ruler(Image& image, const Box& box, int left, int scale) {
  const int widest = static_cast<int>(std::to_string(box.far_corner().x).size()) * letter_width;
  for (const int x : ruler_marks(box.corner.x, box.far_corner().x, (widest + 8) / scale + 1)) {
    const std::string text = std::to_string(x);
    const int middle = left + (x - box.corner.x) * scale + scale / 2;
    draw_text(image, text, middle - static_cast<int>(text.size()) * letter_width / 2 + 1,
              image.height - line_height, ruler_colour);
    fill(image, middle - 1, image.height - 4, 2, 4, ruler_colour);
  }
}

Image side_ruler(const Box& box, int width, int scale) {
  constexpr int letter_height = 14;
  Image image(width, box.size.y * scale, sheet_colour);
  if (width == 0) return image;
  for (const int y : ruler_marks(box.corner.y, box.far_corner().y, line_height / scale + 1)) {
    const std::string text = std::to_string(y);
    draw_text(image, text, width - 2 - static_cast<int>(text.size()) * letter_width,
              (box.far_corner().y - y) * scale + (scale - letter_height) / 2, ruler_colour);
  }
  return image;
}

// Gives the rows of one scene, from the top.
class ScenePainter {
 public:
  ScenePainter(const Scene& scene, int scale, bool shows_wiring, SpriteCounts& counts)
      : scale_(scale),
        band_(scene.box.size.x * cell_pixels, cell_pixels, space_colour),
        sprites_(static_cast<size_t>(scene.box.size.y)),
        marks_(sprites_.size()) {
    const auto for_bands = [&](int top, int height, auto add) {
      const int last = std::min((top + height - 1) / cell_pixels, scene.box.size.y - 1);
      for (int band = std::max(top, 0) / cell_pixels; band <= last; ++band)
        add(static_cast<size_t>(band));
    };
    for (const PlacedSprite& it : place_sprites(scene, shows_wiring, counts))
      for_bands(it.top(), it.sprite->image.height,
                [&](size_t band) { sprites_[band].push_back(it); });
    for (const Shape& it : marks_of(scene, scale))
      for_bands(it.top, it.height, [&](size_t band) { marks_[band].push_back(it); });
  }

  // `y` must go up by one from 0.
  const Pixel* row(int y) {
    if (y % scale_ == 0) paint_band(y / scale_);
    return (scale_ == cell_pixels ? band_ : scaled_).row(y % scale_);
  }

 private:
  void paint_band(int number) {
    const int top = number * cell_pixels;
    const auto index = static_cast<size_t>(number);
    // Most of a station is space, so only what the last band drew on is cleared.
    fill(band_, used_left_, 0, used_right_ - used_left_, cell_pixels, space_colour);
    used_left_ = band_.width;
    used_right_ = 0;
    const auto use = [&](int left, int width) {
      used_left_ = std::min(used_left_, left);
      used_right_ = std::max(used_right_, left + width);
    };
    for (const PlacedSprite& it : sprites_[index]) {
      const Sprite& sprite = *it.sprite;
      draw_over(band_, sprite.image, it.left(), it.top() - top, sprite.is_opaque);
      use(it.left(), sprite.image.width);
      if (!sprite.glyph.empty())
        draw_text(band_, sprite.glyph, it.cell_left + 11, it.cell_top - top + 9, text_colour);
    }
    for (const Shape& it : marks_[index]) {
      fill(band_, it.left, it.top - top, it.width, it.height,
           Pixel::of(inks.at(static_cast<size_t>(it.ink)).rgb));
      use(it.left, it.width);
    }
    if (scale_ != cell_pixels) scaled_ = resized(band_, band_.width / cell_pixels * scale_, scale_);
  }

  int scale_;
  Image band_;
  Image scaled_;
  int used_left_ = 0;
  int used_right_ = 0;
  std::vector<std::vector<PlacedSprite>> sprites_;  // by band
  std::vector<std::vector<Shape>> marks_;
};

}  // namespace

std::string paint_png(const Picture& picture, SpriteCounts& counts) {
  const int scale = picture.scale != 0 ? picture.scale : cell_pixels;
  const SheetLayout layout(picture, scale, limits::picture_pixels);
  for (const Scene& scene : picture.scenes)
    require_within(static_cast<uint64_t>(scene.box.size.x), limits::picture_columns,
                   "cells across a PNG");
  png::Writer writer(layout.width, layout.height, png::Writer::Kind::opaque);
  Image line(layout.width, 1);
  int y = 0;
  const auto pad_to = [&](int top) {
    fill(line, 0, 0, line.width, 1, sheet_colour);
    for (; y < top; ++y) writer.add_row(line.row(0));
  };
  for (size_t first = 0, end = 0; first < layout.panels.size(); first = end) {
    const SheetLayout::Panel& lead = layout.panels[first];
    pad_to(lead.caption_top);
    Image captions(layout.width, lead.top - lead.caption_top, sheet_colour);
    std::vector<ScenePainter> painters;
    std::vector<Image> rulers;
    int tallest = 0;
    for (; end < layout.panels.size() && layout.panels[end].top == lead.top; ++end) {
      const SheetLayout::Panel& panel = layout.panels[end];
      const Scene& scene = picture.scenes[end];
      for (size_t i = 0; i < panel.caption.size(); ++i) {
        draw_text(captions, panel.caption[i], panel.left, static_cast<int>(i) * line_height,
                  scene.is_failing ? failing_colour : text_colour);
      }
      if (picture.has_rulers) draw_top_ruler(captions, scene.box, panel.left, scale);
      rulers.push_back(side_ruler(scene.box, layout.ruler_width, scale));
      picture.progress.tell("cutting sprites");
      painters.emplace_back(scene, scale, picture.shows_wiring, counts);
      tallest = std::max(tallest, panel.height);
    }
    for (; y < lead.top; ++y) writer.add_row(captions.row(y - lead.caption_top));
    for (int row = 0; row < tallest; ++row, ++y) {
      picture.progress.tell("painting rows", static_cast<uint64_t>(y),
                            static_cast<uint64_t>(layout.height));
      if (lead.width == layout.width) {
        writer.add_row(painters[0].row(row));
        continue;
      }
      fill(line, 0, 0, line.width, 1, sheet_colour);
      for (size_t i = first; i < end; ++i) {
        const SheetLayout::Panel& panel = layout.panels[i];
        if (row >= panel.height) continue;
        std::copy_n(painters[i - first].row(row), panel.width, line.row(0) + panel.left);
        draw_over(line, rulers[i - first], panel.left - layout.ruler_width, -row, true);
      }
      writer.add_row(line.row(0));
    }
  }
  pad_to(layout.height);
  return writer.finish();
}

}  // namespace mapgraft
