#include "roll/engine/singletons/dependence.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

// Adds the tile's insert markers to `found`. False if it has none.
bool add_markers(std::string_view tile, const PathSet& markers, std::set<std::string_view>& found) {
  bool has_any = false;
  for_each_atom(tile, [&](const Atom& atom) {
    if (!markers.contains(atom.path)) return;
    found.insert(atom.path);
    has_any = true;
  });
  return has_any;
}

}  // namespace

SiteDependence::SiteDependence(const Plan& plan) : plan_(plan) {
  for (const Insertion* insertion : plan.insertions) {
    if (insertion->pool.has_singletons()) waiting_.push_back(insertion);
  }
  changing_.insert(waiting_.begin(), waiting_.end());
  while (!waiting_.empty()) {
    const Insertion& next = *waiting_.back();
    waiting_.pop_back();
    follow(next);
  }
}

// Looks at all that a changing insertion's variants can set off.
void SiteDependence::follow(const Insertion& insertion) {
  std::map<std::pair<const Submap*, TileId>, bool> has_marker;
  std::set<std::string_view> markers;
  std::set<const Operations*> configs;
  for (const Variant& variant : insertion.pool.variants()) {
    // With dice in a `when`, each site accepts other variants, so it matters which are used up.
    const bool differs_by_site = !insertion.can_repeat && variant.when && variant.when->has_dice();
    if (!variant.tags.empty() || differs_by_site || variant.anchor || variant.counter)
      may_be_fixed_ = false;
    if (variant.nested != nullptr) {
      configs.insert(variant.nested);
      site_bringers_.insert(&variant);
    }
    const Map& file = variant.source->map;
    variant.box.intersected(file.grid.box()).for_each([&](Coord at) {
      const auto look = [&] {
        return add_markers(file.tile_at(at), plan_.insert_markers, markers);
      };
      if (cached(has_marker, {variant.source, file.grid[at]}, look))
        site_bringers_.insert(&variant);
    });
  }
  for (const std::string_view marker : markers) bring(marker, insertion);
  for (const Operations* config : configs) follow(*config, insertion);
}

void SiteDependence::follow(const Operations& nested, const Insertion& bringer) {
  for (const auto& op : nested) {
    std::visit(Overloaded{[&](const Paints& paints) {
                            for (const std::string& path : paints.paths) bring(path, bringer);
                          },
                          [&](const Inserts& inserts) { add(*inserts.insertion, bringer); },
                          [&](const Repeats& repeats) { follow(*repeats.what, bringer); },
                          [&](const Sets&) { may_be_fixed_ = false; }, [](const TurnsMap&) {}},
               op->effect);
  }
}

void SiteDependence::bring(std::string_view marker, const Insertion& bringer) {
  for (const Insertion* insertion : plan_.insertions) {
    if (insertion->marker.path == marker) add(*insertion, bringer);
  }
}

void SiteDependence::add(const Insertion& insertion, const Insertion& bringer) {
  if (changing_.insert(&insertion).second) {
    waiting_.push_back(&insertion);
    const int side = std::max(insertion.largest.x, insertion.largest.y) - 1;
    overhang_.x = overhang_.y = std::min(overhang_.x + side, limits::cells);
    overhang_.z = std::min(overhang_.z + insertion.largest.z - 1, limits::cells);
  } else if (insertion.pool.has_singletons() || !bringer.pool.has_singletons()) {
    // Either the site needs a singleton itself, or sites may bring each other round in a circle.
    may_be_fixed_ = false;
  }
}

bool SiteDependence::are_sites_fixed(const std::vector<Choice>& choices, Size map) const {
  if (!may_be_fixed_) return false;

  // The cells on which a changing insertion could have erased a marker. An application finds all
  // its sites before it pastes, so its own boxes count only once it is over.
  Grid<uint8_t> is_covered(map);
  std::vector<Box> boxes;
  std::string_view application;
  bool has_changed = false;
  bool has_painted_since = false;
  for (const Choice& choice : choices) {
    if (!choice.skipped.empty()) continue;
    if (std::exchange(application, choice.label) != choice.label) {
      for (const Box& box : std::exchange(boxes, {}))
        box.for_each([&](Coord at) { is_covered[at] = 1; });
    }
    if (choice.insertion == nullptr || !choice.site) {
      // A turn in a nested config moves sites away from where the choices say they are.
      if (choice.turn && contains(choice.label, "/")) return false;
      // An operation with dice reads the cells, so what it paints depends on earlier variants.
      const Paints* paints = std::get_if<Paints>(&choice.op->effect);
      if (paints == nullptr || !paints->uses_dice || !has_changed) continue;
      has_painted_since = true;
      const auto is_site = [&](const std::string& path) {
        return plan_.insert_markers.contains(path);
      };
      if (std::ranges::any_of(paints->paths, is_site)) return false;
      continue;
    }
    const bool is_changing = changing_.contains(choice.insertion);
    const bool matters = !is_changing || choice.insertion->pool.has_singletons();
    if (!map.holds(*choice.site)) return false;
    if (matters && (has_painted_since || is_covered[*choice.site] != 0)) return false;
    if (!is_changing) continue;
    has_changed = true;
    Box reach = choice.box.widened(overhang_.x);
    reach.size.z += overhang_.z;
    if (reach.overlaps(is_covered.box())) boxes.push_back(reach.intersected(is_covered.box()));
  }
  return true;
}

}  // namespace mapgraft
