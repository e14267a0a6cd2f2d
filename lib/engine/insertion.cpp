#include "engine/insertion.hpp"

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
  return Box::between(site.at.moved(near.x, near.y), site.at.moved(far.x, far.y, size.z - 1));
}

}  // namespace

Site Site::of(const Marker& marker) {
  return {marker.at, marker.turn(), parse_dir(marker.atom.var("dir").value_or("")).value_or(0)};
}

std::vector<Turn> Insertion::turns_for(const Variant& variant) const {
  const TurnKeys& own = variant.turning;
  std::vector<Turn> fitting = TurnKeys{own.angles != 0 ? own.angles : turning.angles,
                                       own.flips != 0 ? own.flips : turning.flips}
                                  .turns();
  std::erase_if(fitting, [&](Turn turn) {
    return !only_site && !turn.of(variant.box.size).fits_in(site_box.value_or(variant.box.size));
  });
  return fitting;
}

Placement Insertion::place(const Site& site, const Variant& variant, Turn turn,
                           Dialect dialect) const {
  return {box_at(site, turn.of(variant.box.size), site_box, dialect), turn.then(site.turn)};
}

Box Insertion::reach(const Site& site, Dialect dialect) const {
  return box_at(site, largest, site_box, dialect);
}

std::string Insertion::pick_text(const Variant& variant, Turn turn) const {
  return pool.pick_text(variant, may_turn ? std::optional(turn) : std::nullopt);
}

void require_room(const Placement& placement, const Variant& variant, const Scope& scope) {
  if (placement.box.lies_in(scope.grid.size())) return;
  require_inside(placement.box, scope.grid.size(), "the box for variant " + in_quotes(variant.name),
                 scope.outer != nullptr ? "the variant that holds it" : "the map", {});
}

}  // namespace mapgraft
