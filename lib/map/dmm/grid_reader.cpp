#include "map/dmm/grid_reader.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/tile_reader.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// Rows of one length, each followed by one newline. The first is the northernmost.
struct Block {
  Box box;
  size_t offset;
};

// Whether each run of `stride` bytes ends a line.
bool has_line_ends(std::string_view body, size_t stride) {
  uint32_t strays = 0;
  if (stride != sizeof strays) {
    for (size_t at = stride - 1; at < body.size(); at += stride)
      strays |= static_cast<uint32_t>(body[at] ^ '\n');
    return strays == 0;
  }
  // A station's rows have four bytes. Taken whole, they vectorise.
  using Row = std::array<char, sizeof strays>;
  for (size_t at = 0; at < body.size(); at += sizeof(Row)) {
    uint32_t row = 0;
    std::memcpy(&row, body.data() + at, sizeof row);
    strays |= row ^ std::bit_cast<uint32_t>(Row{0, 0, 0, '\n'});
  }
  return std::bit_cast<Row>(strays).back() == 0;
}

class GridReader {
 public:
  GridReader(const Source& source, size_t start, const KeyIndex& keys, const Scanner& scanner)
      : source_(source),
        text_(source.text()),
        start_(start),
        at_(start),
        keys_(keys),
        scanner_(scanner) {}

  // All blocks are measured before any is filled. A damaged header could otherwise make us allocate
  // a huge grid.
  TileGrid run() {
    uint64_t covered = 0;
    bool in_order = true;
    std::optional<Box> last;
    // A file with more blocks than this is read twice, which costs less memory than keeping them.
    constexpr size_t many_blocks = 4096;
    std::vector<Block> blocks;
    blocks.reserve(32);
    for_each_block([&](const Block& block) {
      const Coord far = block.box.far_corner();
      size_ = {std::max(size_.x, far.x), std::max(size_.y, far.y), std::max(size_.z, far.z)};
      source_.require_within(size_.cells(), limits::cells, "cells in a map", header_);
      covered += block.box.size.cells();
      in_order =
          in_order &&
          (!last || block.box.corner.z > last->corner.z ||
           (block.box.corner.z == last->corner.z && block.box.corner.x > last->far_corner().x));
      last = block.box;
      if (blocks.size() < many_blocks) blocks.push_back(block);
    });
    if (covered == 0) source_.fail(start_, "this map has no grid: its blocks are empty");
    if (!in_order || covered != size_.cells()) require_cover(covered);

    TileGrid grid(size_);
    if (blocks.size() < many_blocks) {
      for (const Block& block : blocks) fill(grid, block);
    } else {
      for_each_block([&](const Block& block) { fill(grid, block); });
    }
    return grid;
  }

  // Where blocks overlap, the last one counts.
  Grid<uint32_t> key_offsets(Size size) {
    Grid<uint32_t> offsets(size);
    for_each_block([&](const Block& block) {
      const size_t stride = static_cast<size_t>(block.box.size.x) * keys_.length + 1;
      block.box.for_each([&](Coord cell) {
        offsets[cell] = static_cast<uint32_t>(
            block.offset + static_cast<size_t>(block.box.far_corner().y - cell.y) * stride +
            static_cast<size_t>(cell.x - block.box.corner.x) * keys_.length);
      });
    });
    return offsets;
  }

 private:
  template <class Visit>
  void for_each_block(Visit visit) {
    for (at_ = start_; at_ < text_.size(); at_ = skip_gap(text_, at_)) {
      const Coord corner = header();
      const size_t close = text_.find('"', at_);
      if (close == nowhere || text_.data()[close + 1] != '}') {
        source_.fail(at_ - 2, "this block is never closed", "it ends with \"}");
      }
      if (const std::optional<Block> block = as_clean_block(corner, close)) {
        visit(*block);
      } else {
        for_each_row(corner, close, visit);
      }
      at_ = close + 2;
    }
  }

  template <size_t size>
  void expect(const char (&sign)[size]) {
    if (!has_text_at(text_.data() + at_, sign)) at_ = skip_gap(text_, at_);
    if (!has_text_at(text_.data() + at_, sign)) refuse_header(sign);
    at_ += size - 1;
  }

  [[noreturn]] void refuse_header(std::string_view sign) const {
    fail_expecting(source_, at_,
                   at_ == header_ ? "a block, such as (1,1,1) = {\""
                                  : in_quotes(sign) + " in a block's header");
  }

  int coordinate(const char (&after)[2]) {
    expect(after);
    const size_t start = at_ = skip_gap(text_, at_);
    uint64_t number = 0;
    for (; is_digit(text_.data()[at_]); ++at_) {
      number =
          std::min<uint64_t>(number * 10 + static_cast<uint64_t>(text_[at_] - '0'), UINT32_MAX);
    }
    if (number == 0) fail_expecting(source_, start, "a coordinate from 1 up");
    source_.require_within(number, limits::cells, "cells in a map", start);
    return static_cast<int>(number);
  }

  Coord header() {
    header_ = at_;
    const Coord corner{coordinate("("), coordinate(","), coordinate(",")};
    if (text_.data()[skip_gap(text_, at_)] == ',') {
      source_.fail(header_,
                   "this is a range header, which the game's run-time loader does not take",
                   "open the map in an editor and save it again");
    }
    expect(")");
    expect("=");
    expect("{\"");
    return corner;
  }

  // A block as editors write it, which needs no look at each row.
  std::optional<Block> as_clean_block(Coord corner, size_t close) const {
    if (text_[at_] != '\n') return std::nullopt;
    const std::string_view body = text_.substr(at_ + 1, close - at_ - 1);
    const size_t width = body.find('\n');
    if (width == nowhere || width == 0 || width % keys_.length != 0 ||
        body.size() % (width + 1) != 0) {
      return std::nullopt;
    }
    const size_t rows = body.size() / (width + 1);
    if (scanner_.count_letters(body.data(), body.size()) != rows * width) return std::nullopt;
    if (!has_line_ends(body, width + 1)) return std::nullopt;
    return Block{{corner, {static_cast<int>(width / keys_.length), static_cast<int>(rows), 1}},
                 at_ + 1};
  }

  // Any other block, with each row as a block of its own.
  template <class Visit>
  void for_each_row(Coord corner, size_t close, Visit visit) const {
    const std::string_view body = text_.substr(0, close);
    const auto row_end = [&](size_t at) {
      while (at < close && is_letter(body[at])) ++at;
      return at;
    };
    int rows = 0;
    for (size_t at = skip_gap(body, at_); at < close; at = skip_gap(body, at), ++rows) {
      const size_t start = std::exchange(at, row_end(at));
      if (at == start) fail_expecting(source_, at, "a row of keys");
      const size_t next = skip_gap(body, at);
      if (next < close && is_letter(body[next]) && !contains(body.substr(at, next - at), "\n")) {
        source_.fail(at, "this row has a gap in it");
      }
      if ((at - start) % keys_.length != 0 && (next == close || is_letter(body[next]))) {
        source_.fail(start,
                     fmt::format("this row is not whole keys: it has {}, and each key has {}",
                                 count_of(at - start, "letter"), keys_.length));
      }
    }
    for (size_t at = skip_gap(body, at_); at < close; at = skip_gap(body, at)) {
      const size_t start = std::exchange(at, row_end(at));
      visit(Block{{corner.moved(0, --rows), {static_cast<int>((at - start) / keys_.length), 1, 1}},
                  start});
    }
  }

  // The blocks cover `covered` cells. If any cell is left out, one of the first `covered` + 1 is.
  void require_cover(uint64_t covered) {
    std::vector<bool> seen(static_cast<size_t>(std::min(covered + 1, size_.cells())));
    for_each_block([&](const Block& block) {
      block.box.for_each([&](Coord at) {
        if (size_.index_of(at) < seen.size()) seen[size_.index_of(at)] = true;
      });
    });
    const auto bare = static_cast<size_t>(std::ranges::find(seen, false) - seen.begin());
    if (bare == seen.size()) return;

    const Coord cell = size_.coord_of(bare);
    size_t blamed = start_;
    for_each_block([&](const Block& block) {
      if (std::pair(block.box.corner.z, block.box.corner.x) <= std::pair(cell.z, cell.x)) {
        blamed = header_;
      }
    });
    source_.fail(
        blamed,
        fmt::format("no block covers the cell ({}) of this {} map", cell.text(), size_.text()),
        "a row or a block is missing, or is too short");
  }

  void fill(TileGrid& grid, const Block& block) const {
    switch (keys_.length) {
      case 1: return fill_with<1>(grid, block);
      case 2: return fill_with<2>(grid, block);
      case 3: return fill_with<3>(grid, block);
      default: return fill_with<0>(grid, block);
    }
  }

  // The usual key lengths are constants, so that the loop over a key's letters unrolls.
  template <size_t known_length>
  void fill_with(TileGrid& grid, const Block& block) const {
    const size_t length = known_length != 0 ? known_length : keys_.length;
    using Number = std::conditional_t<known_length != 0, uint32_t, uint64_t>;
    const Size size = block.box.size;
    const size_t stride = static_cast<size_t>(size.x) * length + 1;
    const std::span<const TileId> low = keys_.low();
    for (int x = 0; x < size.x; ++x) {
      TileId* column = &grid[block.box.corner.moved(x, 0)];
      const char* letters = text_.data() + block.offset + static_cast<size_t>(x) * length;
      TileId* cell = column + size.y;
      if (known_length == 3 && size.x == 1 && scanner_.read_column != nullptr) {
        const size_t done = scanner_.read_column(letters, low, {column, cell});
        cell -= done;
        letters += done * stride;
      }
#pragma GCC unroll 2
      for (; cell != column; letters += stride) {
        const auto number = key_number<Number>(letters, length);
        const TileId tile = number < low.size() ? low[static_cast<size_t>(number)] : no_tile;
        *--cell = tile != no_tile ? tile : find_rare_key(letters);
      }
    }
  }

  // Out of line, so that the loop above keeps its values in registers.
  __attribute__((noinline, cold)) TileId find_rare_key(const char* letters) const {
    const TileId tile = keys_.find(parse_key(letters, keys_.length));
    if (tile != no_tile) return tile;
    source_.fail(static_cast<size_t>(letters - text_.data()),
                 fmt::format("the key {} is not defined", in_quotes({letters, keys_.length})));
  }

  const Source& source_;
  std::string_view text_;
  size_t start_;
  size_t at_;
  size_t header_ = 0;
  Size size_;
  const KeyIndex& keys_;
  const Scanner& scanner_;
};

}  // namespace

TileGrid read_grid(const Source& source, size_t start, const KeyIndex& keys,
                   const Scanner& scanner) {
  return GridReader(source, start, keys, scanner).run();
}

Grid<uint32_t> find_key_offsets(const Source& source, size_t start, size_t key_length, Size size) {
  KeyIndex keys;
  keys.length = key_length;
  return GridReader(source, start, keys, best_scanner()).key_offsets(size);
}

}  // namespace mapgraft
