// The pictures of a change: one sheet for the Markdown, or one picture a side for the page.
#include "tools/check/lint.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/draw/render/layout.hpp"
#include "tools/draw/render/painters.hpp"
#include "tools/draw/view.hpp"

namespace mapgraft {
namespace {

// The box with enough around it to tell the room by, as far as the map has that.
Box with_surroundings(const Box& box, Size map) {
  constexpr Size least{15, 13, 1};
  Box wide = box.widened(view_margin);
  const auto grow = [](int& start, int& length, int wanted, int room) {
    const int grown = std::min(std::max(length, wanted), room);
    start = std::clamp(start - (grown - length) / 2, 1, room - grown + 1);
    length = grown;
  };
  grow(wide.corner.x, wide.size.x, least.x, map.x);
  grow(wide.corner.y, wide.size.y, least.y, map.y);
  return wide;
}

// The last two words of an area's path. It stands just above the area's cells, so that it hides
// none of them, on a row that no other label has.
Scene::Overlay label_of(std::string_view area, const std::vector<Coord>& cells, const Box& box,
                        Pixel colour, std::set<int>& taken_rows) {
  const size_t cut = area.substr(0, area.rfind('/')).rfind('/');
  const std::string_view text = area.substr(cut == nowhere ? 0 : cut + 1).substr(0, 60);
  Image image(static_cast<int>(text.size()) * letter_width + 6, line_height + 2, space_colour);
  draw_text(image, text, 4, 3, colour);
  Coord at = *std::ranges::max_element(cells, {}, &Coord::y);
  const int top = box.far_corner().y;
  for (int tries = box.size.y; tries > 0; --tries) {
    at.y = at.y == top ? box.corner.y : at.y + 1;
    if (taken_rows.insert(at.y).second) break;
  }
  Scene::Overlay label{Sprite(image), {at}};
  const int cell_left = (at.x - box.corner.x) * cell_pixels;
  label.sprite.left =
      std::max(std::min(cell_left, box.size.x * cell_pixels - image.width), 0) - cell_left;
  return label;
}

// Sprites do not show areas, so these cells are tinted by theirs, and each area is named.
void tint_areas(Scene& scene, const std::vector<Repaint>& repaints,
                const std::vector<Coord>& repainted) {
  constexpr std::array<uint32_t, 6> colours = {0xffb02e, 0x2ec5ff, 0x7dff5c,
                                               0xc58bff, 0xff6b5c, 0xf5f56b};
  constexpr uint8_t alpha = 80;
  std::vector<std::string_view> areas;
  for (const Repaint& it : repaints) {
    if (!is_among(it.before, areas)) areas.emplace_back(it.before);
    if (!is_among(it.after, areas)) areas.emplace_back(it.after);
  }
  std::map<std::string, std::vector<Coord>, std::less<>> cells;
  for (const Coord at : repainted) {
    const Layers layers(scene.tiles->text(scene.cells[at.into_box(scene.kept.corner)]));
    cells[std::string(layers.area)].push_back(at);
  }
  std::vector<Scene::Overlay> labels;
  std::set<int> taken_rows;
  for (size_t i = 0; i < areas.size(); ++i) {
    const auto found = cells.find(areas[i]);
    if (found == cells.end()) continue;
    Pixel colour = Pixel::of(colours.at(i % colours.size()));
    labels.push_back(label_of(areas[i], found->second, scene.box, colour, taken_rows));
    colour.alpha = alpha;
    scene.overlays.push_back({Sprite(Image(cell_pixels, cell_pixels, colour)), found->second});
  }
  std::ranges::move(labels, std::back_inserter(scene.overlays));
}

}  // namespace

std::optional<Coord> pin_in(const MapChange& shown, const MapChange& finding) {
  if (!finding.finding || shown.map != finding.map) return std::nullopt;
  const Finding& about = *finding.finding;
  // A problem of one variant is not in the picture of another.
  if (finding.file != (shown.on_map ? shown.file : shown.map) &&
      (shown.on_map || !about.at_is_on_map))
    return std::nullopt;
  std::optional<Coord> at = about.at;
  if (const std::optional<Coord> in_file = about.at_is_on_map ? about.in_variant : about.at;
      in_file && shown.on_map)
    at = shown.on_map(*in_file);
  const auto holds_it = [&](const ChangeView& view) { return at && view.box.holds(*at); };
  return std::ranges::any_of(shown.views, holds_it) ? at : std::nullopt;
}

// The changed cells of a level that are in another area afterwards.
std::vector<Coord> Comparer::repainted_cells(const Shown& before, const Shown& after,
                                             const Box& level) {
  std::vector<Coord> cells;
  if (before.grid == nullptr || after.grid == nullptr) return cells;
  for (const ChangedCell& cell : changed_cells(before, after, level)) {
    const Layers old_layers(cell.before), new_layers(cell.after);
    if (!cell.before.empty() && !cell.after.empty() && old_layers.area != new_layers.area &&
        (before.changed.contains(cell.at) || after.changed.contains(cell.at)))
      cells.push_back(cell.at);
  }
  return cells;
}

std::optional<Scene> Comparer::scene_of(const Shown& side, const Box& level) const {
  if (side.grid == nullptr || !level.overlaps(side.grid->box())) return std::nullopt;
  Scene scene(side.open->editor.tiles, *side.grid, level.intersected(side.grid->box()),
              options_.is_schematic ? side.open->schematic() : side.open->best_looks());
  scene.changed = side.changed;
  scene.lifts_changed_wiring = true;
  return scene;
}

// A change to what lies under the floor would not show otherwise.
bool Comparer::has_to_show_wiring(const MapChange& change, const Shown& side) const {
  if (side.grid == nullptr) return false;
  if (options_.shows_wiring || options_.is_schematic || side.open->sprites() == nullptr)
    return true;
  if (change.finding) return is_about_wiring(change.finding->name);
  return std::ranges::any_of(change.atoms, [&](const AtomChange& it) {
    return !it.path.empty() && side.open->sprites()->lies_under_floors(it.path);
  });
}

// Before is on the left. A box that is large for a page is drawn at a smaller scale.
void Comparer::add_picture(MapChange& change, const Shown& before, const Shown& after,
                           const Box& box) {
  constexpr int usual_side = 2048;
  if (!options_.wants_pictures) return;
  if (diff_.drawn == limits::diff_pictures)
    return diff_.warnings.add(
        {}, fmt::format("only the first {} changes have a picture", limits::diff_pictures));
  const Box both = (before.grid != nullptr ? before : after)
                       .grid->box()
                       .united((after.grid != nullptr ? after : before).grid->box());
  const Box wide = with_surroundings(box, both.size);
  const Picture blank{
      .title = "",
      .scale = options_.scale != 0
                   ? options_.scale
                   : std::clamp(usual_side / std::max(wide.size.x, wide.size.y), 1, cell_pixels),
      .shows_wiring = has_to_show_wiring(change, before) || has_to_show_wiring(change, after)};
  Picture sheet = blank;
  sheet.columns = before.grid != nullptr && after.grid != nullptr ? 2 : 1;
  sheet.has_rulers = true;
  SpriteCounts unused;
  for (int z = box.corner.z; z <= box.far_corner().z; ++z) {
    ChangeView view{{{wide.corner.x, wide.corner.y, z}, {wide.size.x, wide.size.y, 1}}};
    const std::vector<Coord> repainted =
        change.repaints.empty() ? std::vector<Coord>() : repainted_cells(before, after, view.box);
    for (const Shown* side : {&before, &after}) {
      std::optional<Scene> scene = scene_of(*side, view.box);
      if (!scene) continue;
      tint_areas(*scene, change.repaints, repainted);
      if (options_.wants_page) {
        Picture alone = blank;
        alone.scenes.push_back(*scene);
        (side == &before ? view.before : view.after) = {scene->box, paint_png(alone, unused)};
      } else {
        const char* name = side == &before ? "before" : "after";
        scene->caption = {both.size.z > 1 ? fmt::format("{}, z {}", name, z) : name};
        sheet.scenes.push_back(std::move(*scene));
      }
    }
    if (view.before || view.after) change.views.push_back(std::move(view));
  }
  if (!sheet.scenes.empty()) {
    change.picture = diff_.pictures.size();
    diff_.pictures.push_back(paint_png(sheet, unused));
  }
  if (change.picture || !change.views.empty()) ++diff_.drawn;
}

void Comparer::add_picture_of_finding(MapChange& change) {
  if (!options_.wants_page || !after_.open || !change.finding || change.file != name_) return;
  const std::optional<Coord> at = change.finding->at;
  const Shown after{after_.open.get(), &after_.open->project.map.grid};
  const auto pins_it = [&](const MapChange& shown) { return pin_in(shown, change).has_value(); };
  if (at && after.grid->size().holds(*at) && std::ranges::none_of(diff_.changes, pins_it))
    add_picture(change, {}, after, {*at, {}});
}

}  // namespace mapgraft
