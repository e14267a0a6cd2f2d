#include "tools/draw/render/scene.hpp"

#include <algorithm>
#include <climits>
#include <map>

namespace mapgraft {
namespace {

constexpr int margin = 8;  // the cells from which a sprite can reach into a scene

class SpritePlacer {
 public:
  explicit SpritePlacer(const Scene& scene) : scene_(scene), tiles_(scene.cells.size()) {
    TileMemo numbers;
    for (size_t i = 0; i < tiles_.cells().size(); ++i) {
      tiles_.cells()[i] = numbers.get(scene.cells.cells()[i], [&](TileId id) {
        read_tile(scene.tiles->text(id));
        return static_cast<TileId>(known_.size() - 1);
      });
    }
  }

  std::vector<PlacedSprite> place(bool shows_wiring, SpriteCounts& counts) {
    const Box& kept = scene_.kept;
    for (int y = kept.size.y; y >= 1; --y) {
      for (int x = 1; x <= kept.size.x; ++x) {
        const Coord at{x, y, 1};
        const Tile& tile = known_[tiles_[at]];
        if (scene_.box.holds(at.from_box(kept.corner))) {
          counts.drawn += tile.counts.drawn;
          counts.stood_in += tile.counts.stood_in;
        }
        for (Entry* entry : tile.entries) {
          if (shows_wiring || !entry->look->is_wiring || !tile.hides_wiring) place(*entry, at);
        }
      }
    }
    std::vector<PlacedSprite> all;
    for (const auto& [depth, layer] : layers_) all.insert(all.end(), layer.begin(), layer.end());
    for (const auto& [sprite, cells] : scene_.overlays) {
      for (const Coord at : cells)
        all.push_back({&sprite, (at.x - scene_.box.corner.x) * cell_pixels,
                       (scene_.box.far_corner().y - at.y) * cell_pixels});
    }
    return all;
  }

 private:
  // What is kept about one look.
  struct Entry {
    const Look* look = nullptr;
    std::vector<PlacedSprite>* layer = nullptr;
    std::map<Joins, const Sprite*> sprites;
  };
  struct Tile {
    std::vector<Entry*> entries;
    bool hides_wiring = false;
    SpriteCounts counts;
  };

  void read_tile(std::string_view text) {
    Tile& tile = known_.emplace_back();
    size_t turfs = 0;
    for_each_atom(text, [&](const Atom& atom) {
      const AtomLooks& found = scene_.looks->of(atom);
      tile.counts.drawn += found.outcome == AtomLooks::Outcome::drawn ? 1 : 0;
      tile.counts.stood_in += found.outcome == AtomLooks::Outcome::stood_in ? 1 : 0;
      for (const Look& look : found.looks) {
        Entry& entry = entries_[&look];
        if (entry.look == nullptr) entry = {&look, &layers_[{look.plane, look.layer}], {}};
        // A file lists the turf after the objects, but on one layer it lies under them.
        const size_t place = atom.layer() == Layer::turf ? turfs++ : tile.entries.size();
        tile.entries.insert(tile.entries.begin() + static_cast<ptrdiff_t>(place), &entry);
        tile.hides_wiring = tile.hides_wiring || look.hides_wiring;
      }
    });
  }

  static bool offers(const Tile& tile, const Look& wanting, Joins side) {
    for (const Entry* entry : tile.entries) {
      for (const Look::Offer& offer : entry->look->offers) {
        if ((offer.sides & side) != 0 && is_among(offer.group, wanting.wants)) return true;
      }
    }
    return false;
  }

  Joins joins_of(const Look& look, Coord at) const {
    Joins found = 0;
    for (const Neighbour& it : neighbours) {
      if ((look.reach & it.bit) == 0 || (found & it.needs) != it.needs) continue;
      const Coord next = at.moved(it.step);
      if (tiles_.size().holds(next) ? offers(known_[tiles_[next]], look, it.facing)
                                    : look.joins_edge)
        found |= it.bit;
    }
    return found;
  }

  void place(Entry& entry, Coord at) {
    const Look& look = *entry.look;
    const Box& box = scene_.box;
    const Coord cell = at.from_box(scene_.kept.corner).into_box(box.corner);
    const int left = (cell.x - 1) * cell_pixels + look.offset.x;
    const int bottom = (box.size.y - cell.y + 1) * cell_pixels - look.offset.y;
    if (left >= box.size.x * cell_pixels || left + look.size.x <= 0 || bottom <= 0 ||
        bottom - look.size.y >= box.size.y * cell_pixels)
      return;
    const Joins joined = look.reach == 0 ? 0 : joins_of(look, at);
    const bool is_lifted = scene_.lifts_changed_wiring && look.is_wiring &&
                           scene_.changed.contains(at.from_box(scene_.kept.corner));
    if (const Sprite* sprite = cached(entry.sprites, joined, [&] { return look.draw(joined); }))
      (is_lifted ? layers_[{INT_MAX, look.layer}] : *entry.layer)
          .push_back({sprite, left, bottom - cell_pixels});
  }

  const Scene& scene_;
  TileGrid tiles_;  // indices into `known_`
  std::vector<Tile> known_;
  std::unordered_map<const Look*, Entry> entries_;
  std::map<std::pair<int, float>, std::vector<PlacedSprite>> layers_;
};

}  // namespace

Scene::Scene(const TileTable& its_tiles, const TileGrid& grid, const Box& its_box,
             LookSource& its_looks)
    : tiles(&its_tiles),
      looks(&its_looks),
      box(its_box),
      kept(its_box.widened(margin).intersected(grid.box())),
      cells(grid.cut(kept)) {}

std::vector<PlacedSprite> place_sprites(const Scene& scene, bool shows_wiring,
                                        SpriteCounts& counts) {
  for (const SpriteCounts before = counts;; counts = before) {
    std::vector<PlacedSprite> sprites = SpritePlacer(scene).place(shows_wiring, counts);
    if (scene.looks->finish_sprites()) return sprites;
  }
}

}  // namespace mapgraft
