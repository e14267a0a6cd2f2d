// A PNG's row holds the difference of each byte from a guess, which the row's filter makes from the
// bytes to its left and above it.
#include "tools/png/reader.hpp"

#include <cstring>

namespace mapgraft::png {
namespace {

enum Filter : uint8_t { no_filter, from_left, from_above, from_average, from_nearest };

// One pixel, in the first four places. The compiler makes vector instructions of their operators.
using Bytes = uint8_t __attribute__((vector_size(8)));
using Samples = int16_t __attribute__((vector_size(16)));

constexpr size_t usual_step = 4;

Samples samples_at(const uint8_t* at) {
  uint64_t bits = 0;
  std::memcpy(&bits, at, usual_step);
  return __builtin_convertvector(reinterpret_cast<Bytes>(bits), Samples);
}

Samples nearest(Samples left, Samples above, Samples corner) {
  const auto size_of = [](Samples value) { return value > -value ? value : -value; };
  const Samples to_left = size_of(above - corner);
  const Samples to_above = size_of(left - corner);
  const Samples to_corner = size_of(left + above - corner - corner);
  const Samples is_left_farther = (to_left > to_above) | (to_left > to_corner);
  return is_left_farther ? (to_above > to_corner ? corner : above) : left;
}

template <class Guess>
void add_guesses(uint8_t* row, const uint8_t* above, size_t size, Guess guess) {
  // Most of an icon is clear, and where all is zero, so is every guess.
  constexpr size_t run = 8 * usual_step;
  constexpr uint8_t zeros[run + usual_step] = {};
  Samples left{}, corner{};
  for (size_t at = 0; at < size;) {
    if (at > 0 && at + run <= size &&
        std::memcmp(row + at - usual_step, zeros, run + usual_step) == 0 &&
        std::memcmp(above + at - usual_step, zeros, run + usual_step) == 0) {
      at += run;
      continue;
    }
    for (const size_t end = at + run < size ? at + run : size; at < end; at += usual_step) {
      const Samples up = samples_at(above + at);
      left = (samples_at(row + at) + guess(left, up, corner)) & 255;
      corner = up;
      const Bytes bytes = __builtin_convertvector(left, Bytes);
      std::memcpy(row + at, &bytes, usual_step);
    }
  }
}

void unfilter_pixels(uint8_t filter, uint8_t* row, const uint8_t* above, size_t size) {
  if (filter == from_left)
    add_guesses(row, above, size, [](Samples left, Samples, Samples) { return left; });
  if (filter == from_average)
    add_guesses(row, above, size,
                [](Samples left, Samples up, Samples) { return (left + up) >> 1; });
  if (filter == from_nearest)
    add_guesses(row, above, size,
                [](Samples left, Samples up, Samples corner) { return nearest(left, up, corner); });
}

}  // namespace

void unfilter(uint8_t filter, uint8_t* row, const uint8_t* above, size_t size, size_t step) {
  for (size_t i = 0; filter == from_above && i < size; ++i)
    row[i] = static_cast<uint8_t>(row[i] + above[i]);
  if (filter == no_filter || filter == from_above) return;
  if (step == usual_step) return unfilter_pixels(filter, row, above, size);
  // Few icons have pixels of another size, so those go a byte at a time.
  for (size_t i = 0; i < size; ++i) {
    const Samples left = {i < step ? int16_t{0} : int16_t{row[i - step]}};
    const Samples corner = {i < step ? int16_t{0} : int16_t{above[i - step]}};
    const Samples up = {above[i]};
    const Samples guess = filter == from_left      ? left
                          : filter == from_average ? (left + up) >> 1
                                                   : nearest(left, up, corner);
    row[i] = static_cast<uint8_t>(row[i] + guess[0]);
  }
}

}  // namespace mapgraft::png
