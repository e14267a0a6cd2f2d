#include "formats/dm/names.hpp"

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

size_t NameTable::slot_for(std::string_view word) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = table_hash_of(word) & mask;
  while (slots_[slot] != empty && words_[slots_[slot]] != word) slot = (slot + 1) & mask;
  return slot;
}

std::optional<Name> NameTable::find(std::string_view word) const {
  const Name name = slots_[slot_for(word)];
  return name == empty ? std::nullopt : std::optional(name);
}

Name NameTable::add(std::string_view word) {
  const size_t slot = slot_for(word);
  if (slots_[slot] != empty) return slots_[slot];
  const auto name = static_cast<Name>(words_.size());
  words_.push_back(store_.add(word));
  slots_[slot] = name;
  if (words_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, empty);
    for (Name old = 0; old <= name; ++old) slots_[slot_for(words_[old])] = old;
  }
  return name;
}

}  // namespace mapgraft::dm
