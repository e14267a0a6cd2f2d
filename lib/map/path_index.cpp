#include "map/path_index.hpp"

#include "map/atom.hpp"

namespace mapgraft {

void PathIndex::read_new_tiles() {
  for (; unread_ < tiles_.size(); ++unread_) {
    if (tiles_.pile(unread_) != nullptr) continue;
    for_each_atom(tiles_.text(unread_), [&](const Atom& atom) {
      const size_t number = cached(numbers_, atom.path, [&] {
        tiles_.charge_for_memo();
        holders_.emplace_back(atom.path, 0);
        return holders_.size() - 1;
      });
      holders_[number].second.push_back(unread_);
    });
  }
}

std::vector<uint8_t> PathIndex::tiles_with(const std::function<bool(std::string_view)>& test,
                                           Budget& searched) {
  constexpr uint64_t cost_of_a_path = 8;
  read_new_tiles();
  searched.charge(holders_.size() * cost_of_a_path);
  std::vector<uint8_t> found;
  for (const auto& [path, holders] : holders_) {
    if (!test(path)) continue;
    searched.charge(holders.size());
    found.resize(tiles_.size());
    for (const TileId id : holders) found[id] = 1;
  }
  return found;
}

}  // namespace mapgraft
