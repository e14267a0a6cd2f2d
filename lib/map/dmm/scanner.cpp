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

const Scanner& best_scanner() {
#ifdef MAPGRAFT_X86
  if (runs_avx2_scanner()) return avx2_scanner;
  if (__builtin_cpu_supports("sse2")) return sse2_scanner;
#endif
  return portable_scanner;
}

std::vector<const Scanner*> usable_scanners() {
  std::vector<const Scanner*> scanners = {&portable_scanner};
#ifdef MAPGRAFT_X86
  if (__builtin_cpu_supports("sse2")) scanners.push_back(&sse2_scanner);
  if (runs_avx2_scanner()) scanners.push_back(&avx2_scanner);
#endif
  return scanners;
}

}  // namespace mapgraft
