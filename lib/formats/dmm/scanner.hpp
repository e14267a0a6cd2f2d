// The loops that touch nearly every byte of a map, in a portable form and in vector ones.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "formats/dmm/path_tally.hpp"

namespace mapgraft {

// Each kernel may read up to Buffer::padding bytes past the text, which a NUL must end.
struct Scanner {
  std::string_view name;

  // The first byte past a type path: neither a word's character, nor a slash before one.
  const char* (*skip_path)(const char* at);

  // The same for as many paths as follow each other in TGM's layout, each added to the tally. Null
  // if one is empty.
  const char* (*skip_paths)(const char* at, PathTally& tally);

  // How many of `size` bytes are letters.
  size_t (*count_letters)(const char* at, size_t size);
};

extern const Scanner portable_scanner;
#if defined(__x86_64__) || defined(__i386__)
#define MAPGRAFT_X86
extern const Scanner sse2_scanner;
extern const Scanner avx2_scanner;
#endif

// The fastest that this processor can run.
const Scanner& best_scanner();

// All that it can run, the portable one first.
std::vector<const Scanner*> usable_scanners();

}  // namespace mapgraft
