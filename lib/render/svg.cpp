#include <array>
#include <map>

#include "base/text.hpp"
#include "map/tile_kind.hpp"
#include "render/markup.hpp"
#include "render/painters.hpp"

namespace mapgraft {
namespace {

constexpr int svg_cell = 10;

// The page's palette. Each kind differs in shape or pattern too, for those who cannot tell colours.
constexpr std::string_view svg_style = R"(<style>
path{stroke-linecap:round}
text{font:6px sans-serif;fill:#fff}
.floor{fill:#c9ced6}.wall{fill:#474f5e}.window{fill:#9fd4ee}.door{fill:#f0b23c}.hazard{fill:#d9532c}
.marks{fill:none;stroke:#1b2029;stroke-width:.7}
.cable{fill:none;stroke:#c0262d;stroke-width:1}
.pipe{fill:none;stroke:#1d5fd1;stroke-width:1.2;stroke-dasharray:1.5 2}
.objects{fill:none;stroke:#39414f;stroke-width:3}
.areas{fill:none;stroke:#7a5bc7;stroke-width:.6;stroke-dasharray:.6 1.4}
.site{fill:none;stroke:#00a37a;stroke-width:1.4;stroke-dasharray:4 2}
.label{font-size:4.5px;font-weight:bold;paint-order:stroke;stroke:#06352a;stroke-width:1.6px;stroke-linejoin:round}
.glyph{text-anchor:middle;font-weight:bold;paint-order:stroke;stroke:#11151c;stroke-width:1px}
</style>
)";

class SvgPainter {
 public:
  explicit SvgPainter(const Scene& scene)
      : scene_(scene), size_(scene.grid.size()), kinds_(scene.tiles.size()) {
    TileClassifier classifier(scene.types);
    std::vector<bool> known(scene.tiles.size());
    for (const TileId id : scene.grid.cells()) {
      if (known[id]) continue;
      known[id] = true;
      kinds_[id] = classifier.classify(scene.tiles.text(id));
    }
  }

  int left(Coord at) const { return at.x * svg_cell; }
  int top(Coord at) const { return ((at.z - 1) * (size_.y + 1) + size_.y - at.y + 1) * svg_cell; }

  std::string cells() {
    for (int z = 1; z <= size_.z; ++z) {
      if (size_.z > 1) {
        texts_ += fmt::format("<text x=\"{}\" y=\"{}\">z {}</text>\n", svg_cell,
                              top({1, size_.y, z}) - 3, z);
      }
      for (int y = 1; y <= size_.y; ++y) paint_row(y, z);
    }
    std::string svg;
    for (const std::string_view name : {"floor", "wall", "window", "door", "hazard", "marks",
                                        "areas", "pipe", "cable", "objects"}) {
      if (!paths_[name].empty()) {
        svg += fmt::format("<path class=\"{}\" d=\"{}\"/>\n", name, paths_[name]);
      }
    }
    return svg + texts_;
  }

 private:
  const TileKind& kind_at(Coord at) const {
    return size_.holds(at) ? kinds_[scene_.grid[at]] : outside_;
  }

  void paint_row(int y, int z) {
    constexpr std::array<std::string_view, 7> grounds = {"floor", "wall",   "window", "door",
                                                         "",      "hazard", ""};
    for (Coord start{1, y, z}, at = start; at.x <= size_.x; ++at.x) {
      paint_details(at);
      if (at.x < size_.x && kind_at(at.moved(1, 0)).ground == kind_at(at).ground) continue;
      const std::string_view ground = grounds.at(static_cast<size_t>(kind_at(at).ground));
      const int width = (at.x - start.x + 1) * svg_cell;
      if (!ground.empty()) {
        paths_[ground] += fmt::format("M{} {}h{}v10h-{}z", left(start), top(start), width, width);
      }
      start = at.moved(1, 0);
    }
  }

  void paint_details(Coord at) {
    using Ground = TileKind::Ground;
    const TileKind& cell = kind_at(at);
    const auto draw = [&](std::string_view name, int x, int y, std::string_view rest) {
      paths_[name] += fmt::format("M{} {}{}", left(at) + x, top(at) + y, rest);
    };
    if (cell.ground == Ground::door) draw("marks", 2, 2, "h6v6h-6z");
    if (cell.ground == Ground::window) draw("marks", 2, 8, "l6-6");
    if (cell.ground == Ground::hazard) draw("marks", 1, 7, "l2-4 2 4 2-4 2 4");
    if (cell.objects) draw("objects", 7, 7, "h.01");
    if (cell.cable) draw("cable", 4, 4, "h.01");
    if (cell.pipe) draw("pipe", 6, 6, "h.01");
    for (const auto& [next, line] :
         {std::pair(at.moved(1, 0), "h10"), std::pair(at.moved(0, -1), "v10")}) {
      if (cell.cable && kind_at(next).cable) draw("cable", 4, 4, line);
      if (cell.pipe && kind_at(next).pipe) draw("pipe", 6, 6, line);
      if (size_.holds(next) && cell.area != kind_at(next).area) {
        next.x > at.x ? draw("areas", 10, 0, "v10") : draw("areas", 0, 10, "h10");
      }
    }
    if (scene_.glyphs.empty()) return;
    if (const std::string& glyph = scene_.glyphs[scene_.grid[at]]; !glyph.empty() && glyph != "#") {
      texts_ += fmt::format("<text class=\"glyph\" x=\"{}\" y=\"{}\">{}</text>\n", left(at) + 5,
                            top(at) + 7, markup_escaped(glyph));
    }
  }

  const Scene& scene_;
  Size size_;
  std::vector<TileKind> kinds_;
  TileKind outside_;
  std::map<std::string_view, std::string> paths_;
  std::string texts_;
};

}  // namespace

std::string paint_svg(const Scene& scene) {
  const Size size = scene.grid.size();
  const int width = (size.x + 2) * svg_cell;
  const int height = (size.z * (size.y + 1) + 1) * svg_cell;
  const int zoom = std::clamp(900 / width, 1, 4);
  SvgPainter painter(scene);
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" width=\"{}\" height=\"{}\" "
      "role=\"img\">\n<title>{}</title>\n{}",
      width, height, width * zoom, height * zoom, markup_escaped(scene.title), svg_style);
  svg += fmt::format("<rect width=\"{}\" height=\"{}\" fill=\"#11151c\"/>\n{}", width, height,
                     painter.cells());
  constexpr size_t most_labels = 60;
  for (const auto& [box, label] : scene.outlines) {
    const Coord corner = box.corner.moved(0, box.size.y - 1);
    svg += fmt::format(
        "<rect class=\"site\" x=\"{}\" y=\"{}\" width=\"{}\" "
        "height=\"{}\"><title>{}</title></rect>\n",
        painter.left(corner), painter.top(corner), box.size.x * svg_cell, box.size.y * svg_cell,
        markup_escaped(label));
    if (scene.outlines.size() <= most_labels) {
      svg += fmt::format("<text class=\"label\" x=\"{}\" y=\"{}\">{}</text>\n",
                         painter.left(corner), painter.top(corner) - 2, markup_escaped(label));
    }
  }
  for (const Scene::Pin& pin : scene.pins) {
    if (!size.holds(pin.at)) continue;
    svg += fmt::format(
        "<g transform=\"translate({} {})\"><title>{}</title><circle r=\"4\" fill=\"{}\" "
        "stroke=\"#fff\"/><text class=\"glyph\" y=\"2\">{}</text></g>\n",
        painter.left(pin.at) + 5, painter.top(pin.at) + 5, markup_escaped(pin.text),
        pin.is_severe ? "#c0262d" : "#9a6700", pin.is_severe ? "x" : "!");
  }
  return svg + "</svg>\n";
}

}  // namespace mapgraft
