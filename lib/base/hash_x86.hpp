// Quicker forms of the hashes, for the processors that can run them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mapgraft {

// XXH3 itself, with the same values. It needs AVX2.
uint64_t xxh3_with_avx2(const char* bytes, size_t size);

// A hash for tables. It needs AES-NI, and at least 32 bytes.
uint32_t table_hash_with_aes(const char* bytes, size_t size);

}  // namespace mapgraft
