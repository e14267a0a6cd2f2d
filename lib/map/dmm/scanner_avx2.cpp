#include "map/dmm/scanner.hpp"

#ifdef MAPGRAFT_X86

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "map/dmm/tgm_matcher.hpp"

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

// Above zero for a word's character, below zero for a slash, and zero for any other byte. Each half
// of a byte picks a set of bits from its table, and the byte is in the class of a bit that both
// have.
MAPGRAFT_AVX2_PART __m256i classes(const char* at) {
  constexpr char digit = 1, a_to_o = 2, p_to_z = 4, underscore = 8, slash = -128;
  constexpr char any = digit | a_to_o | p_to_z;
  constexpr char first = digit | p_to_z, tenth = a_to_o | p_to_z,
                 last = a_to_o | underscore | slash;
#define MAPGRAFT_TWICE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
  const __m256i by_low_half = MAPGRAFT_TWICE(first, any, any, any, any, any, any, any, any, any,
                                             tenth, a_to_o, a_to_o, a_to_o, a_to_o, last);
  const __m256i by_high_half = MAPGRAFT_TWICE(0, 0, slash, digit, a_to_o, p_to_z | underscore,
                                              a_to_o, p_to_z, 0, 0, 0, 0, 0, 0, 0, 0);
  const __m256i bytes = load(at);
  const __m256i high_half = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
  return _mm256_and_si256(_mm256_shuffle_epi8(by_low_half, bytes),
                          _mm256_shuffle_epi8(by_high_half, high_half));
}

// The number of zeros below the lowest one. A 32-bit compiler would branch on which half has it.
MAPGRAFT_AVX2_PART size_t low_zeros(uint64_t bits) {
#ifdef __x86_64__
  return _tzcnt_u64(bits);
#else
  const unsigned in_low = _tzcnt_u32(static_cast<uint32_t>(bits));
  return in_low + (_tzcnt_u32(static_cast<uint32_t>(bits >> 32)) & (0U - in_low / 32));
#endif
}

// Two vectors at a time, with no branch between them: nine paths in ten end within those. A slash
// is judged by the byte after it, so the last byte waits for the next two.
MAPGRAFT_AVX2 const char* skip_path(const char* at) {
  constexpr size_t stride = 2 * width - 1;
  for (;; at += stride) {
    const __m256i first = classes(at), second = classes(at + width), zero = _mm256_setzero_si256();
    const uint64_t words = mask(_mm256_cmpgt_epi8(first, zero)) |
                           uint64_t{mask(_mm256_cmpgt_epi8(second, zero))} << width;
    const uint64_t slashes = mask(first) | uint64_t{mask(second)} << width;
    const size_t run = low_zeros(~(words | (slashes & words >> 1)));
    if (run < stride) return at + run;
  }
}

MAPGRAFT_AVX2 const char* skip_word(const char* at) {
  for (;; at += width) {
    const uint32_t stops = ~mask(_mm256_cmpgt_epi8(classes(at), _mm256_setzero_si256()));
    if (stops != 0) return at + _tzcnt_u32(stops);
  }
}

// Where one path ends decides where the next starts, so a processor cannot overlap the scans of
// two. These kernels therefore mark the ends in a window of the text beforehand, and look them up.
class Kernels {
 public:
  explicit Kernels(std::string_view text) : start_(text.data()), end_(text.data() + text.size()) {}

  // A path starts with a slash, so there is always a byte before its end.
  MAPGRAFT_AVX2 const char* skip_path(const char* at) {
    const char* const end = next_mark(at);
    if (end[-1] == '/') [[unlikely]]
      return PortableKernels::skip_path(at);
    return end;
  }
  MAPGRAFT_AVX2 static const char* skip_word(const char* at) { return avx2::skip_word(at); }

  MAPGRAFT_AVX2 static const char* skip_string(const char* at) {
    for (;; at += width) {
      const __m256i bytes = load(at);
      const uint32_t stops = mask(
          _mm256_or_si256(_mm256_or_si256(between(bytes, '\0', '\n'), between(bytes, '[', '\\')),
                          equal(bytes, '"')));
      if (stops != 0) return at + _tzcnt_u32(stops);
    }
  }

 private:
  static constexpr size_t window_steps = 64;  // each has `width` bytes
  static constexpr size_t steps_in_a_look = 2;

  MAPGRAFT_AVX2 const char* next_mark(const char* at) {
    constexpr size_t sure_bits = 56;  // of a load that starts at a whole byte
    for (;; at += sure_bits) {
      if (static_cast<size_t>(at - start_) >= marked_) [[unlikely]]
        mark_window(at);
      const auto offset = static_cast<size_t>(at - start_);
      uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char*>(marks_.data()) + offset / 8, sizeof bits);
      const size_t run = low_zeros(bits >> offset % 8);
      if (run < sure_bits) [[likely]]
        return at + run;
    }
  }

  // Marks the first of two slashes, and each byte that is neither a slash nor a word's. The text's
  // padding holds the last step that is read. Past that, every byte is marked.
  MAPGRAFT_AVX2 __attribute__((noinline)) void mark_window(const char* at) {
    const size_t steps = std::min(static_cast<size_t>(end_ - at) / width + 1, window_steps);
    start_ = at;
    marked_ = (steps == window_steps ? steps - steps_in_a_look : steps) * width;
#pragma GCC unroll 4
    for (size_t i = 0; i < steps; ++i, at += width) {
      const __m256i slashes = _mm256_and_si256(equal(load(at), '/'), equal(load(at + 1), '/'));
      marks_[i] = mask(equal(_mm256_andnot_si256(slashes, classes(at)), 0));
    }
    std::fill_n(&marks_[steps], steps_in_a_look, ~uint32_t{0});
  }

  const char* start_;  // of the window
  size_t marked_ = 0;  // the bytes from there at which a look-up may start
  const char* end_;    // of the text
  // A bit for each byte. It is not cleared, since small maps would pay for that.
  std::array<uint32_t, window_steps + steps_in_a_look> marks_;
};

MAPGRAFT_AVX2 __attribute__((flatten)) size_t match_tgm(std::string_view text, size_t quote,
                                                        size_t key_length,
                                                        std::span<TgmEntry> room) {
  Kernels kernels(text);
  return TgmMatcher(text, kernels).match(quote, key_length, room);
}

// Eight keys at a time. It stops before eight that are not all in the table.
MAPGRAFT_AVX2 size_t read_column(const char* rows, std::span<const TileId> tile_of_key,
                                 std::span<TileId> cells) {
  constexpr size_t step = width / 4;
  constexpr int base = key_base;
  const __m256i key_count = _mm256_set1_epi32(static_cast<int>(tile_of_key.size()));
  size_t done = 0;
  for (; done + step <= cells.size(); done += step) {
    const __m256i bytes = load(rows + done * 4);
    const __m256i capital = _mm256_cmpgt_epi8(_mm256_set1_epi8('a'), bytes);
    const __m256i digits =
        _mm256_add_epi8(_mm256_sub_epi8(bytes, _mm256_set1_epi8('a')),
                        _mm256_and_si256(capital, _mm256_set1_epi8('a' - 'A' + base / 2)));
    // (first * base + second) * base + third. The line end is multiplied by zero.
    const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi32(base | 1 << 8 | 1 << 16));
    const __m256i keys = _mm256_madd_epi16(pairs, _mm256_set1_epi32(base | 1 << 16));
    const __m256i missing = _mm256_set1_epi32(static_cast<int>(no_tile));
    const __m256i tiles =
        _mm256_mask_i32gather_epi32(missing, reinterpret_cast<const int*>(tile_of_key.data()), keys,
                                    _mm256_cmpgt_epi32(key_count, keys), sizeof(TileId));
    if (mask(_mm256_cmpeq_epi32(tiles, missing)) != 0) break;
    _mm256_storeu_si256(
        reinterpret_cast<__m256i*>(&cells[cells.size() - done - step]),
        _mm256_permutevar8x32_epi32(tiles, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0)));
  }
  return done;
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

const Scanner avx2_scanner{
    "avx2",          avx2::skip_path,     avx2::skip_word,  avx2::Kernels::skip_string,
    avx2::match_tgm, avx2::count_letters, avx2::read_column};

}  // namespace mapgraft

#endif
