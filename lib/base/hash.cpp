#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/hash_x86.hpp"
#include "base/text.hpp"

namespace mapgraft {

uint64_t hash_of(std::string_view bytes) {
#ifdef MAPGRAFT_HASH_X86
  if (__builtin_cpu_supports("avx2")) return xxh3_with_avx2(bytes.data(), bytes.size());
#endif
  return XXH3_64bits(bytes.data(), bytes.size());
}

uint32_t table_hash_of(std::string_view bytes) {
#ifdef MAPGRAFT_HASH_X86
  if (bytes.size() >= aes_hash_step && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("aes"))
    return hash_with_aes(bytes.data(), bytes.size());
#endif
  if constexpr (sizeof(void*) == 4) return XXH32(bytes.data(), bytes.size(), 0);
  return static_cast<uint32_t>(hash_of(bytes));
}

std::string hex_of(uint64_t number) { return fmt::format("{:016x}", number); }

}  // namespace mapgraft
