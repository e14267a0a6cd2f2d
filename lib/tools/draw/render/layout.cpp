#include "tools/draw/render/layout.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/unicode.hpp"

namespace mapgraft {
namespace {

// Breaks lines at blanks where it can. What does not fit in a few is cut.
std::vector<std::string> wrapped(const std::vector<std::string>& lines, size_t columns) {
  constexpr int most_parts = 8;
  std::vector<std::string> parts;
  for (const std::string& line : lines) {
    const std::string valid = as_utf8(line);
    std::string_view rest = valid;
    for (int part = 1; !rest.empty() && part <= most_parts; ++part) {
      std::string_view after = rest;
      for (size_t count = 0; count < columns && take_character(after);) ++count;
      size_t end = rest.size() - after.size();
      const size_t blank = after.empty() ? 0 : rest.rfind(' ', end);
      if (blank > 0 && blank != std::string_view::npos && part < most_parts) end = blank;
      parts.emplace_back(rest.substr(0, end));
      rest.remove_prefix(end + (rest.substr(end).starts_with(' ') ? 1 : 0));
    }
  }
  return parts;
}

}  // namespace

std::vector<int> ruler_marks(int first, int last, int cells) {
  int step = 1;
  for (int round = 0; step < cells; ++round) step = round % 3 == 1 ? step / 2 * 5 : step * 2;
  std::vector<int> marks;
  for (int at = (first + step - 1) / step * step; at <= last; at += step) marks.push_back(at);
  return marks.empty() ? std::vector{first} : marks;
}

SheetLayout::SheetLayout(const Picture& picture, int scale, uint64_t most_pixels) {
  const std::vector<Scene>& scenes = picture.scenes;
  const bool is_bare = scenes.size() == 1 && scenes[0].caption.empty();
  const int gap = is_bare ? 0 : sheet_gap;
  int64_t column = is_bare ? 0 : narrowest_column;
  for (const Scene& scene : scenes) {
    column = std::max(column, int64_t{scene.box.size.x} * scale);
    const auto digits = static_cast<int>(std::to_string(scene.box.far_corner().y).size());
    if (picture.has_rulers) ruler_width = std::max(ruler_width, digits * letter_width + 2);
  }
  const int64_t pitch = ruler_width + column + gap;
  const size_t columns = std::clamp<size_t>(picture.columns, 1, scenes.size());
  const int64_t across = gap + static_cast<int64_t>(columns) * pitch;
  int64_t down = gap;
  const auto require_room = [&](int64_t more) {
    const auto pixels = static_cast<uint64_t>(across) * static_cast<uint64_t>(down + more);
    if (pixels <= most_pixels) return;
    throw Error(
        ErrorCode::limit, {},
        fmt::format("this picture would have over {} pixels, which is the limit", most_pixels),
        "draw a part of it with --z, --site or --box, or give a smaller --scale");
  };
  for (size_t first = 0; first < scenes.size(); first += columns) {
    const size_t end = std::min(first + columns, scenes.size());
    int caption_height = 0;
    int64_t tallest = 0;
    for (size_t i = first; i < end; ++i) {
      const Size size = scenes[i].box.size;
      tallest = std::max(tallest, int64_t{size.y} * scale);
      require_room(tallest);
      panels.push_back(
          {static_cast<int>(gap + ruler_width + static_cast<int64_t>(i - first) * pitch), 0,
           size.x * scale, size.y * scale, static_cast<int>(down),
           wrapped(scenes[i].caption, static_cast<size_t>(column / letter_width))});
      caption_height =
          std::max(caption_height, static_cast<int>(panels[i].caption.size()) * line_height);
    }
    if (picture.has_rulers) caption_height += line_height;
    for (size_t i = first; i < end; ++i) panels[i].top = static_cast<int>(down) + caption_height;
    down += caption_height + tallest + gap;
  }
  width = static_cast<int>(across);
  height = static_cast<int>(down);
}

std::vector<Shape> marks_of(const Scene& scene, int scale) {
  const int thick = std::clamp(2 * cell_pixels / scale, 2, cell_pixels / 2);
  std::vector<Shape> shapes;
  const auto add_sides = [&](Ink ink, const Box& box, Joins sides) {
    const int left = (box.corner.x - scene.box.corner.x) * cell_pixels;
    const int top = (scene.box.far_corner().y - box.far_corner().y) * cell_pixels;
    const int across = box.size.x * cell_pixels;
    const int down = box.size.y * cell_pixels;
    if ((sides & ends::north) != 0) shapes.push_back({ink, left, top, across, thick});
    if ((sides & ends::south) != 0)
      shapes.push_back({ink, left, top + down - thick, across, thick});
    if ((sides & ends::west) != 0) shapes.push_back({ink, left, top, thick, down});
    if ((sides & ends::east) != 0) shapes.push_back({ink, left + across - thick, top, thick, down});
  };
  for (const Scene::Outline& outline : scene.outlines) {
    if (outline.box.overlaps(scene.box))
      add_sides(Ink::site, outline.box.intersected(scene.box), ends::sides);
  }
  for (const Coord at : scene.changed) {
    if (!scene.box.holds(at)) continue;
    Joins open = 0;
    for (const Neighbour& it : neighbours) {
      if (it.needs == 0 && !scene.changed.contains(at.moved(it.step))) open |= it.bit;
    }
    add_sides(Ink::changed, {at, {}}, open);
  }
  return shapes;
}

}  // namespace mapgraft
