#include "map/dmm/scanner.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "map/dmm/tgm_matcher.hpp"

namespace mapgraft {
namespace {

size_t portable_match_tgm(std::string_view text, size_t quote, size_t key_length,
                          std::span<TgmEntry> room) {
  PortableKernels kernels;
  return TgmMatcher(text, kernels).match(quote, key_length, room);
}

size_t portable_count_letters(const char* at, size_t size) {
  return static_cast<size_t>(std::count_if(at, at + size, is_letter));
}

#ifdef MAPGRAFT_X86
// A virtual machine may hide one of these and not the others.
bool runs_avx2_scanner() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#endif

}  // namespace

const Scanner portable_scanner{"portable",
                               PortableKernels::skip_path,
                               PortableKernels::skip_word,
                               PortableKernels::skip_string,
                               portable_match_tgm,
                               portable_count_letters};

std::span<const Scanner* const> usable_scanners() {
#ifdef MAPGRAFT_X86
  static constexpr std::array all = {&portable_scanner, &sse2_scanner, &avx2_scanner};
  return std::span(all).first(runs_avx2_scanner() ? 3 : __builtin_cpu_supports("sse2") ? 2 : 1);
#else
  static constexpr std::array all = {&portable_scanner};
  return all;
#endif
}

}  // namespace mapgraft
