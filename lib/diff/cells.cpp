// The cells that have changed: those that the map draws, and those that its config paints.
#include "base/json_writer.hpp"
#include "base/path.hpp"
#include "base/union_find.hpp"
#include "diff/comparer.hpp"
#include "engine/seeded_chooser.hpp"
#include "formats/toml/reader.hpp"
#include "preview/view.hpp"
#include "render/painters.hpp"

namespace mapgraft {
namespace {

// Parts the cells into patches that lie well apart, so that each gets a picture of its own.
std::vector<std::vector<ChangedCell>> patches_of(const std::vector<ChangedCell>& cells) {
  constexpr int block = 4;
  const auto block_of = [](Coord at) { return Coord{at.x / block, at.y / block, at.z}; };
  std::map<Coord, size_t> blocks;
  for (const ChangedCell& cell : cells) blocks.try_emplace(block_of(cell.at), blocks.size());
  UnionFind sets;
  for (const auto& [at, number] : blocks) {
    for (const Neighbour& it : neighbours) {
      if (const auto next = blocks.find(at.moved(it.step.x, it.step.y)); next != blocks.end())
        sets.join(number, next->second);
    }
  }
  std::map<size_t, size_t> numbers;
  std::vector<std::vector<ChangedCell>> patches;
  for (const ChangedCell& cell : cells) {
    const auto [known, is_new] =
        numbers.try_emplace(sets.leader_of(blocks[block_of(cell.at)]), patches.size());
    if (is_new) patches.emplace_back();
    patches[known->second].push_back(cell);
  }
  return patches;
}

// Runs all that paints, whatever its chance, and fills no site.
class PaintOnlyChooser final : public SeededChooser {
 public:
  using SeededChooser::SeededChooser;
  const ForcedChoice* forced(const Decision& decision) override {
    return decision.site || std::holds_alternative<TurnsMap>(decision.op->effect) ? &none_ : &run_;
  }

 private:
  ForcedChoice none_{ForcedChoice::Source::pick, "none"};
  ForcedChoice run_{ForcedChoice::Source::pick, "run"};
};

TileGrid painted_map(OpenProject& open, const std::string& name_for_dice) {
  PaintOnlyChooser chooser(open.request.seed, name_for_dice);
  TileGrid grid = open.roller.roll(chooser, open.request.options.values).grid;
  open.editor.tiles.flatten(grid);
  return grid;
}

// A config without its comments and its layout, or "" if there is none.
std::string meaning_of(const Files& files, const std::string& path) {
  if (files.kind(path) != FileKind::file) return "";
  try {
    const Source source = Source::read(files, path);
    return JsonWriter()
        .value(path::has_extension(path, ".toml") ? read_toml(source) : read_jsonc(source))
        .take();
  } catch (const Error& error) {
    return error.cause;
  }
}

std::set<std::string> configs_of(const MapVersion& version) {
  std::set<std::string> names;
  for (const auto& [name, hash] : version.inputs) {
    if (path::has_extension(name, ".jsonc") || path::has_extension(name, ".toml"))
      names.insert(name);
  }
  return names;
}

}  // namespace

std::vector<ChangedCell> Comparer::changed_cells(const Shown& before, const Shown& after,
                                                 const Box& box) {
  const auto tile_at = [](const Shown& side, Coord at) {
    return side.grid != nullptr && side.grid->size().holds(at)
               ? side.open->editor.tiles.text((*side.grid)[at])
               : std::string_view();
  };
  std::vector<ChangedCell> cells;
  box.for_each([&](Coord at) {
    const ChangedCell cell{at, tile_at(before, at), tile_at(after, at)};
    if (differs(cell)) cells.push_back(cell);
  });
  return cells;
}

// Before is on the left. A box that is large for a page is drawn at a smaller scale.
void Comparer::add_picture(MapChange& change, const Shown& before, const Shown& after,
                           const Box& box) {
  constexpr int usual_side = 2048;
  if (!options_.wants_pictures) return;
  if (diff_.pictures.size() == limits::diff_pictures)
    return diff_.warnings.add(
        {}, fmt::format("only the first {} changes have a picture", limits::diff_pictures));
  const Box wide = box.widened(view_margin);
  Picture picture{.title = "",
                  .columns = before.grid != nullptr && after.grid != nullptr ? 2U : 1U};
  picture.scale = options_.scale != 0
                      ? options_.scale
                      : std::clamp(usual_side / std::max(wide.size.x, wide.size.y), 1, cell_pixels);
  picture.shows_wiring = options_.shows_wiring;
  for (int z = box.corner.z; z <= box.far_corner().z; ++z) {
    for (const auto& [side, name] : {std::pair(&before, "before"), std::pair(&after, "after")}) {
      const Box level{{wide.corner.x, wide.corner.y, z}, {wide.size.x, wide.size.y, 1}};
      if (side->grid == nullptr || !level.overlaps(side->grid->box())) continue;
      LookSource& looks =
          options_.is_schematic ? side->open->schematic() : side->open->best_looks();
      Scene& scene = picture.scenes.emplace_back(side->open->editor.tiles, *side->grid,
                                                 level.intersected(side->grid->box()), looks);
      scene.caption = {side->grid->size().z > 1 ? fmt::format("{}, z {}", name, z) : name};
      scene.changed = side->changed;
      // A change to what lies under the floor would not show otherwise.
      picture.shows_wiring =
          picture.shows_wiring || &looks == &side->open->schematic() ||
          std::ranges::any_of(change.atoms, [&](const AtomChange& it) {
            return !it.path.empty() && side->open->sprites()->lies_under_floors(it.path);
          });
    }
  }
  if (picture.scenes.empty()) return;
  SpriteCounts unused;
  change.picture = diff_.pictures.size();
  diff_.pictures.push_back(paint_png(picture, unused));
}

void Comparer::add_patches(Shown before, Shown after, const std::vector<ChangedCell>& cells,
                           const MapChange& like) {
  for (const std::vector<ChangedCell>& patch : patches_of(cells)) {
    MapChange change = like;
    Box box{patch[0].at, {}};
    after.changed.clear();
    for (const ChangedCell& cell : patch) {
      box = box.united({cell.at, {}});
      after.changed.insert(cell.at);
    }
    before.changed = after.changed;
    change.box = box;
    change.atoms = find_atom_changes(patch);
    add_picture(change, before, after, box);
    diff_.changes.push_back(std::move(change));
  }
}

void Comparer::compare_cells() {
  const auto drawn = [](const MapVersion& it) {
    return it.open ? Shown{it.open.get(), &it.open->project.map.grid} : Shown{};
  };
  const Shown before = drawn(before_);
  const Shown after = drawn(after_);
  MapChange change{MapChange::Kind::map, "changed", name_, name_};
  if (before.grid == nullptr || after.grid == nullptr) {
    const TileGrid* only = before.grid != nullptr ? before.grid : after.grid;
    if (only == nullptr) return;
    change.status = after.grid == nullptr ? "removed" : before_.error ? "changed" : "added";
    change.box = only->box();
    change.remark = before_.error && after.grid != nullptr
                        ? "The old map cannot be read: " + before_.error->cause
                        : "It is " + only->size().text() + ".";
    add_picture(change, before, after, only->box());
    return diff_.changes.push_back(std::move(change));
  }
  if (before.grid->size() != after.grid->size())
    change.remark = fmt::format("The map was {}, and is now {}.", before.grid->size().text(),
                                after.grid->size().text());
  add_patches(before, after,
              changed_cells(before, after, before.grid->box().united(after.grid->box())), change);
}

void Comparer::compare_config() {
  if (!before_.open || !after_.open) return;
  const size_t first = diff_.changes.size();
  const auto own_config = [](const MapVersion& it) {
    return it.side.name_of(path::with_extension(it.path, ".jsonc"));
  };
  std::set<std::string> names = configs_of(after_);
  for (const std::string& name : configs_of(before_))
    names.insert(name == own_config(before_) ? own_config(after_) : name);
  for (const std::string& name : names) {
    const std::string old_name = name == own_config(after_) ? own_config(before_) : name;
    const std::string old_text =
        meaning_of(before_.side.files, path::join(before_.side.top, old_name));
    const std::string new_text = meaning_of(after_.side.files, path::join(after_.side.top, name));
    if (old_text != new_text)
      diff_.changes.push_back({MapChange::Kind::config,
                               old_text.empty()   ? "added"
                               : new_text.empty() ? "removed"
                                                  : "changed",
                               name_, name});
  }
  if (diff_.changes.size() == first) return;

  const std::string name_for_dice = after_.open->request.map_file_name();
  const TileGrid old_grid = painted_map(*before_.open, name_for_dice);
  const TileGrid new_grid = painted_map(*after_.open, name_for_dice);
  const Shown before{before_.open.get(), &old_grid};
  const Shown after{after_.open.get(), &new_grid};
  std::vector<ChangedCell> cells = changed_cells(before, after, new_grid.box());
  const Map& old_map = before_.open->project.map;
  const Map& new_map = after_.open->project.map;
  std::erase_if(cells, [&](const ChangedCell& cell) {
    return !old_map.grid.size().holds(cell.at) ||
           differs({cell.at, old_map.tile_at(cell.at), new_map.tile_at(cell.at)});
  });
  MapChange like = diff_.changes[first];
  like.remark = "This is what its operations paint if all of them run, with seed " +
                after_.open->request.seed + ".";
  if (!cells.empty()) diff_.changes.erase(diff_.changes.begin() + static_cast<ptrdiff_t>(first));
  add_patches(before, after, cells, like);
}

}  // namespace mapgraft
