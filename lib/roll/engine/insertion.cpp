#include "roll/engine/insertion.hpp"

#include "base/text.hpp"
#include "map/compass.hpp"

namespace mapgraft {
namespace {

// In Aurora's dialect a marker's `dir` points from the marker into its box.
Step aurora_anchor(int dir, Size box) {
  const auto along = [](bool forward, bool backward, int length) {
    return forward ? 0 : backward ? 1 - length : -(length / 2);
  };
  if (dir == 0) return {};
  return {along((dir & 4) != 0, (dir & 8) != 0, box.x),
          along((dir & 1) != 0, (dir & 2) != 0, box.y)};
}

// The box of this size at a site. It is laid out as the site was drawn, and then swung about the
// marker by the site's own turn.
Box box_at(const Site& site, Size size, std::optional<Size> site_box, Dialect dialect) {
  const Step start =
      dialect == Dialect::aurora ? aurora_anchor(site.dir, site_box.value_or(size)) : Step{};
  const Step near = site.turn.of(start);
  const Step far = site.turn.of(Step{start.x + size.x - 1, start.y + size.y - 1});
  return Box::between(site.at.moved(near), site.at.moved(far.x, far.y, size.z - 1));
}

// How many of the cells that a placement leaves out have a tile that passes the test.
template <class Test>
uint64_t count_cut_off(const Placement& placement, const Variant& variant, Test test) {
  const Map& file = variant.source->map;
  TileMemo passes;
  uint64_t count = 0;
  placement.whole.for_each([&](Coord at) {
    if (placement.box.holds(at)) return;
    count += passes.get(file.grid[placement.source_of(at).from_box(variant.box.corner)],
                        [&](TileId id) { return test(file.tiles.text(id)) ? 1U : 0U; });
  });
  return count;
}

}  // namespace

Site Site::of(const Marker& marker) {
  return {marker.at, marker.turn(), parse_dir(marker.atom.var("dir").value_or("")).value_or(0)};
}

std::vector<Site> Insertion::sites_to_serve(std::vector<Site> found) const {
  if (listed_sites.empty()) {
    if (goes_by_columns)
      std::ranges::sort(found, {},
                        [](const Site& it) { return std::tuple(it.at.z, it.at.x, -it.at.y); });
    return found;
  }
  std::vector<Site> listed;
  for (const Coord at : listed_sites) {
    const auto site = std::ranges::lower_bound(found, at, std::less(), &Site::at);
    if (site != found.end() && site->at == at) listed.push_back(*site);
  }
  return listed;
}

std::vector<Turn> Insertion::turns_for(const Variant& variant) const {
  const TurnKeys& own = variant.turning;
  std::vector<Turn> fitting = TurnKeys{own.angles != 0 ? own.angles : turning.angles,
                                       own.flips != 0 ? own.flips : turning.flips}
                                  .turns();
  std::erase_if(fitting, [&](Turn turn) {
    const bool has_no_box = only_site || (variant.anchor && !site_box);
    return !has_no_box && !turn.of(variant.box.size).fits_in(site_box.value_or(variant.box.size));
  });
  return fitting;
}

Placement Insertion::place(const Site& site, const Variant& variant, Turn turn,
                           Dialect dialect) const {
  const Turn total = turn.then(site.turn);
  if (!variant.anchor) return {box_at(site, turn.of(variant.box.size), site_box, dialect), total};
  return {
      {site.at.into_box(total.of(*variant.anchor, variant.box.size)), total.of(variant.box.size)},
      total};
}

void Insertion::require_clear_place(const Site& site, const Variant& variant, Turn turn,
                                    Dialect dialect) const {
  if (dialect != Dialect::unnamed || site.dir == 0 ||
      place(site, variant, turn, Dialect::paradise).box ==
          place(site, variant, turn, Dialect::aurora).box)
    return;
  throw Error(
      ErrorCode::config, {},
      fmt::format("the marker {} has the dir {}, which the paradise dialect ignores, and which "
                  "moves its box in the aurora dialect",
                  marker.path, site.dir),
      std::string(advice_to_name_a_dialect));
}

Placement Insertion::fit(const Placement& placement, const Variant& variant,
                         const Scope& scope) const {
  if (placement.box.lies_in(scope.grid.size())) return placement;
  if (overhang != Overhang::none) {
    const Placement cut{placement.box.intersected(scope.grid.box()), placement.turn, placement.box};
    const auto has_turf = [](std::string_view tile) { return Layers(tile).turf != noop_turf; };
    if (overhang == Overhang::any || count_cut_off(cut, variant, has_turf) == 0) return cut;
  }
  try {
    require_inside(placement.box, scope.grid.size(),
                   "the box for variant " + in_quotes(variant.name),
                   scope.outer != nullptr ? "the variant that holds it" : "the map", {});
  } catch (Error& error) {
    if (module_key.empty()) throw;
    error.where = variant.where();
    error.advice = "move the root or the connector, or make the map larger";
    throw;
  }
  return placement;
}

std::string Insertion::overhang_warning(const Placement& placement, const Variant& variant) const {
  if (overhang != Overhang::noop_turfs || placement.box == placement.whole) return "";
  const uint64_t lost =
      count_cut_off(placement, variant, [](std::string_view tile) { return !is_all_noop(tile); });
  if (lost == 0) return "";
  return fmt::format(
      "the module {} hangs over the edge of the map, so what it has on {} there is left out; make "
      "the map larger",
      in_quotes(variant.name), count_of(lost, "cell"));
}

Box Insertion::reach(const Site& site, Dialect dialect) const {
  if (!pool.variants()[0].anchor) return box_at(site, largest, site_box, dialect);
  const int side = std::max(largest.x, largest.y) - 1;
  return Box::between(site.at.moved(-side, -side, 1 - largest.z),
                      site.at.moved(side, side, largest.z - 1));
}

std::string Insertion::pick_text(const Variant& variant, Turn turn) const {
  return pool.pick_text(variant, may_turn ? std::optional(turn) : std::nullopt);
}

}  // namespace mapgraft
