// Every limit, in one place. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace mapgraft {
namespace limits {

constexpr uint64_t mebibyte = uint64_t{1} << 20;

constexpr uint64_t file_bytes = 256 * mebibyte;
constexpr int cells = 32'000'000;
constexpr size_t nesting = 64;
constexpr size_t key_letters = 11;  // the most that fit 64 bits
constexpr uint64_t json_bytes = 48 * mebibyte;
constexpr size_t json_values = 4'000'000;
constexpr uint64_t toml_bytes = mebibyte;
constexpr uint64_t toml_dots = 100;
constexpr size_t warnings = 200;
constexpr int weight = 1'000'000'000;

// The work of one run.
constexpr uint64_t steps = 100'000;
constexpr uint64_t choices = 200'000;
constexpr uint64_t variants = 1'000'000;
constexpr uint64_t cells_written = 128'000'000;
constexpr uint64_t cells_searched = 2'000'000'000;
constexpr uint64_t tile_bytes = 256 * mebibyte;
constexpr uint64_t submap_bytes = 256 * mebibyte;

// The work that the stepwise search for singletons may do, in cells searched.
constexpr uint64_t stepwise_search = 128'000'000;

// Expressions.
constexpr size_t expression_length = 4096;
constexpr int dice = 1000;

// The mappers' tools. Findings past their limits are left out.
constexpr size_t findings = 1000;
constexpr size_t faults = 200;
constexpr size_t failed_operations = 100;  // optional ones, in one run
constexpr int samples = 1'000'000;         // for odds
constexpr uint64_t cover_rolls = 2000;
constexpr uint64_t cover_choices = 1'000'000;
constexpr int cut_variants = 100;
constexpr uint64_t preview_cells = 4'000'000;
constexpr int scale = 256;
constexpr uint64_t picture_columns = 8192;
constexpr size_t page_atoms = 400'000;
constexpr size_t diff_pictures = 200;

// A codebase.
constexpr uint64_t includes = 100'000;
constexpr uint64_t code_bytes = 512 * mebibyte;
constexpr uint64_t declarations = 4'000'000;
constexpr size_t ancestors = 256;
constexpr int64_t value_bytes = 4 * mebibyte;
constexpr uint64_t macro_depth = 256;
constexpr uint64_t macro_use_tokens = 1'000'000;
constexpr uint64_t macro_tokens = 32'000'000;
constexpr int pixels = 1'000'000;  // in an offset or in bounds
constexpr uint64_t picture_pixels = 256'000'000;
constexpr uint64_t sprite_side = 16'384;
constexpr int drawn_sprite_side = 2048;
constexpr uint64_t sprite_pixels = 64'000'000;
constexpr uint64_t description_bytes = 16 * mebibyte;

// Marker tags, levels and boards.
constexpr size_t tags = 4'000'000;
constexpr int coordinate = 1'000'000;
constexpr uint64_t cubes = 2'000'000;
constexpr int board_side = 256;
constexpr int layout_rooms = 1000;
constexpr uint64_t layout_tiles = 2'000'000;
constexpr size_t board_keys = 1000;
constexpr uint64_t event_actions = 10'000;
constexpr uint64_t event_steps = 128'000'000;  // in the units of Expression::cost

}  // namespace limits

[[noreturn]] void refuse_more_than(uint64_t limit, std::string_view what, const Location* where);

// Refuses an amount that is over its limit. `what` is a plural, such as "cells in a map".
inline void require_within(uint64_t amount, uint64_t limit, std::string_view what) {
  if (amount > limit) refuse_more_than(limit, what, nullptr);
}
inline void require_within(uint64_t amount, uint64_t limit, std::string_view what,
                           const Location& where) {
  if (amount > limit) refuse_more_than(limit, what, &where);
}

// Counts work or memory, and throws once the total passes its limit. Charge it before the work.
class Budget {
 public:
  constexpr Budget(uint64_t limit, std::string_view what) : limit_(limit), what_(what) {}

  void charge(uint64_t amount) {
    used_ += amount;
    require_within(used_, limit_, what_);
  }
  uint64_t used() const { return used_; }
  void reset() { used_ = 0; }

 private:
  uint64_t limit_;
  std::string_view what_;
  uint64_t used_ = 0;
};

}  // namespace mapgraft
