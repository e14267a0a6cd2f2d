// XXH3, whose output is specified, so it may decide rolls and be stored in reports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace mapgraft {

uint64_t hash_of(std::string_view bytes);

// For tables in memory, where the value never shows. A 32-bit processor has no multiplication wide
// enough to make XXH3 quick on short texts.
uint32_t table_hash_of(std::string_view bytes);

// Sixteen hexadecimal digits: 64-bit numbers do not survive DM's or JavaScript's JSON.
std::string hex_of(uint64_t number);

// For two ids in one number. In a 32-bit process std::hash would keep only the low id, and all the
// pairs that share it would land in one bucket.
struct PairHash {
  size_t operator()(uint64_t pair) const noexcept {
    return static_cast<uint32_t>(pair) + static_cast<uint32_t>(pair >> 32) * 0x9E3779B1U;
  }
};

struct TextHash {
  using is_transparent = void;
  size_t operator()(std::string_view text) const { return table_hash_of(text); }
};

}  // namespace mapgraft
