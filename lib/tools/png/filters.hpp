// A PNG's row holds the difference of each byte from a guess, which the row's filter makes from the
// bytes to its left and above it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mapgraft::png {

constexpr uint8_t last_filter = 4;

// Turns the differences into bytes. `step` is the number of bytes in a pixel, and at least 1.
void unfilter(uint8_t filter, uint8_t* row, const uint8_t* above, size_t size, size_t step);

}  // namespace mapgraft::png
