// Reads one tile of a dictionary, whatever its layout, into the form that TGM gives it.
#pragma once

#include <string>
#include <string_view>

#include "base/source.hpp"
#include "map/dmm/scanner.hpp"
#include "map/tile_table.hpp"

namespace mapgraft {

struct ReadTile {
  std::string_view text;  // lasts until the next read
  size_t end = 0;         // the offset past the closing bracket
  PathBits paths = 0;
  unsigned turfs = 0;
  unsigned areas = 0;
  bool may_be_modular = false;
};

class TileReader {
 public:
  TileReader(const Source& source, const Scanner& scanner)
      : source_(source), text_(source.text()), scanner_(scanner) {}

  // The tile whose opening bracket is at `open`.
  ReadTile read(size_t open);

 private:
  size_t rewrite_vars(size_t brace);
  void put(std::string_view part);
  template <size_t size>
  void put(const char (&sign)[size]);
  char* make_room(size_t size);
  size_t value_end(size_t start, size_t brace) const;
  [[noreturn]] void unexpected(size_t at, size_t open, std::string_view wanted) const;

  const Source& source_;
  std::string_view text_;
  const Scanner& scanner_;
  std::string rewritten_;  // longer than the tile, so that parts can be copied in whole blocks
  size_t size_ = 0;
};

// Atoms as a config gives them, such as `/obj/item/pen{dir = 4}, /turf/floor`, as a tile's text.
// An error points at `where`.
std::string read_atoms(std::string_view atoms, const Location& where);

// "expected X, but found ..." at an offset of a map.
[[noreturn]] void fail_expecting(const Source& source, size_t at, std::string_view wanted);

}  // namespace mapgraft
