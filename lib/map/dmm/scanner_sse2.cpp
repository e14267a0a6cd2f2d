#include "map/dmm/scanner.hpp"

#ifdef MAPGRAFT_X86

#include <emmintrin.h>

#include <bit>
#include <cstdint>

#include "map/dmm/tgm_matcher.hpp"

namespace mapgraft {
namespace sse2 {
namespace {

#define MAPGRAFT_SSE2 __attribute__((target("sse2")))

constexpr size_t width = 16;

MAPGRAFT_SSE2 inline __m128i load(const char* at) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
}
MAPGRAFT_SSE2 inline uint32_t mask(__m128i bytes) {
  return static_cast<uint32_t>(_mm_movemask_epi8(bytes));
}

MAPGRAFT_SSE2 inline __m128i between(__m128i bytes, char first, char last) {
  return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(first - 1))),
                       _mm_cmplt_epi8(bytes, _mm_set1_epi8(static_cast<char>(last + 1))));
}

MAPGRAFT_SSE2 inline __m128i letters(__m128i bytes) {
  return between(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
}

struct Kernels : PortableKernels {
  MAPGRAFT_SSE2 static const char* skip_path(const char* at) {
    // A slash is judged by the byte after it, so the last byte of each load waits for the next.
    for (;; at += width - 1) {
      const __m128i bytes = load(at);
      const uint32_t word =
          mask(_mm_or_si128(_mm_or_si128(letters(bytes), between(bytes, '0', '9')),
                            _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_'))));
      const uint32_t slash = mask(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('/')));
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
