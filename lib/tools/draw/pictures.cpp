#include "tools/draw/pictures.hpp"

#include "base/path.hpp"
#include "tools/draw/atom_changes.hpp"
#include "tools/draw/render/layout.hpp"

namespace mapgraft {
namespace {

Box turned(const Box& box, Turn turn, Size map) {
  return Box::between(turn.of(box.corner, map), turn.of(box.far_corner(), map));
}

std::string variant_title(const Variant& variant) {
  return variant.has_own_name ? variant.name : "variant " + variant.name;
}

// A module is often named for its key, which then need not be said twice.
std::string label_of(const Choice& choice) {
  const std::string op = choice.label.substr(choice.label.rfind('/') + 1);
  const std::string& name = choice.variant->name;
  return name.starts_with(op + "_") ? name : op + ": " + name;
}

// Makes the scenes of one roll.
class RollScenes {
 public:
  RollScenes(DrawnProject& open, const Roll& roll, const PictureSetting& setting)
      : open_(open),
        roll_(roll),
        setting_(setting),
        drawn_size_(roll.grid.size()),
        grid_(open.finished(roll.grid, roll.turn)) {}

  const TileGrid& grid() const { return grid_; }

  // A box of the drawn map, with its margin, as boxes of the finished one: one for each level.
  std::vector<Box> around(const Box& drawn) const {
    const Box wide = turned(drawn, roll_.turn, drawn_size_).widened(view_margin);
    std::vector<Box> boxes = setting_.view.boxes_in(grid_.size());
    std::erase_if(boxes, [&](const Box& level) { return !level.overlaps(wide); });
    for (Box& box : boxes) box = box.intersected(wide);
    return boxes;
  }

  // With `before`, the cells that differ from it are marked.
  Scene scene(const Box& box, std::vector<std::string> caption, const TileGrid* before) const {
    if (grid_.size().z > 1) caption.push_back(fmt::format("z {}", box.corner.z));
    Scene made(open_.editor.tiles, grid_, box, setting_.looks);
    made.caption = std::move(caption);
    if (before != nullptr) {
      const TileTable& tiles = open_.editor.tiles;
      const AtomFilter counts = [&](const Atom& atom) { return !open_.is_marker(atom.path); };
      box.for_each([&](Coord at) {
        if ((*before)[at] != grid_[at] &&
            !have_same_atoms(tiles.text((*before)[at]), tiles.text(grid_[at]), counts))
          made.changed.insert(at);
      });
    }
    if (setting_.is_annotated) annotate(made);
    return made;
  }

 private:
  void annotate(Scene& scene) const {
    for (const Choice& choice : roll_.choices) {
      const Box box = turned(choice.box, roll_.turn, drawn_size_);
      if (choice.variant != nullptr && box.overlaps(scene.box))
        scene.outlines.push_back({box, label_of(choice)});
    }
    const Decisions decisions = decisions_of(roll_.choices);
    for (const LocatedFinding& it : setting_.findings) {
      const Finding& finding = *it.finding;
      if (!it.at || (finding.is_fault && !roll_.error) || !it.is_in(decisions, open_.request.seed))
        continue;
      const Coord at = roll_.turn.of(*it.at, drawn_size_);
      if (scene.box.holds(at))
        scene.pins.push_back(
            {at, finding.name + ": " + finding.message, finding.is_fault || finding.is_error});
    }
  }

  DrawnProject& open_;
  const Roll& roll_;
  const PictureSetting& setting_;
  Size drawn_size_;
  TileGrid grid_;
};

// The roll's variants that lie in no other. On a large map they are what is worth a close look.
std::vector<const Choice*> outermost_variants(const Roll& roll) {
  std::vector<const Choice*> found;
  for (const Choice& choice : roll.choices) {
    const auto holds_it = [&](const Choice* outer) {
      return outer->box.united(choice.box) == outer->box;
    };
    if (choice.variant != nullptr && std::ranges::none_of(found, holds_it))
      found.push_back(&choice);
  }
  return found;
}

// Puts a variant that cannot be inserted where it would go, as far as it fits.
void paste_failing(DrawnProject& open, const Choice& choice, TileGrid& grid) {
  const Box box = box_of(open, choice);
  const TileGrid cells = open.cells_of(*choice.variant);
  if (box.size == cells.size())
    open.editor.paste(cells, grid, *choice.insertion, *choice.variant, {box, {}});
}

Picture empty_picture(const DrawnProject& open, const View& view) {
  return {.title = std::string(path::name_of(open.request.map_path)),
          .scale = view.scale,
          .progress = open.request.options.progress};
}

// A sheet fits the column of a page on GitHub, so that its captions are not shrunk there.
void fit_to_column(Picture& sheet) {
  constexpr int room = 814 - sheet_gap;
  constexpr int least_to_share_a_row = 24;  // pixels a cell
  const int cells = sheet.scenes[0].box.size.x;
  if (sheet.scale == 0) {
    const int for_two = (room / 2 - sheet_gap) / cells;
    sheet.scale = std::clamp(for_two >= least_to_share_a_row ? for_two : (room - sheet_gap) / cells,
                             1, cell_pixels);
  }
  const int64_t column = std::max<int64_t>(int64_t{cells} * sheet.scale, narrowest_column);
  sheet.columns = static_cast<size_t>(std::max<int64_t>(room / (column + sheet_gap), 1));
}

void require_scenes(const Picture& picture) {
  if (picture.scenes.empty())
    throw Error(ErrorCode::argument, {}, "the site does not reach that level of the map");
}

}  // namespace

Picture picture_of_roll(DrawnProject& open, const Roll& roll, const Choice* site,
                        const PictureSetting& setting) {
  constexpr int large_side = 64;
  constexpr size_t most_sites = 100;
  const View& view = setting.view;
  const RollScenes scenes(open, roll, setting);
  const Size size = scenes.grid().size();
  const TileGrid drawn =
      setting.is_annotated ? open.finished(open.project.map.grid, roll.turn) : TileGrid();
  Picture picture = empty_picture(open, view);
  const auto add = [&](const std::vector<Box>& boxes, const std::vector<std::string>& caption) {
    for (const Box& box : boxes) {
      picture.scenes.push_back(scenes.scene(box, caption, setting.is_annotated ? &drawn : nullptr));
      if (boxes.size() == 1 && caption.empty()) picture.scenes.back().caption.clear();
    }
  };
  if (site != nullptr) {
    add(scenes.around(box_of(open, *site)), {});
    require_scenes(picture);
  } else if (setting.is_annotated && !view.box && std::max(size.x, size.y) > large_side &&
             roll.choices.size() <= most_sites) {
    for (const Choice* choice : outermost_variants(roll))
      add(scenes.around(choice->box), {Pick{choice->label, choice->site, ""}.key()});
    const auto is_narrow = [](const Scene& it) { return it.box.size.x <= large_side / 2; };
    if (picture.scenes.size() > 1 && std::ranges::all_of(picture.scenes, is_narrow))
      picture.columns = 2;
  }
  if (picture.scenes.empty()) add(view.boxes_in(size), {});
  return picture;
}

Picture sheet_of_variants(DrawnProject& open, const Choice& site, const PictureSetting& setting) {
  const Insertion& insertion = *site.insertion;
  const std::vector<Variant>& variants = insertion.pool.variants();
  const auto is_the_site = [&](const Choice& it) {
    return it.op == site.op && it.site == site.site;
  };
  const auto roll_picking = [&](const Variant* variant) {
    if (variant == nullptr) return roll_with(open, {{site.label, site.site, "none"}});
    const std::vector<Turn> exact = open.editor.exact_turns(insertion, *variant);
    const Turn turn = exact.empty() ? insertion.turns_for(*variant)[0] : exact[0];
    return roll_with(open, {{site.label, site.site, insertion.pick_text(*variant, turn)}});
  };
  const Roll original = roll_picking(nullptr);
  Box reach = box_of(open, site);
  for (const Variant& variant : variants) {
    const Roll roll = roll_picking(&variant);
    if (const auto choice = std::ranges::find_if(roll.choices, is_the_site);
        choice != roll.choices.end())
      reach = reach.united(box_of(open, *choice));
  }
  const RollScenes before(open, original, setting);
  const std::vector<Box> boxes = before.around(reach);
  Picture picture = empty_picture(open, setting.view);
  for (const Box& box : boxes) picture.scenes.push_back(before.scene(box, {"as drawn"}, nullptr));
  require_scenes(picture);
  std::vector<std::string> as_drawn;  // the variants that change nothing
  for (const Variant& variant : variants) {
    Roll roll = roll_picking(&variant);
    std::vector<std::string> caption = {variant_title(variant)};
    if (roll.error) {
      caption.push_back("this roll fails: " + roll.error->cause);
      if (roll.grid.size() != original.grid.size()) roll.grid = original.grid;
      if (!roll.choices.empty() && is_the_site(roll.choices.back()) &&
          roll.choices.back().variant != nullptr) {
        roll.grid = original.grid;
        paste_failing(open, roll.choices.back(), roll.grid);
      }
    }
    roll.turn = original.turn;
    const RollScenes after(open, roll, setting);
    std::vector<Scene> scenes;
    for (const Box& box : boxes) {
      scenes.push_back(after.scene(box, caption, &before.grid()));
      scenes.back().is_failing = roll.error.has_value();
    }
    if (roll.error ||
        !std::ranges::all_of(scenes, [](const Scene& it) { return it.changed.empty(); })) {
      std::ranges::move(scenes, std::back_inserter(picture.scenes));
    } else {
      as_drawn.push_back(caption[0]);
    }
  }
  for (size_t i = 0; i < boxes.size() && !as_drawn.empty(); ++i)
    picture.scenes[i].caption[0] = "as drawn, and " + joined(as_drawn, ", ");
  fit_to_column(picture);
  return picture;
}

}  // namespace mapgraft
