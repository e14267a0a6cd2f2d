// The two loops that pass over nearly every byte of a codebase, in a portable form and in SSE2.
// The text must lie in a Buffer and end with a NUL, since a wide load may reach past that.
#pragma once

#include <bit>
#include <cstdint>

#include "base/text.hpp"

#ifdef __SSE2__
#include "base/sse2.hpp"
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

struct Scan {
  template <char... wanted>
  static const char* find_any(const char* at) {
    for (;; at += sse2::width) {
      const __m128i bytes = sse2::load(at);
      const uint32_t found =
          sse2::mask((sse2::equal(bytes, '\0') | ... | sse2::equal(bytes, wanted)));
      if (found != 0) return at + std::countr_zero(found);
    }
  }

  static const char* skip_word(const char* at) {
    for (;; at += sse2::width) {
      const __m128i bytes = sse2::load(at);
      // The mask takes each byte's top bit, which those outside ASCII have already.
      const uint32_t words = sse2::mask(bytes | sse2::word_bytes(bytes));
      if (words != 0xFFFF) return at + std::countr_one(words);
    }
  }
};

#else
using Scan = PortableScan;
#endif

}  // namespace mapgraft::dm
