#include "formats/dmm/scanner.hpp"

#ifdef MAPGRAFT_X86

#include <immintrin.h>

#include <cstdint>

namespace mapgraft {
namespace avx2 {
namespace {

#define MAPGRAFT_AVX2 __attribute__((target("avx2,popcnt,bmi,bmi2")))

// Always inlined: on 64-bit Windows, GCC does not align a 32-byte argument on the stack.
#define MAPGRAFT_AVX2_PART MAPGRAFT_AVX2 __attribute__((always_inline)) inline

constexpr size_t width = 32;

MAPGRAFT_AVX2_PART __m256i load(const char* at) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
}
MAPGRAFT_AVX2_PART uint32_t mask(__m256i bytes) {
  return static_cast<uint32_t>(_mm256_movemask_epi8(bytes));
}

// Slides the range down to start at the lowest signed byte, so that one comparison tests both ends.
MAPGRAFT_AVX2_PART __m256i between(__m256i bytes, char first, char last) {
  const __m256i slid = _mm256_add_epi8(bytes, _mm256_set1_epi8(static_cast<char>(128 - first)));
  return _mm256_cmpgt_epi8(_mm256_set1_epi8(static_cast<char>(last - first - 127)), slid);
}

MAPGRAFT_AVX2_PART __m256i letters(__m256i bytes) {
  return between(_mm256_or_si256(bytes, _mm256_set1_epi8(0x20)), 'a', 'z');
}
MAPGRAFT_AVX2_PART __m256i equal(__m256i bytes, char c) {
  return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(c));
}

// A slash is judged by the byte after it, so the last byte of each load waits for the next.
constexpr unsigned step = width - 1;

// How many of the next `step` bytes are part of a path.
MAPGRAFT_AVX2_PART unsigned path_run(const char* at) {
  const __m256i bytes = load(at);
  const uint32_t word = mask(_mm256_or_si256(
      _mm256_or_si256(letters(bytes), between(bytes, '0', '9')), equal(bytes, '_')));
  return static_cast<unsigned>(
      __builtin_ctz(~(word | (mask(equal(bytes, '/')) & word >> 1)) | 1U << step));
}

// Two loads at a time and no branch between them: nine paths in ten end within those.
MAPGRAFT_AVX2 const char* skip_path(const char* at) {
  constexpr unsigned stride = 2 * step;
  for (;; at += stride) {
    const unsigned first = path_run(at);
    const unsigned run = first + (path_run(at + step) & (0U - unsigned{first == step}));
    if (run < stride) return at + run;
  }
}

MAPGRAFT_AVX2 __attribute__((flatten)) const char* skip_paths(const char* at, PathTally& tally) {
  return skip_paths_with<skip_path>(at, tally);
}

MAPGRAFT_AVX2 size_t count_letters(const char* at, size_t size) {
  size_t count = 0;
  for (size_t done = 0; done < size; done += width) {
    const uint32_t wanted = size - done >= width ? ~0U : (1U << (size - done)) - 1;
    count += static_cast<size_t>(__builtin_popcount(mask(letters(load(at + done))) & wanted));
  }
  return count;
}

}  // namespace
}  // namespace avx2

const Scanner avx2_scanner{"avx2", avx2::skip_path, avx2::skip_paths, avx2::count_letters};

}  // namespace mapgraft

#endif
