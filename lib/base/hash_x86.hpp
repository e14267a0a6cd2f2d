// A quicker form of the hash, for the processors that can run it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mapgraft {

// XXH3 itself, with the same values. It needs AVX2.
uint64_t xxh3_with_avx2(const char* bytes, size_t size);

}  // namespace mapgraft
