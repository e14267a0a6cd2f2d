#include "map/dmm/scanner.hpp"

#ifdef MAPGRAFT_X86

#include <bit>
#include <cstdint>

#include "base/sse2.hpp"
#include "map/dmm/tgm_matcher.hpp"

namespace mapgraft {
namespace sse2 {
namespace {

struct Kernels : PortableKernels {
  MAPGRAFT_SSE2 static const char* skip_path(const char* at) {
    // A slash is judged by the byte after it, so the last byte of each load waits for the next.
    for (;; at += width - 1) {
      const __m128i bytes = load(at);
      const uint32_t word = mask(word_bytes(bytes));
      const uint32_t slash = mask(equal(bytes, '/'));
      const uint32_t stops = ~(word | (slash & word >> 1)) & 0x7FFFU;
      if (stops != 0) return at + std::countr_zero(stops);
    }
  }
};

MAPGRAFT_SSE2 size_t match_tgm(std::string_view text, size_t quote, size_t key_length,
                               std::span<TgmEntry> room) {
  Kernels kernels;
  return TgmMatcher(text, kernels).match(quote, key_length, room);
}

MAPGRAFT_SSE2 size_t count_letters(const char* at, size_t size) {
  size_t count = 0;
  for (size_t done = 0; done < size; done += width) {
    const uint32_t wanted = size - done >= width ? 0xFFFFU : (1U << (size - done)) - 1;
    count += static_cast<size_t>(std::popcount(mask(letters(load(at + done))) & wanted));
  }
  return count;
}

}  // namespace
}  // namespace sse2

const Scanner sse2_scanner{
    "sse2",          sse2::Kernels::skip_path, sse2::Kernels::skip_word, sse2::Kernels::skip_string,
    sse2::match_tgm, sse2::count_letters};

}  // namespace mapgraft

#endif
