#include "tools/code/dm/names.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace mapgraft::dm {

std::string_view TextStore::add(std::string_view text) {
  constexpr size_t block_size = size_t{64} * 1024;
  if (blocks_.empty() || used_ + text.size() >= blocks_.back().size()) {
    blocks_.emplace_back(std::max(block_size, text.size() + 1));
    used_ = 0;
  }
  char* const copy = blocks_.back().data() + used_;
  *std::copy(text.begin(), text.end(), copy) = '\0';
  used_ += text.size() + 1;
  return {copy, text.size()};
}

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
