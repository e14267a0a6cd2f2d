// The loops that touch nearly every byte of a map, in a portable form and in vector ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "map/tile_table.hpp"

namespace mapgraft {

// One key of the dictionary and its tile, in TGM's layout.
struct TgmEntry {
  std::string_view text;
  PathBits paths;
  uint32_t key;
  bool may_be_modular;

  bool operator==(const TgmEntry&) const = default;
};

// The bytes before such a tile's text, apart from the key's letters.
constexpr size_t tgm_key_frame = std::string_view("\"\" = (\n").size();

// Each kernel may read up to Buffer::padding bytes past the text, which a NUL must end.
struct Scanner {
  std::string_view name;

  // The first byte past a type path: neither a word's character, nor a slash before one.
  const char* (*skip_path)(const char* at);

  // The first byte that is no letter, digit or _.
  const char* (*skip_word)(const char* at);

  // The first quote, backslash, [, line end or lower control character.
  const char* (*skip_string)(const char* at);

  // Fills `room` with the entries that follow each other from the offset `quote`, and gives their
  // number. It stops at one that is unusual in any way, which is left to the TileReader.
  size_t (*match_tgm)(std::string_view text, size_t quote, size_t key_length,
                      std::span<TgmEntry> room);

  // How many of `size` bytes are letters.
  size_t (*count_letters)(const char* at, size_t size);

  // Reads a column of three-letter keys, one on each line, into `cells` from the last to the first.
  // Gives how many it has read, which may be none, and leaves the rest to the caller. It is null
  // in a scanner that cannot do this faster than the caller.
  size_t (*read_column)(const char* rows, std::span<const TileId> tile_of_key,
                        std::span<TileId> cells) = nullptr;
};

extern const Scanner portable_scanner;
#if defined(__x86_64__) || defined(__i386__)
#define MAPGRAFT_X86
extern const Scanner sse2_scanner;
extern const Scanner avx2_scanner;
#endif

// All that this processor can run, from the portable one to the fastest.
std::span<const Scanner* const> usable_scanners();
inline const Scanner& best_scanner() { return *usable_scanners().back(); }

}  // namespace mapgraft
