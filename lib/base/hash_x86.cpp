// The build compiles this file alone with -mavx2, so it must define nothing that another
// file could share.
#ifdef MAPGRAFT_HASH_X86

#include "base/hash_x86.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace mapgraft {

uint64_t xxh3_with_avx2(const char* bytes, size_t size) { return XXH3_64bits(bytes, size); }

}  // namespace mapgraft

#endif
