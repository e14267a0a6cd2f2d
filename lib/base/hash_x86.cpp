// The build compiles this file alone with -mavx2 and -maes, so it must define nothing that another
// file could share.
#ifdef MAPGRAFT_HASH_X86

#include "base/hash_x86.hpp"

#include <immintrin.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace mapgraft {

uint64_t xxh3_with_avx2(const char* bytes, size_t size) { return XXH3_64bits(bytes, size); }

// One round of AES mixes in 16 bytes. Two chains run side by side, and the last 32 bytes may
// overlap those before.
uint32_t table_hash_with_aes(const char* bytes, size_t size) {
  // The columns of the state must differ, or bytes that lie four apart would be mixed in alike.
  const __m128i start = _mm_set_epi32(0x243F6A88, 0x05A308D3, 0x13198A2E, static_cast<int>(size));
  __m128i even = start;
  __m128i odd = start;
  const auto mix_in = [&](const char* at) {
    even = _mm_aesenc_si128(even, _mm_loadu_si128(reinterpret_cast<const __m128i*>(at)));
    odd = _mm_aesenc_si128(odd, _mm_loadu_si128(reinterpret_cast<const __m128i*>(at + 16)));
  };
  const char* const last = bytes + size - 32;
  for (; bytes < last; bytes += 32) mix_in(bytes);
  mix_in(last);
  // Two rounds carry a change in any byte to all of them, and a third evens it out.
  __m128i both = _mm_aesenc_si128(_mm_aesenc_si128(even, start), odd);
  for (int round = 0; round < 3; ++round) both = _mm_aesenc_si128(both, start);
  return static_cast<uint32_t>(_mm_cvtsi128_si32(both));
}

}  // namespace mapgraft

#endif
