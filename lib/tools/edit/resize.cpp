#include "tools/edit/resize.hpp"

#include "base/text.hpp"
#include "tools/edit/config_editor.hpp"
#include "tools/edit/edited_project.hpp"
#include "tools/edit/variant_copies.hpp"
#include "tools/search/atom_counts.hpp"

namespace mapgraft {
namespace {

// Takes the atoms that pass the test off a cell, and returns them.
template <class Test>
std::string lift_atoms(Map& map, Coord at, Test test) {
  std::string lifted;
  map.grid[at] = map.tiles.intern(
      with_atoms_changed(map.tile_at(at), [&](const Atom& atom) -> std::string_view {
        if (!test(atom)) return atom.text;
        append_atoms(lifted, atom.text);
        return "";
      }));
  return lifted;
}

class Resizer {
 public:
  Resizer(const Files& files, const std::string& map_path, const ResizeOptions& options)
      : options_(options), open_(files, map_path, options.run, &code_), edits_(files, options) {}

  EditResult run() {
    refuse_other_kinds();
    const Box old = find_old_box();
    size_ = {options_.box.size.x, options_.box.size.y, old_size_.z};
    padding_ = {old.corner.x - options_.box.corner.x, old.corner.y - options_.box.corner.y};
    if (size_ == old_size_ && padding_ == Step{}) {
      edits_.say("nothing to change: the site has this box already");
      return edits_.finish();
    }
    refuse_shared_variants();
    const Step shift = move_markers();
    std::map<size_t, std::vector<const Variant*>> by_file;
    for (const Variant& variant : insertion_.pool.variants())
      by_file[variant.source->number].push_back(&variant);
    for (const auto& [number, variants] : by_file) resize_variants(variants);
    edit_config(
        edits_, open_.request, where_.file,
        [&](const std::string& text) {
          return apply_edits(text,
                             edits_to_set(Source(where_.file, text), where_, new_keys(shift)));
        },
        fmt::format("{} is {}", in_quotes(options_.id), size_.text()));
    require_same_rolls();
    return edits_.finish();
  }

 private:
  [[noreturn]] void refuse(std::string cause, std::string advice = {}) const {
    throw Error(ErrorCode::config, where_, std::move(cause), std::move(advice));
  }

  void refuse_other_kinds() const {
    if (insertion_.only_site || insertion_.pool.variants()[0].anchor)
      refuse("the variants of this operation have no box in common",
             "make each larger or smaller in a map editor");
    if (!insertion_.listed_sites.empty())
      refuse("this operation lists its \"sites\", and a resize would move their markers",
             "resize it by hand, with that list");
    if (std::ranges::any_of(insertion_.pool.variants(), &Variant::nested))
      refuse("a nested config counts from its variant's box, so another box could change its rolls",
             "resize it by hand, with that config");
    for (const Variant& variant : insertion_.pool.variants()) open_.editor.cut(variant);
  }

  // That of the site which has the most cells in the new box.
  Box find_old_box() {
    std::optional<Box> best;
    uint64_t most = 0;
    for (const PossibleSite* site : sites_) {
      const Box box = box_at_site(open_, insertion_, site->site, old_size_);
      Box wanted = options_.box;
      if (!options_.has_level) wanted.corner.z = box.corner.z;
      if (!site->site.turn.is_none() || !box.overlaps(wanted)) continue;
      const uint64_t shared = box.intersected(wanted).size.cells();
      if (shared > most) best = box;
      most = std::max(most, shared);
    }
    if (best) return *best;
    const auto corners = [&](const PossibleSite* site) {
      const Box box = box_at_site(open_, insertion_, site->site, old_size_);
      return fmt::format("{},{},{},{}", box.corner.x, box.corner.y, box.far_corner().x,
                         box.far_corner().y);
    };
    refuse("the box overlaps no site of this operation",
           sites_.empty() ? "it has none on this map" : "its first is --box " + corners(sites_[0]));
  }

  void refuse_shared_variants() {
    for (const Variant& own : insertion_.pool.variants()) {
      std::optional<std::string> user = others_.find(insertion_, own);
      for_each_variant(open_.project.plan, [&](const Insertion* insertion, const Variant& variant) {
        if (insertion != &insertion_ && variant.source == own.source &&
            variant.box.overlaps(own.box))
          user = "the operation " + in_quotes(insertion->op->info.name());
      });
      if (user)
        refuse(fmt::format("the variant {} serves {} too, whose box would no longer fit it",
                           in_quotes(own.name), *user),
               "give one of the two a copy of the submap file first");
    }
  }

  // Returns how far they have moved.
  Step move_markers() {
    Insertion resized = insertion_;
    resized.site_box = size_;
    const Map& map = open_.project.map;
    Map wanted = map.shallow_copy();
    std::vector<std::pair<Coord, std::string>> moved;
    Step shift{};
    for (const PossibleSite* site : sites_) {
      const Site unturned{site->site.at, {}, site->site.dir};
      const Box box{box_at_site(open_, insertion_, unturned, old_size_)
                        .corner.moved(-padding_.x, -padding_.y),
                    size_};
      const Coord unmoved = box_at_site(open_, resized, unturned, size_).corner;
      shift = {box.corner.x - unmoved.x, box.corner.y - unmoved.y};
      const bool is_drawn = site->origin == PossibleSite::Origin::drawn;
      if (is_drawn)
        require_inside(box, map.grid.size(),
                       fmt::format("the new box of the site at ({})", site->site.at.text()),
                       "the map", site->where);
      if (shift == Step{}) continue;
      if (!is_drawn)
        throw Error(ErrorCode::config, site->where,
                    "this site is not drawn on the map, so its marker cannot be moved",
                    "keep the box's south-west corner where it is");
      moved.emplace_back(site->site.at.moved(shift),
                         lift_atoms(wanted, site->site.at, [&](const Atom& atom) {
                           return insertion_.marker.fits(atom);
                         }));
    }
    for (const auto& [at, marker] : moved) put_atoms(wanted, at, marker);
    const auto place = [](const auto& it) { return fmt::format("({})", it.first.text()); };
    edits_.write_map(open_.request, open_.project.map_path, map, wanted,
                     fmt::format("the insert marker{} at {}", moved.size() == 1 ? " is" : "s are",
                                 joined(list_of(moved, place), ", ")));
    return shift;
  }

  TileGrid padded(Map& file, const Variant& variant) const {
    const Size old = variant.box.size;
    const Size size{old.x + size_.x - old_size_.x, old.y + size_.y - old_size_.y, old.z};
    if (size.x < 1 || size.y < 1)
      refuse(fmt::format("nothing would be left of the variant {}", in_quotes(variant.name)));
    const std::string marker = lift_atoms(file, variant.box.corner, [&](const Atom& atom) {
      return atom.path == insertion_.pool.marker();
    });
    TileGrid piece(size, file.tiles.intern(noop_tile));
    Box{{}, old}.for_each([&](Coord cell) {
      if (size.holds(cell.moved(padding_)))
        piece[cell.moved(padding_)] = file.grid[cell.from_box(variant.box.corner)];
    });
    piece[{}] = file.tiles.intern(join_atoms({marker, file.tiles.text(piece[{}])}));
    return piece;
  }

  // How much of a file is in use without this operation. Another's variant may be all noop.
  Size size_of_the_rest(const Submap& submap, const TileGrid& cells, TileId blank) const {
    Size rest{0, 0, 0};
    const auto include = [&](Coord at) {
      rest = {std::max(rest.x, at.x), std::max(rest.y, at.y), std::max(rest.z, at.z)};
    };
    std::vector<Box> boxes = others_.boxes_in(submap);
    for_each_variant(open_.project.plan, [&](const Insertion* insertion, const Variant& variant) {
      if (insertion != &insertion_ && variant.source == &submap) boxes.push_back(variant.box);
    });
    for (const Box& box : boxes) {
      if (box.overlaps(cells.box())) include(box.intersected(cells.box()).far_corner());
    }
    cells.box().for_each([&](Coord at) {
      if (cells[at] != blank) include(at);
    });
    return rest;
  }

  // They keep their rows and their order, and so their numbers. Whatever else the file has stays
  // where it is, and they are laid out to the east of it.
  void resize_variants(const std::vector<const Variant*>& variants) {
    const Submap& submap = *variants[0]->source;
    Map file = submap.map.shallow_copy();
    std::vector<TileGrid> pieces;
    pieces.reserve(variants.size());
    for (const Variant* variant : variants) pieces.push_back(padded(file, *variant));
    const TileId blank = file.tiles.intern(noop_tile);
    for (const Variant* variant : variants)
      variant->box.for_each([&](Coord at) { file.grid[at] = blank; });
    const Size rest = size_of_the_rest(submap, file.grid, blank);
    file.grid = rest.x == 0 ? TileGrid() : file.grid.cut({{}, rest});

    const int west = rest.x == 0 ? 1 : rest.x + 2;
    std::vector<Box> boxes;
    for (size_t i = 0; i < variants.size(); ++i) {
      Coord corner{west, 1, variants[i]->box.corner.z};
      if (i > 0 && variants[i - 1]->box.corner.y == variants[i]->box.corner.y &&
          boxes.back().corner.z == corner.z) {
        corner = boxes.back().corner.moved(size_.x + 1, 0);
      } else if (i > 0) {
        corner.y = boxes.back().far_corner().y + 2;
      }
      boxes.push_back({corner, pieces[i].size()});
    }
    Box all;
    for (const Box& box : boxes) all = all.united(box);
    grow_to(file, all.size);
    for (size_t i = 0; i < boxes.size(); ++i) file.grid.put(pieces[i], boxes[i].corner);
    edits_.write_map(
        open_.request, submap.path, submap.map, file,
        fmt::format("{} of {}", count_of(variants.size(), "variant"), pieces[0].size().text()));
  }

  Members new_keys(Step shift) const {
    Members keys;
    if (insertion_.site_box)
      keys = {{"submap_size_x", std::to_string(size_.x)},
              {"submap_size_y", std::to_string(size_.y)}};
    if (shift != Step{})
      keys.emplace_back("seed_offset", fmt::format("[{}, {}]", insertion_.seed_offset.x - shift.x,
                                                   insertion_.seed_offset.y - shift.y));
    const bool drops = std::ranges::any_of(insertion_.pool.variants(), [&](const Variant& it) {
      return insertion_.objects_under(it) == MapObjects::drop;
    });
    Box dropped = insertion_.drop_box.value_or(Box{{}, {old_size_.x, old_size_.y}});
    dropped.corner = dropped.corner.moved(padding_);
    const Box whole{{}, {size_.x, size_.y}};
    if (!drops || !dropped.overlaps(whole)) return keys;
    dropped = dropped.intersected(whole);
    if (dropped != whole || insertion_.drop_box)
      keys.emplace_back("drop_box",
                        fmt::format("[{}, {}, {}, {}]", dropped.corner.x, dropped.corner.y,
                                    dropped.far_corner().x, dropped.far_corner().y));
    return keys;
  }

  static std::vector<Change> changes_of(OpenProject& open, const Insertion& insertion,
                                        std::vector<const SiteOption*>& options) {
    std::vector<Change> changes;
    Analysis& analysis = open.analysis();
    analysis.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      for (const SiteOption& option : served.options) {
        if (step.insertion != &insertion || !option.fault.empty()) continue;
        changes.push_back(change_by(analysis, insertion, analysis.map.sites[served.site],
                                    *option.variant, option.placement));
        options.push_back(&option);
      }
    });
    return changes;
  }

  // Each variant is compared at each site and in each turn. Whole rolls then show what the other
  // operations make of the new box.
  void require_same_rolls() {
    constexpr const char* about_turns =
        "a variant turns about the middle of its box, so add as many cells on each side";
    OpenProject after(edits_.files(), open_.project.map_path, options_.run, &code_);
    std::vector<const SiteOption*> options, new_options;
    const std::vector<Change> old = changes_of(open_, insertion_, options);
    const std::vector<Change> now =
        changes_of(after, find_insertion(after, options_.id), new_options);
    if (old.size() != now.size())
      refuse("the variants would no longer fit at the same sites and in the same turns",
             insertion_.may_turn ? about_turns : "");
    const auto tile_of = [](OpenProject& open, const Change& change, const TileGrid& cells,
                            Coord at) {
      return open.editor.tiles.text(cells[at.into_box(change.box.corner)]);
    };
    const auto stays_put = [&](const Atom& atom) {
      return atom.path != insertion_.marker.path && atom.path != insertion_.pool.marker();
    };
    for (size_t i = 0; i < old.size(); ++i) {
      const Change &a = old[i], &b = now[i];
      const std::optional<Coord> differs = a.box.united(b.box).find([&](Coord at) {
        return (a.box.holds(at) || b.box.holds(at)) &&
               !have_same_atoms(a.box.holds(at) ? tile_of(open_, a, a.after, at)
                                                : tile_of(after, b, b.before, at),
                                b.box.holds(at) ? tile_of(after, b, b.after, at)
                                                : tile_of(open_, a, a.before, at),
                                stays_put);
      });
      if (!differs) continue;
      const bool is_turned = !options[i]->turn.is_none();
      refuse(fmt::format("the variant {}{} would no longer give the same cell at ({})",
                         in_quotes(options[i]->variant->name), is_turned ? ", turned," : "",
                         differs->text()),
             is_turned ? about_turns
                       : "a box can lose only cells that each variant leaves as the map has them");
    }
    if (const std::optional<RollDifference> difference = find_different_roll(open_, after))
      refuse(fmt::format("with this box, the seed {} would give another cell at ({})",
                         difference->seed, difference->at.text()),
             "keep its south-west corner off the cells that other operations change");
  }

  const ResizeOptions& options_;
  CodebaseCache code_;
  OpenProject open_;
  Edits edits_;
  OtherUsers others_{open_};
  const Insertion& insertion_ = find_insertion(open_, options_.id);
  const Location& where_ = insertion_.op->info.where;
  const std::vector<const PossibleSite*> sites_ = sites_of(open_, insertion_);
  const Size old_size_ = insertion_.site_box.value_or(insertion_.largest);
  Size size_;
  Step padding_;  // to the west and to the south. It is negative where the box shrinks
};

}  // namespace

ResizeOptions::ResizeOptions(Fields& fields)
    : EditOptions(fields),
      id(fields.require("id").text_or_integer()),
      has_level(fields.find("z").has_value()) {
  run.refuse_picks("a resize is for");
  fields.require("box");
  box = read_box_option(fields).value_or(Box{});
}

EditResult plan_resize(const Files& files, const std::string& map_path,
                       const ResizeOptions& options) {
  return Resizer(files, map_path, options).run();
}

}  // namespace mapgraft
