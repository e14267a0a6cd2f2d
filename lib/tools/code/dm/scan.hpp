// The two loops that pass over nearly every byte of a codebase, in a portable form and in SSE2.
// The text must lie in a Buffer and end with a NUL, since a wide load may reach past that.
#pragma once

#include <bit>
#include <cstdint>

#include "base/text.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace mapgraft::dm {

// Any byte outside ASCII may be in a word.
constexpr bool is_word_byte(char c) { return is_word(c) || static_cast<unsigned char>(c) >= 0x80; }

struct PortableScan {
  // The first of these bytes, or the NUL.
  template <char... wanted>
  static const char* find_any(const char* at) {
    while (*at != '\0' && ((*at != wanted) && ...)) ++at;
    return at;
  }

  static const char* skip_word(const char* at) {
    while (is_word_byte(*at)) ++at;
    return at;
  }
};

#ifdef __SSE2__

class Scan {
 public:
  template <char... wanted>
  static const char* find_any(const char* at) {
    for (;; at += sizeof(__m128i)) {
      const __m128i bytes = load(at);
      const uint32_t found = mask_of((equal(bytes, '\0') | ... | equal(bytes, wanted)));
      if (found != 0) return at + std::countr_zero(found);
    }
  }

  static const char* skip_word(const char* at) {
    for (;; at += sizeof(__m128i)) {
      const __m128i bytes = load(at);
      const __m128i letters = between(bytes | _mm_set1_epi8(0x20), 'a', 'z');
      // The mask takes each byte's top bit, which those outside ASCII have already.
      const uint32_t words =
          mask_of(bytes | letters | between(bytes, '0', '9') | equal(bytes, '_'));
      if (words != 0xFFFF) return at + std::countr_one(words);
    }
  }

 private:
  static __m128i load(const char* at) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
  }
  static uint32_t mask_of(__m128i bytes) { return static_cast<uint32_t>(_mm_movemask_epi8(bytes)); }
  static __m128i equal(__m128i bytes, char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); }
  static __m128i between(__m128i bytes, char first, char last) {
    return _mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(first - 1))) &
           _mm_cmplt_epi8(bytes, _mm_set1_epi8(static_cast<char>(last + 1)));
  }
};

#else
using Scan = PortableScan;
#endif

}  // namespace mapgraft::dm
