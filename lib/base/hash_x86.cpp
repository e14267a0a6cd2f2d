// The build compiles this file alone with -mavx2, so it must define nothing that another
// file could share.
#ifdef MAPGRAFT_HASH_X86

#include "base/hash_x86.hpp"

#include <immintrin.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace mapgraft {

uint64_t xxh3_with_avx2(const char* bytes, size_t size) { return XXH3_64bits(bytes, size); }

// The text serves as the round keys of two lanes, which are then mixed into one.
__attribute__((target("aes"))) uint32_t hash_with_aes(const char* bytes, size_t size) {
  __m128i left = _mm_set1_epi32(static_cast<int>(size));
  __m128i right = _mm_set_epi32(0x243F6A88, 0x05A308D3, 0x13198A2E, 0x03707344);
  const __m128i salt = right;
  const auto* const last = reinterpret_cast<const __m128i*>(bytes + size - aes_hash_step);
  for (const auto* at = reinterpret_cast<const __m128i*>(bytes); at < last; at += 2) {
    left = _mm_aesenc_si128(left, _mm_loadu_si128(at));
    right = _mm_aesenc_si128(right, _mm_loadu_si128(at + 1));
  }
  // The last step overlaps the one before. A round between them keeps a byte from cancelling
  // itself.
  left = _mm_aesenc_si128(_mm_aesenc_si128(left, salt), _mm_loadu_si128(last));
  right = _mm_aesenc_si128(_mm_aesenc_si128(right, salt), _mm_loadu_si128(last + 1));
  __m128i both = _mm_aesenc_si128(_mm_aesenc_si128(left, salt), right);
  for (int round = 0; round < 3; ++round) both = _mm_aesenc_si128(both, salt);
  return static_cast<uint32_t>(_mm_cvtsi128_si32(both));
}

}  // namespace mapgraft

#endif
