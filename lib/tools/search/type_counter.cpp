#include "tools/search/type_counter.hpp"

namespace mapgraft {

void TypeCounter::add_text(std::string_view tile, Counts& counts) const {
  for_each_atom(tile, [&](const Atom& atom) {
    for (size_t i = 0; i < types.size(); ++i) counts[i] += types[i].fits(atom) ? 1U : 0U;
  });
}

TileId TypeCounter::counts_of(TileId tile, Turn turn) {
  return memos_.at(turn.number()).get(tile, [&](TileId id) {
    Counts counts(types.size());
    editor_.tiles.reset_budget();
    add_text(editor_.tiles.text(editor_.turned(editor_.finished(id), turn)), counts);
    if (counts == distinct_[0]) return TileId{0};
    distinct_.push_back(std::move(counts));
    return static_cast<TileId>(distinct_.size() - 1);
  });
}

void TypeCounter::add(TileId tile, Turn turn, Counts& counts) {
  const TileId found = counts_of(tile, turn);
  for (size_t i = 0; found != 0 && i < counts.size(); ++i) counts[i] += distinct_[found][i];
}

}  // namespace mapgraft
