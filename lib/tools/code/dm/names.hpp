// Storage for a codebase's text, so that each file can be freed as soon as it has been read.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"

namespace mapgraft::dm {

// A word as a small number. Equal words have the same number.
using Name = uint32_t;

class NameTable {
 public:
  NameTable() : slots_(1024) {}

  Name add(std::string_view word);
  std::optional<Name> find(std::string_view word) const;
  std::string_view text(Name name) const { return words_[name]; }

 private:
  static constexpr Name empty = ~Name{0};

  struct Slot {
    Name name = empty;
    uint32_t hash = 0;
  };

  size_t slot_for(std::string_view word, uint32_t hash) const;

  TextStore store_;
  std::vector<std::string_view> words_;
  std::vector<Slot> slots_;  // open addressing; a power of two, and at most half full
};

}  // namespace mapgraft::dm
