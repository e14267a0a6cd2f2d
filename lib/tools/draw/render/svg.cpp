#include <algorithm>

#include "tools/draw/render/layout.hpp"
#include "tools/draw/render/painters.hpp"

namespace mapgraft {
namespace {

constexpr std::string_view text_style = R"(text{font:15px sans-serif;fill:#fff}
.failing{fill:#ff8a80}
.label,.glyph{font-weight:bold;paint-order:stroke;stroke:#11151c;stroke-width:4px;stroke-linejoin:round}
.label{font-size:13px}.glyph{text-anchor:middle}
)";

// Gathers shapes into one path for each ink. One that goes on from the last is joined to it.
class Paths {
 public:
  void add(const Shape& shape, int left = 0, int top = 0) {
    const Shape moved{shape.ink, shape.left + left, shape.top + top, shape.width, shape.height};
    std::vector<Shape>& like = shapes_.at(static_cast<size_t>(shape.ink));
    if (!like.empty() && like.back().top == moved.top && like.back().height == moved.height &&
        like.back().left + like.back().width == moved.left) {
      like.back().width += moved.width;
    } else {
      like.push_back(moved);
    }
  }

  std::string svg() const {
    std::string text;
    for (size_t ink = 0; ink < inks.size(); ++ink) {
      if (shapes_.at(ink).empty()) continue;
      text += fmt::format("<path class=\"{}\" d=\"", inks.at(ink).name);
      for (const Shape& it : shapes_.at(ink))
        text += fmt::format("M{} {}h{}v{}h-{}z", it.left, it.top, it.width, it.height, it.width);
      text += "\"/>\n";
    }
    return text;
  }

 private:
  std::array<std::vector<Shape>, inks.size()> shapes_;
};

std::string text_at(int x, int y, std::string_view style, std::string_view text) {
  return fmt::format("<text class=\"{}\" x=\"{}\" y=\"{}\">{}</text>\n", style, x, y,
                     markup_escaped(text));
}

// The sprites and the marks, in a box of this size.
std::string drawing_of(const std::vector<PlacedSprite>& sprites, const std::vector<Shape>& marks,
                       Size cells, int left, int top, int scale) {
  Paths paths;
  std::string glyphs;
  for (const PlacedSprite& it : sprites) {
    for (const Shape& shape : it.sprite->shapes) paths.add(shape, it.cell_left, it.cell_top);
    if (!it.sprite->glyph.empty())
      glyphs += text_at(it.cell_left + 16, it.cell_top + 21, "glyph", it.sprite->glyph);
  }
  for (const Shape& shape : marks) paths.add(shape);
  return fmt::format(
      "<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#{:06x}\"/>\n{}{}</svg>\n",
      left, top, cells.x * scale, cells.y * scale, cells.x * cell_pixels, cells.y * cell_pixels,
      space_colour.rgb(), paths.svg(), glyphs);
}

std::string pin_at(int x, int y, const Scene::Pin& pin) {
  return fmt::format(
      "<g class=\"pin\" transform=\"translate({} {})\"><title>{}</title><circle r=\"9\" "
      "fill=\"{}\" "
      "stroke=\"#fff\"/><text text-anchor=\"middle\" y=\"5\">{}</text></g>\n",
      x, y, markup_escaped(pin.text), pin.is_severe ? "#c0262d" : "#9a6700",
      pin.is_severe ? "x" : "!");
}

// Text keeps its size whatever the scale, so that it can always be read.
std::string panel_of(const Scene& scene, const SheetLayout::Panel& panel, int scale) {
  SpriteCounts unused;
  std::string svg = drawing_of(place_sprites(scene, true, unused), marks_of(scene, scale),
                               scene.box.size, panel.left, panel.top, scale);
  for (size_t i = 0; i < panel.caption.size(); ++i) {
    svg += text_at(panel.left, panel.caption_top + static_cast<int>(i) * line_height + 14,
                   scene.is_failing ? "failing" : "caption", panel.caption[i]);
  }
  const auto left_of = [&](Coord at) { return panel.left + (at.x - scene.box.corner.x) * scale; };
  const auto top_of = [&](Coord at) {
    return panel.top + (scene.box.far_corner().y - at.y) * scale;
  };
  // A label stands on its box's top left corner, unless it would cover another there.
  constexpr int label_letter = 8;
  std::vector<Box> taken;
  for (const auto& [box, label] : scene.outlines) {
    const Coord corner{box.corner.x, box.far_corner().y, scene.box.corner.z};
    if (!scene.box.holds(corner)) continue;
    const int width = label_letter * static_cast<int>(std::min<size_t>(label.size(), 100));
    const Box text{
        {std::max(std::min(left_of(corner) + 2, panel.left + panel.width - width), panel.left),
         std::max(top_of(corner) - 4, panel.top + 13)},
        {width, 14}};
    if (std::ranges::any_of(taken, [&](const Box& it) { return it.overlaps(text); })) continue;
    taken.push_back(text);
    svg += text_at(text.corner.x, text.corner.y, "label", label);
  }
  for (const Scene::Pin& pin : scene.pins) {
    if (scene.box.holds(pin.at))
      svg += pin_at(left_of(pin.at) + scale / 2, top_of(pin.at) + scale / 2, pin);
  }
  return svg;
}

// Lays the key out under the scenes, and adds its height.
std::string key_of(const Picture& picture, int width, int& height) {
  constexpr int sample = 20;
  constexpr int entry_width = 130;
  constexpr int gap = 12;
  std::string svg;
  int count = 0;
  const int columns = (width - gap) / entry_width;
  const auto add = [&](std::string_view name, const auto& draw) {
    const int x = gap + count % columns * entry_width;
    const int y = height + gap + count++ / columns * (sample + 6);
    svg += draw(x, y) + text_at(x + sample + 6, y + 15, "key", name);
  };
  for (const Picture::KeyEntry& entry : picture.key) {
    const auto sprites = list_of(entry.sprites, [](auto* it) { return PlacedSprite{it, 0, 0}; });
    add(entry.name, [&](int x, int y) { return drawing_of(sprites, {}, {}, x, y, sample); });
  }
  const auto add_frame = [&](std::string_view name, Ink ink) {
    add(name, [&](int x, int y) {
      return drawing_of(
          {}, {{ink, 0, 0, 32, 4}, {ink, 0, 28, 32, 4}, {ink, 0, 0, 4, 32}, {ink, 28, 0, 4, 32}},
          {}, x, y, sample);
    });
  };
  const auto any_has = [&](auto Scene::*marks) {
    return std::ranges::any_of(picture.scenes,
                               [&](const Scene& it) { return !(it.*marks).empty(); });
  };
  if (any_has(&Scene::outlines)) add_frame("variant", Ink::site);
  if (any_has(&Scene::changed)) add_frame("changed", Ink::changed);
  if (any_has(&Scene::pins))
    add("finding", [&](int x, int y) {
      return pin_at(x + sample / 2, y + sample / 2, {{}, "finding", false});
    });
  height += 2 * gap + (count + columns - 1) / columns * (sample + 6);
  return svg;
}

}  // namespace

std::string paint_svg(const Picture& picture) {
  constexpr int usual_width = 1200;
  int widest = 1;
  for (const Scene& scene : picture.scenes) widest = std::max(widest, scene.box.size.x);
  const int fitting = usual_width / widest / static_cast<int>(picture.columns);
  const int scale = picture.scale != 0 ? picture.scale : std::clamp(fitting, 4, cell_pixels);
  constexpr uint64_t most_pixels = uint64_t{1} << 38;  // they cost nothing, but must fit an int
  const SheetLayout layout(picture, scale, most_pixels);
  std::string body;
  for (size_t i = 0; i < layout.panels.size(); ++i)
    body += panel_of(picture.scenes[i], layout.panels[i], scale);
  constexpr int narrowest = 420;  // for the key
  const int width = std::max(layout.width, narrowest);
  int height = layout.height;
  body += key_of(picture, width, height);
  std::string style(text_style);
  for (const InkStyle& ink : inks) style += fmt::format(".{}{{fill:#{:06x}}}", ink.name, ink.rgb);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" width=\"{0}\" "
      "height=\"{1}\" "
      "role=\"img\">\n<title>{2}</title>\n<style>\n{3}\n</style>\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"#262d3a\"/>\n{4}</svg>\n",
      width, height, markup_escaped(picture.title), style, body);
}

}  // namespace mapgraft
