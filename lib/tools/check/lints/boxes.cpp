// Boxes that overlap, boxes that cut a room short, and rooms that have no box.
#include <algorithm>

#include "base/text.hpp"
#include "tools/check/check_context.hpp"

namespace mapgraft::lint {

constexpr Lint variants_overlap{"variants-overlap", Topic::mistakes,
                                "The boxes of two variants overlap in their submap file.",
                                "Move them apart, or correct the size in the config."};
constexpr Lint box_cuts_variant{
    "box-cuts-variant", Topic::mistakes,
    "In the submap file, a room continues past the north or east edge of its box.",
    "Correct `submap_size_x` and `submap_size_y`. You may have swapped them."};
constexpr Lint variant_unmarked{
    "variant-unmarked", Topic::mistakes,
    "A submap file has a room of the right size that has no extract marker, so it is never used. "
    "Only a room that stands apart from the other variants is found.",
    "Put the marker on the room's south-west cell, or delete the room."};
constexpr Lint sites_overlap{
    "sites-overlap", Topic::mistakes,
    "Two sites that are drawn on the map can both write to the same cell.",
    "Move one site, or make that cell noop in all the variants of one site."};

namespace {

// Calls `visit(a, b)` for pairs of boxes that overlap, with a before b. When that returns true, the
// westernmost of the two is given no more partners.
template <class Visit>
void for_each_overlap(const std::vector<Box>& boxes, Visit visit) {
  std::vector<size_t> order(boxes.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::stable_sort(order, {}, [&](size_t i) { return boxes[i].corner.x; });
  for (size_t i = 0; i < order.size(); ++i) {
    for (size_t j = i + 1;
         j < order.size() && boxes[order[j]].corner.x <= boxes[order[i]].far_corner().x; ++j) {
      if (boxes[order[i]].overlaps(boxes[order[j]]) &&
          visit(std::min(order[i], order[j]), std::max(order[i], order[j]))) {
        break;
      }
    }
  }
}

void check_variant_overlaps(const CheckContext& context, const Insertion& insertion) {
  if (insertion.pool.marker().empty()) return;  // whole files, of which one may have two names
  const std::vector<Variant>& variants = insertion.pool.variants();
  for (size_t first = 0, last = 0; first < variants.size(); first = last) {
    std::vector<Box> boxes;
    for (; last < variants.size() && variants[last].source == variants[first].source; ++last) {
      boxes.push_back(variants[last].box);
    }
    for_each_overlap(boxes, [&](size_t a, size_t b) {
      const Variant& later = variants[first + b];
      context.warn(
          variants_overlap, insertion.op,
          {in_quotes(variants[first + a].name) + " " + in_quotes(later.name), later.where(),
           fmt::format("the {} boxes of the variants {} and {} overlap", later.box.size.text(),
                       in_quotes(variants[first + a].name), in_quotes(later.name)),
           later.box.corner, false});
      return true;
    });
  }
}

// Whether a tile has nothing but noop and markers.
bool is_blank_tile(const CheckContext& context, std::string_view tile) {
  return !has_atom(tile, [&](const Atom& atom) {
    return atom.path != noop_turf && atom.path != noop_area && !context.is_marker(atom.path);
  });
}

class SiteOverlaps {
 public:
  explicit SiteOverlaps(const CheckContext& context) : context_(context) {}

  void run() {
    std::vector<Box> boxes;
    std::set<size_t> seen;
    context_.analysis.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      const PossibleSite& site = context_.analysis.map.sites[served.site];
      if (served.options.empty() || site.origin != PossibleSite::Origin::drawn ||
          context_.erased_sites.contains(served.on_map) || !seen.insert(served.site).second) {
        return;
      }
      boxes.push_back(served.reach_with_faults());
      sites_.push_back({&step, &served});
    });
    for_each_overlap(boxes, [&](size_t a, size_t b) { return check_pair(sites_[a], sites_[b]); });
  }

 private:
  struct DrawnSite {
    const PlanStep* step;
    const ServedSite* served;
    std::optional<std::set<Coord>> written{};
  };

  const std::set<Coord>& cells_written_by(DrawnSite& site) {
    if (site.written) return *site.written;
    std::set<Coord>& cells = site.written.emplace();
    for (const SiteOption& option : site.served->options) {
      if (!option.fault.empty()) continue;
      const TileGrid& piece = context_.analysis.piece(*option.variant).cells;
      option.placement.box.for_each([&](Coord at) {
        const auto is_blank = [&](TileId tile) {
          return is_blank_tile(context_, context_.analysis.editor.tiles.text(tile)) ? 1U : 0U;
        };
        if (option.objects_at(*site.step->insertion, at) == MapObjects::drop ||
            option.inner != nullptr ||
            are_blank_.get(piece[option.placement.source_of(at)], is_blank) == 0) {
          cells.insert(at);
        }
      });
    }
    return cells;
  }

  // A Choose, or the values that one sets, may keep two operations out of one roll.
  bool may_both_run(const Operation* first, const Operation* second) const {
    const Branchings& ways = context_.open.branchings();
    return !has_branches(context_.project.plan) || !ways.is_complete ||
           std::ranges::any_of(ways.all, [&](const Branching& it) {
             return is_among(first, it.may_run) && is_among(second, it.may_run);
           });
  }

  bool check_pair(DrawnSite& first, DrawnSite& second) {
    if (!may_both_run(first.step->op, second.step->op)) return false;
    std::vector<Coord> shared;
    std::ranges::set_intersection(cells_written_by(first), cells_written_by(second),
                                  std::back_inserter(shared));
    if (shared.empty()) return false;
    context_.warn(
        sites_overlap, second.step->op,
        {"box", context_.analysis.map.sites[second.served->site].where,
         fmt::format("this site's box overlaps that of the site at ({}): both can write ({})",
                     first.served->on_map.text(), shared[0].text()),
         second.served->on_map});
    return true;
  }

  const CheckContext& context_;
  std::vector<DrawnSite> sites_;
  TileMemo are_blank_;
};

// A marker stands on its box's south-west corner, so a box that is too small leaves cells over to
// the north or the east. What lies to the south and the west of the boxes is the file's background.
class SpillFinder {
 public:
  SpillFinder(const CheckContext& context, const Submap& file, const std::vector<Box>& boxes)
      : context_(context), map_(file.map), is_taken_(map_.grid.size()) {
    for (const Box& box : boxes) box.for_each([&](Coord at) { is_taken_[at] = 1; });
    std::map<TileId, size_t> outside;
    map_.grid.box().for_each([&](Coord at) {
      if (is_taken_[at] == 0) ++outside[map_.grid[at]];
    });
    for (const auto& [tile, count] : outside) {
      if (is_void(tile)) background_.insert(tile);
    }
    if (background_.empty() && !outside.empty()) {
      const auto most =
          std::ranges::max_element(outside, {}, [](const auto& it) { return it.second; });
      background_.insert(most->first);
    }
    for (const Box& box : boxes) {
      box.widened(1).intersected(map_.grid.box()).for_each([&](Coord at) {
        if (is_taken_[at] == 0 && (at.x < box.corner.x || at.y < box.corner.y))
          background_.insert(map_.grid[at]);
      });
    }
  }

  // The first cell past the edge of the box at which its room goes on.
  std::optional<Coord> find(const Box& box) {
    std::optional<Coord> found;
    box.for_each([&](Coord at) {
      for (const Coord next : {at.moved(0, 1), at.moved(1, 0)}) {
        if (found || !map_.grid.size().holds(next) || is_taken_[next] != 0) continue;
        if (!background_.contains(map_.grid[next]) && !is_void(map_.grid[at]) && !has_marker(next))
          found = next;
      }
    });
    return found;
  }

  // The rooms that lie apart from all the boxes, and that no marker of another map's pool claims.
  std::vector<Box> find_unmarked_rooms() {
    std::vector<Box> rooms;
    Grid<uint8_t> is_seen = is_taken_;
    const auto is_new_part = [&](Coord at) {
      return map_.grid.size().holds(at) && std::exchange(is_seen[at], 1) == 0 &&
             !background_.contains(map_.grid[at]) && !is_void(map_.grid[at]);
    };
    map_.grid.box().for_each([&](Coord start) {
      if (!is_new_part(start)) return;
      Box room{start, {}};
      bool is_apart = true;
      for (std::vector<Coord> open = {start}; !open.empty();) {
        const Coord at = open.back();
        open.pop_back();
        room = room.united({at, {}});
        for (const Step way : four_ways) {
          const Coord next = at.moved(way);
          is_apart = is_apart && !(map_.grid.size().holds(next) && is_taken_[next] != 0);
          if (is_new_part(next)) open.push_back(next);
        }
      }
      if (is_apart && !has_foreign_marker(room.corner)) rooms.push_back(room);
    });
    return rooms;
  }

 private:
  // Any object that is named like a marker counts, unless this map's config has it.
  bool has_foreign_marker(Coord at) {
    return has_atom(map_.tile_at(at), [&](const Atom& atom) {
      return (!context_.project.plan.has_marker(atom.path) &&
              (contains(atom.path, "marker") || contains(atom.path, "extract")));
    });
  }

  bool is_void(TileId tile) {
    const TileKind kind = context_.classifier.classify(map_.tiles.text(tile));
    return is_blank_tile(context_, map_.tiles.text(tile)) ||
           (kind.ground == Role::space && !kind.objects);
  }

  // Such a cell may start a variant of some other map's pool.
  bool has_marker(Coord at) {
    return has_atom(map_.tile_at(at), [&](const Atom& atom) {
      return context_.is_marker(atom.path) || contains(atom.path, "/marker/");
    });
  }

  const CheckContext& context_;
  const Map& map_;
  Grid<uint8_t> is_taken_;
  std::set<TileId> background_;
};

void check_spills(const CheckContext& context) {
  const Plan& plan = context.project.plan;
  std::vector<std::vector<std::pair<const Insertion*, const Variant*>>> by_file(
      plan.submaps.size());
  for_each_variant(plan, [&](const Insertion* insertion, const Variant& variant) {
    if (!insertion->pool.marker().empty() && variant.box.lies_in(variant.source->map.grid.size()))
      by_file[variant.source->number].emplace_back(insertion, &variant);
  });
  for (const auto& variants : by_file) {
    if (variants.empty()) continue;
    const auto boxes = list_of(variants, [](const auto& it) { return it.second->box; });
    SpillFinder finder(context, *variants[0].second->source, boxes);
    for (const Box& room : finder.find_unmarked_rooms()) {
      const auto like = std::ranges::find(boxes, room.size, &Box::size);
      if (like == boxes.end() || room.size.cells() == 1) continue;
      const auto& [insertion, variant] = variants[static_cast<size_t>(like - boxes.begin())];
      const std::string message =
          fmt::format("this {} room is in no variant: its south-west cell has no {}",
                      room.size.text(), insertion->pool.marker());
      context.warn(variant_unmarked, insertion->op,
                   Finding::in_file(*variant, room.corner, room.size.text(), message));
    }
    for (const auto& [insertion, variant] : variants) {
      const std::optional<Coord> at = finder.find(variant->box);
      if (!at) continue;
      const std::string message = fmt::format(
          "the room of the variant {} goes on past the {} edge of its {} box",
          in_quotes(variant->name), at->y > variant->box.far_corner().y ? "north" : "east",
          variant->box.size.text());
      context.warn(box_cuts_variant, insertion->op,
                   Finding::in_file(*variant, *at, variant->box.size.text(), message));
    }
  }
}

void find_box_mistakes(const CheckContext& context) {
  for (const Insertion* insertion : context.project.plan.insertions)
    check_variant_overlaps(context, *insertion);
  check_spills(context);
  SiteOverlaps(context).run();
}

}  // namespace

extern const Detector boxes_detector{
    .lints = {&variants_overlap, &box_cuts_variant, &variant_unmarked, &sites_overlap},
    .find = find_box_mistakes};

}  // namespace mapgraft::lint
