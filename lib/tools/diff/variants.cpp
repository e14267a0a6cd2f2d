// The variants that have changed, each shown in its place on the map.
#include "base/lists.hpp"
#include "base/path.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

using Variants = std::vector<const Variant*>;
using VariantPair = std::pair<const Variant*, const Variant*>;

// Those of one file. A box that several operations take is listed once.
Variants variants_in(const MapVersion& version, const std::string& file) {
  Variants found;
  if (!version.open) return found;
  std::set<std::pair<Coord, Coord>> boxes;
  std::map<const Submap*, bool> is_the_file;
  for (const Submap& submap : version.open->project.plan.submaps)
    is_the_file[&submap] =
        version.side.name_of(submap.path) == file && path::name_of(submap.path) != Submap::no_file;
  for_each_variant(version.open->project.plan, [&](const Insertion*, const Variant& variant) {
    if (is_the_file[variant.source] &&
        boxes.emplace(variant.box.corner, variant.box.far_corner()).second)
      found.push_back(&variant);
  });
  return found;
}

std::string cells_as_text(const Variant& variant) {
  const Map& file = variant.source->map;
  std::string text = variant.box.size.text();
  if (variant.box.lies_in(file.grid.size()))
    variant.box.for_each([&](Coord at) { text += hex_of(hash_of(file.tile_at(at))); });
  return text;
}

// A variant with no name of its own has only a number, which changes when one is put before it. So
// variants are paired by their names, then by their cells, then by their places, then by their
// numbers.
std::vector<VariantPair> pair_variants(Variants old_ones, const Variants& new_ones) {
  using KeyOf = std::string (*)(const Variant&);
  const KeyOf keys[] = {[](const Variant& it) { return it.has_own_name ? it.name : ""; },
                        cells_as_text, [](const Variant& it) { return it.box.corner.text(); },
                        [](const Variant& it) { return it.name; }};
  auto pairs = list_of(new_ones, [](const Variant* it) { return VariantPair(nullptr, it); });
  for (const KeyOf key_of : keys) {
    std::multimap<std::string, const Variant**> waiting;
    for (const Variant*& variant : old_ones) waiting.emplace(key_of(*variant), &variant);
    waiting.erase("");
    for (auto& [old_one, new_one] : pairs) {
      if (old_one != nullptr) continue;
      const std::string key = key_of(*new_one);
      const auto found = waiting.lower_bound(key);
      if (found == waiting.end() || found->first != key) continue;
      old_one = std::exchange(*found->second, nullptr);
      waiting.erase(found);
    }
    std::erase(old_ones, nullptr);
  }
  for (const Variant* variant : old_ones) pairs.emplace_back(variant, nullptr);
  return pairs;
}

// The map with a variant at one of its sites, or if no roll can have it, the variant alone.
struct InPlace {
  InPlace(DrawnProject& open, const Variant& variant, std::optional<Coord> site) {
    const auto is_it = [&](const PlanStep&, const SiteOption& option) {
      return option.variant->source == variant.source && option.variant->box == variant.box;
    };
    std::optional<LeadingRoll> roll;
    if (site)
      roll = roll_leading_to(open, is_it, [&](const Placed& it) { return it.choice.site == site; });
    if (!roll) roll = roll_leading_to(open, is_it);
    grid = roll ? open.finished(std::move(roll->roll.grid)) : open.cells_of(variant);
    placement = roll ? roll->placed.back().on_map : Placement{grid.box(), {}};
    if (roll) choice = roll->placed.back().choice;
    if (roll) without = open.finished(std::move(roll->without));
  }

  TileGrid grid;
  TileGrid without;  // the same map with the site left as it is drawn
  Placement placement;
  std::optional<Choice> choice;
};

}  // namespace

bool Comparer::joins_earlier(const MapChange& change) {
  if (!after_.open || after_.open->project.game_rooms.system.empty()) return false;
  const auto key_of = [](const MapChange& it) {
    return std::tuple(it.kind, it.status, std::string_view(it.file), std::string_view(it.variant),
                      it.finding ? it.finding->where.line : 0,
                      it.finding ? it.finding->message : std::string_view());
  };
  const auto earlier = std::ranges::find_if(diff_.changes, [&](const MapChange& it) {
    // A variant that could not be shown in place gets another try, and so does a config that
    // paints.
    return it.map != name_ && key_of(it) == key_of(change) &&
           (it.kind == MapChange::Kind::variant ? it.site.has_value() : !it.box);
  });
  if (earlier == diff_.changes.end()) return false;
  if (!is_among(name_, earlier->also_on)) earlier->also_on.push_back(name_);
  has_repeats_ = true;
  return true;
}

void Comparer::compare_variant(const Variant* old_one, const Variant* new_one) {
  const bool is_in_both = old_one != nullptr && new_one != nullptr;
  MapVersion& version = new_one != nullptr ? after_ : before_;
  const Variant& variant = new_one != nullptr ? *new_one : *old_one;
  MapChange change{MapChange::Kind::variant,
                   is_in_both           ? "changed"
                   : new_one != nullptr ? "added"
                                        : "removed",
                   name_, version.side.name_of(variant.source->path), variant.name};
  std::vector<ChangedCell> cells;
  if (is_in_both) {
    const TileGrid old_cells = before_.open->cells_of(*old_one);
    const TileGrid new_cells = after_.open->cells_of(*new_one);
    cells = changed_cells({before_.open.get(), &old_cells}, {after_.open.get(), &new_cells},
                          old_cells.box().united(new_cells.box()));
    if (cells.empty()) return;
    if (old_cells.size() != new_cells.size())
      change.remark = fmt::format("It was {}, and is now {}. ", old_cells.size().text(),
                                  new_cells.size().text());
  }
  if (joins_earlier(change)) return;

  const InPlace here(*version.open, variant, std::nullopt);
  if (here.choice) {
    change.op = here.choice->label;
    change.site = here.choice->site;
    change.box = here.placement.box;
  } else {
    change.remark += "No roll can place it, so it is drawn alone.";
  }
  Shown shown{version.open.get(), &here.grid};
  Shown other;
  std::optional<InPlace> earlier;
  Box box = here.placement.box;
  if (is_in_both) {
    earlier.emplace(*before_.open, *old_one, change.site);
    other = {before_.open.get(), &earlier->grid};
    for (ChangedCell& cell : cells) {
      if (!cell.after.empty()) shown.changed.insert(here.placement.locate(cell.at));
      if (!cell.before.empty()) other.changed.insert(earlier->placement.locate(cell.at));
      cell.at = cell.at.from_box(variant.box.corner);
    }
    box = box.united(earlier->placement.box);
    // Of a large variant, only the part around the change is drawn.
    constexpr int reach = 8;
    std::optional<Box> around;
    for (const Shown* side : {&shown, &other}) {
      for (const Coord at : side->changed) around = around.value_or(Box{at, {}}).united({at, {}});
    }
    if (around && around->overlaps(box)) box = box.intersected(around->widened(reach));
  } else if (here.choice) {
    other = {version.open.get(), &here.without};
    cells =
        new_one != nullptr ? changed_cells(other, shown, box) : changed_cells(shown, other, box);
    for (ChangedCell& cell : cells) {
      shown.changed.insert(cell.at);
      cell.at = here.placement.source_of(cell.at).from_box(variant.box.corner);
    }
    change.remark += "Its atoms are compared with the site as it is drawn.";
  }
  describe(change, cells);
  change.on_map = [placement = here.placement, own = variant.box](Coord at) {
    return own.holds(at) ? std::optional(placement.locate(at.into_box(own.corner))) : std::nullopt;
  };
  if (here.choice) change.rooms = rooms_of(shown, shown.changed);
  new_one != nullptr ? add_picture(change, other, shown, box)
                     : add_picture(change, shown, other, box);
  diff_.changes.push_back(std::move(change));
}

void Comparer::compare_variants(const std::set<std::string>& files) {
  // A side that cannot be read has no variants, but they have not been added or removed for that.
  if (before_.error || after_.error) return;
  for (const std::string& file : files) {
    for (const auto& [old_one, new_one] :
         pair_variants(variants_in(before_, file), variants_in(after_, file)))
      compare_variant(old_one, new_one);
  }
}

}  // namespace mapgraft
