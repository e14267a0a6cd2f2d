// Tests on sixteen bytes at a time, for the scanners of maps and of code. It is for x86 alone.
#pragma once

#include <emmintrin.h>

#include <cstddef>
#include <cstdint>

#define MAPGRAFT_SSE2 __attribute__((target("sse2")))

namespace mapgraft::sse2 {

constexpr size_t width = 16;

MAPGRAFT_SSE2 inline __m128i load(const char* at) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
}

// The top bit of each byte.
MAPGRAFT_SSE2 inline uint32_t mask(__m128i bytes) {
  return static_cast<uint32_t>(_mm_movemask_epi8(bytes));
}

MAPGRAFT_SSE2 inline __m128i equal(__m128i bytes, char c) {
  return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c));
}

MAPGRAFT_SSE2 inline __m128i between(__m128i bytes, char first, char last) {
  return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(first - 1))),
                       _mm_cmplt_epi8(bytes, _mm_set1_epi8(static_cast<char>(last + 1))));
}

MAPGRAFT_SSE2 inline __m128i letters(__m128i bytes) {
  return between(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
}

// Those for which `is_word` holds.
MAPGRAFT_SSE2 inline __m128i word_bytes(__m128i bytes) {
  return _mm_or_si128(_mm_or_si128(letters(bytes), between(bytes, '0', '9')), equal(bytes, '_'));
}

}  // namespace mapgraft::sse2
