#include "map/tile_table.hpp"

#include <algorithm>
#include <bit>

#include "map/atom.hpp"

namespace mapgraft {

void TileTable::reserve(size_t tiles) {
  entries_.reserve(tiles);
  system::prefault(entries_.data(), tiles * 2 / 3 * sizeof(Entry));  // callers guess high
}

void TileTable::rehash(size_t slots) {
  std::vector<uint32_t> wider(slots, no_tile);
  const auto mask = static_cast<uint32_t>(slots - 1);
  for (const uint32_t slot : slots_) {
    if (slot == no_tile) continue;
    const TileId id = slot & id_mask();
    uint32_t at = entries_[id].hash & mask;
    while (wider[at] != no_tile) at = (at + 1) & mask;
    wider[at] = id | (entries_[id].hash & ~mask);
  }
  slots_ = std::move(wider);
}

void TileTable::make_room_for_slot() {
  if ((entries_.size() + 1) * 4 > slots_.size() * 3) {
    rehash(std::bit_ceil(std::max({size_t{64}, entries_.size() * 3 / 2 + 2, entries_.capacity()})));
  }
}

inline uint32_t& TileTable::slot_for(std::string_view text, uint32_t hash) {
  const uint32_t mask = id_mask();
  for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
    uint32_t& slot = slots_[at];
    if (slot == no_tile) return slot;
    if ((slot ^ hash) > mask) continue;
    const Entry& entry = entries_[slot & mask];
    if (entry.hash == hash && std::string_view(entry.text, entry.size) == text) return slot;
  }
}

TileId TileTable::next_with(PathBits paths, TileId id) const {
  const auto found =
      std::find_if(entries_.begin() + static_cast<ptrdiff_t>(id), entries_.end(),
                   [=](const Entry& entry) { return (entry.paths & paths) == paths; });
  return static_cast<TileId>(found - entries_.begin());
}

std::string_view TileTable::store(std::string_view text) {
  bytes_.charge(text.size());
  return texts_.add(text);
}

TileId TileTable::intern(std::string_view text, PathBits paths, Storage storage) {
  return intern(text, table_hash_of(text), paths, storage);
}

TileId TileTable::intern(const TileTable& other, TileId id, Storage storage) {
  return intern(other.text(id), other.entries_[id].hash, other.paths(id), storage);
}

TileId TileTable::intern(std::string_view text, uint32_t hash, PathBits paths, Storage storage) {
  make_room_for_slot();
  uint32_t& slot = slot_for(text, hash);
  if (slot == no_tile) {
    if (storage == Storage::copy) text = store(text);
    slot =
        add({text.data(), static_cast<uint32_t>(text.size()), hash, paths}) | (hash & ~id_mask());
  }
  return slot & id_mask();
}

std::vector<std::pair<TileId, TileId>> TileTable::index() {
  std::vector<std::pair<TileId, TileId>> twins;
  make_room_for_slot();
  const uint32_t mask = id_mask();
  TileId id = 0;
  for (const Entry& entry : entries_) {
    uint32_t& slot = slot_for({entry.text, entry.size}, entry.hash);
    if (slot == no_tile) {
      slot = id | (entry.hash & ~mask);
    } else {
      twins.emplace_back(TileId{id}, slot & mask);
    }
    ++id;
  }
  return twins;
}

TileId TileTable::add_pile(TileId below, TileId top) {
  piles_.push_back({below, top});
  return add({nullptr, static_cast<uint32_t>(piles_.size() - 1), 0, any_path});
}

std::string TileTable::flat_text(TileId id) const {
  std::vector<TileId> parts;  // top first
  for (; pile(id) != nullptr; id = pile(id)->below) parts.push_back(pile(id)->top);
  parts.push_back(id);
  std::string tile;
  for (size_t i = parts.size() - 1; i > 0; --i) {
    require_within(tile.size() + text(parts[i]).size(), limits::tile_bytes, "bytes of new tiles");
    append_atoms(tile, Layers(text(parts[i])).objects);
  }
  append_atoms(tile, text(parts.front()));
  return tile;
}

TileId TileTable::flatten(TileId id) {
  const Pile* whole = pile(id);
  if (whole == nullptr) return id;
  if (whole->flat != no_tile) return whole->flat;
  const TileId flat = intern(flat_text(id));
  return piles_[entries_[id].size].flat = flat;
}

TileTable TileTable::shallow_copy() const {
  TileTable copy;
  copy.entries_ = entries_;
  copy.slots_ = slots_;
  copy.piles_ = piles_;
  return copy;
}

void TileTable::flatten(TileGrid& grid) {
  if (piles_.empty()) return;
  for (TileId& cell : grid.cells()) cell = flatten(cell);
}

void TileTable::refuse_pile() {
  throw Error(ErrorCode::internal, {}, "a pile was read before it was flattened");
}

}  // namespace mapgraft
