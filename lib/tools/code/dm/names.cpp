#include "tools/code/dm/names.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace mapgraft::dm {

size_t NameTable::slot_for(std::string_view word, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.name == empty || (slot.hash == hash && words_[slot.name] == word)) return at;
  }
}

std::optional<Name> NameTable::find(std::string_view word) const {
  const Name name = slots_[slot_for(word, table_hash_of(word))].name;
  return name == empty ? std::nullopt : std::optional(name);
}

Name NameTable::add(std::string_view word) {
  const uint32_t hash = table_hash_of(word);
  Slot& slot = slots_[slot_for(word, hash)];
  if (slot.name != empty) return slot.name;
  const auto name = static_cast<Name>(words_.size());
  words_.push_back(store_.add(word));
  slot = {name, hash};
  if (words_.size() * 2 > slots_.size()) {
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (old.name != empty) slots_[slot_for(words_[old.name], old.hash)] = old;
    }
  }
  return name;
}

}  // namespace mapgraft::dm
