// Quicker forms of the hashes, for the processors that can run them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mapgraft {

// XXH3 itself, with the same values. It needs AVX2.
uint64_t xxh3_with_avx2(const char* bytes, size_t size);

// For tables in memory. It needs AVX2 and AES, and at least one step of text. On tiles it is far
// quicker than xxHash, most of all in a 32-bit process: see docs/performance.md.
constexpr size_t aes_hash_step = 32;
uint32_t hash_with_aes(const char* bytes, size_t size);

}  // namespace mapgraft
