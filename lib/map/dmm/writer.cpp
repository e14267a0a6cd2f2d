#include "map/dmm/writer.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "base/text.hpp"
#include "map/atom.hpp"
#include "map/dmm/key.hpp"

namespace mapgraft {
namespace {

constexpr std::string_view tgm_header =
    "//MAP CONVERTED BY dmm2tgm.py THIS HEADER COMMENT PREVENTS RECONVERSION, DO NOT REMOVE\n";

class MapWriter {
 public:
  MapWriter(const Map& map, Warnings& warnings) : map_(map), length_(map.key_length) {
    list_used_tiles();
    uint64_t capacity = 1;
    for (size_t i = 0; i < length_; ++i) capacity *= key_base;
    for (; capacity < order_.size(); capacity *= key_base) ++length_;
    name_tiles();
    warn_of_too_many_tiles(order_.size(), warnings);
  }

  // `text` may be the map's own file, and is used if it can be.
  Buffer write(Buffer text) {
    const uint64_t size = measure();
    require_within(size, 2 * limits::file_bytes, "bytes in the finished map");
    const std::string_view file = text.view();
    Buffer unused;
    if (size > text.capacity() || !can_write_over(text)) {
      unused = std::exchange(text, Buffer(static_cast<size_t>(size)));
    }
    out_ = text.data();
    put(tgm_header);
    length_ == 3 ? write_tiles<3>(file) : write_tiles<0>(file);
    for (int z = 1; z <= map_.grid.size().z; ++z) {
      put("\n");
      for (int x = 1; x <= map_.grid.size().x; ++x) write_column(x, z);
    }
    text.resize(static_cast<size_t>(size));  // last, since a wide store may have run past the end
    return text;
  }

  Buffer write_classic() {
    std::string text;
    require_within(measure(), 2 * limits::file_bytes, "bytes in the finished map");
    text.reserve(static_cast<size_t>(measure()));
    for (const TileId id : order_) {
      text.append("\"").append(row_of(id), length_).append("\" = (");
      append_classic_tile(text, map_.tiles.text(id));
      text += ")\n";
    }
    const Size size = map_.grid.size();
    for (int z = 1; z <= size.z; ++z) {
      text += fmt::format("\n(1,1,{}) = {{\"\n", z);
      for (int y = size.y; y >= 1; --y) {
        for (int x = 1; x <= size.x; ++x) text.append(row_of(map_.grid[{x, y, z}]), length_);
        text += '\n';
      }
      text += "\"}\n";
    }
    return Buffer(text);
  }

 private:
  // The file's tiles in its order, then the new ones as the grid meets them.
  void list_used_tiles() {
    // For each tile, how far its first cell is from the grid's end, or 0.
    std::vector<uint32_t> earliness(map_.tiles.size());
    const std::vector<TileId>& cells = map_.grid.cells();
    uint32_t from_end = 0;
#pragma GCC unroll 16
    for (size_t cell = cells.size(); cell > 0; --cell) earliness[cells[cell - 1]] = ++from_end;

    std::vector<uint32_t> fresh;  // by their earliness
    order_.reserve(earliness.size());
    for (TileId id = 0; id < earliness.size(); ++id) {
      if (earliness[id] == 0) continue;
      map_.key_of(id) == Key::none ? fresh.push_back(earliness[id]) : order_.push_back(id);
    }
    kept_ = order_.size();
    // With many new tiles, as after a turn, one more pass over the cells is quicker than a sort.
    if (fresh.size() > cells.size() / 64) {
      for (const TileId id : cells) {
        if (earliness[id] == from_end-- && map_.key_of(id) == Key::none) order_.push_back(id);
      }
      return;
    }
    std::ranges::sort(fresh, std::greater());
    for (const uint32_t distance : fresh) order_.push_back(cells[cells.size() - distance]);
  }

  // Prints each tile's row of the grid once: its key and a newline.
  void name_tiles() {
    stride_ = length_ < 4 ? 4 : 16;
    rows_.assign(map_.tiles.size() * stride_, '\n');
    // The first free keys all lie below the number of tiles.
    std::vector<uint8_t> taken(order_.size());
    const auto print_kept_keys = [&](size_t length) {
      char* const rows = rows_.data();
      const Key* const keys = map_.keys.data();
      const size_t stride = stride_;
      for (const TileId id : std::span(order_).first(kept_)) {
        const Key key = keys[id];
        if (static_cast<uint64_t>(key) < taken.size()) taken[static_cast<size_t>(key)] = 1;
        print_key(key, length, rows + id * stride);
      }
    };
    length_ == 3 ? print_kept_keys(3) : print_kept_keys(length_);  // a constant lets it unroll
    size_t next = 0;
    for (size_t i = kept_; i < order_.size(); ++i) {
      while (taken[next] != 0) ++next;
      print_key(Key{next++}, length_, row_of(order_[i]));
    }
  }

  // Writing over the file is safe unless a tile's text would move to a later offset. The writer
  // would then overwrite text that it has not copied yet.
  bool can_write_over(const Buffer& file) const {
    const auto start = reinterpret_cast<uintptr_t>(file.data());
    size_t offset = tgm_header.size();
    for (const TileId id : order_) {
      const std::string_view tile = map_.tiles.text(id);
      offset += length_ + std::string_view("\"\" = (\n").size();
      const size_t source = reinterpret_cast<uintptr_t>(tile.data()) - start;
      if (source < file.size() && source < offset) return false;
      offset += tile.size() + std::string_view(")\n").size();
    }
    return true;
  }

  static uint64_t digits_up_to(int last) {
    uint64_t digits = 0;
    for (int64_t first = 1; first <= last; first *= 10) {
      digits += static_cast<uint64_t>(last - first + 1);
    }
    return digits;
  }

  uint64_t measure() const {
    const Size size = map_.grid.size();
    const auto columns = static_cast<uint64_t>(size.x);
    const auto levels = static_cast<uint64_t>(size.z);
    uint64_t bytes =
        tgm_header.size() + order_.size() * (length_ + std::string_view("\"\" = (\n)\n").size());
    for (const TileId id : order_) bytes += map_.tiles.text(id).size();
    bytes += levels + columns * levels * std::string_view("(,1,) = {\"\n\"}\n").size();
    bytes += digits_up_to(size.x) * levels + digits_up_to(size.z) * columns;
    return bytes + size.cells() * (length_ + 1);
  }

  // Tiles that follow each other in the file as they will in the result are moved as one run.
  template <size_t known_length>
  void write_tiles(std::string_view file) {
    const size_t length = known_length != 0 ? known_length : length_;
    const size_t frame = length + std::string_view(")\n\"\" = (\n").size();
    constexpr ptrdiff_t longest_run = 3000;  // the C library copies longer ones in a slower way
    const char* const rows = rows_.data();
    const size_t stride = stride_;
    for (auto id = order_.begin(); id != order_.end();) {
      put("\"");
      put({rows + *id * stride, length});
      put("\" = (\n");
      const std::string_view first = map_.tiles.text(*id++);
      const char* end = first.data() + first.size();
      for (const bool is_in_file = points_into(first, file); is_in_file && id != order_.end();
           ++id) {
        const std::string_view next = map_.tiles.text(*id);
        if (end - first.data() > longest_run || next.data() != end + frame ||
            !has_text_at(end, ")\n\"") || std::memcmp(end + 3, rows + *id * stride, length) != 0 ||
            !has_text_at(end + 3 + length, "\" = (\n"))
          break;
        end = next.data() + next.size();
      }
      const auto size = static_cast<size_t>(end - first.data());
      if (out_ != first.data()) std::memmove(out_, first.data(), size);
      out_ += size;
      put(")\n");
    }
  }

  void write_column(int x, int z) {
    put("(");
    put(fmt::format_int(x).c_str());
    put(",1,");
    put(fmt::format_int(z).c_str());
    put(") = {\"\n");
    const Coord foot{x, 1, z};
    length_ == 3   ? write_rows<4, 3>(foot)
    : stride_ == 4 ? write_rows<4>(foot)
                   : write_rows<16>(foot);
    put("\"}\n");
  }

  template <size_t stride, size_t known_length = 0>
  void write_rows(Coord foot) {
    const TileId* column = &map_.grid[foot];
    const char* rows = rows_.data();
    const size_t step = (known_length != 0 ? known_length : length_) + 1;
    char* out = out_;
#pragma GCC unroll 8
    for (const TileId* cell = column + map_.grid.size().y; cell != column; out += step) {
      std::memcpy(out, rows + *--cell * stride, stride);
    }
    out_ = out;
  }

  char* row_of(TileId id) { return rows_.data() + id * stride_; }
  void put(std::string_view text) { out_ = std::copy(text.begin(), text.end(), out_); }

  const Map& map_;
  size_t length_;
  size_t stride_ = 0;
  size_t kept_ = 0;
  std::vector<TileId> order_;
  std::string rows_;
  char* out_ = nullptr;
};

}  // namespace

void append_classic_tile(std::string& text, std::string_view tile) {
  std::string_view comma;
  for_each_atom(tile, [&](const Atom& atom) {
    text.append(std::exchange(comma, ",")).append(atom.path);
    if (atom.text.size() == atom.path.size()) return;
    std::string_view separator = "{";
    for (const Var& var : atom.vars())
      text.append(std::exchange(separator, "; ")).append(var.name).append(" = ").append(var.value);
    if (separator != "{") text += '}';
  });
}

void warn_of_too_many_tiles(size_t count, Warnings& warnings) {
  if (count <= compiler_tiles) return;
  warnings.add({},
               fmt::format("the result has {} distinct tiles: the run-time loader copes, but "
                           "BYOND's compiler takes at most {}",
                           count, compiler_tiles),
               "tiles");
}

Buffer write_tgm(const Map& map, Warnings& warnings) {
  if (map.tiles.has_piles()) return MapWriter(map.shallow_copy(), warnings).write({});
  return MapWriter(map, warnings).write({});
}

Buffer write_classic(const Map& map, Warnings& warnings) {
  return MapWriter(map, warnings).write_classic();
}

Buffer write_tgm(Map&& map, Warnings& warnings) {
  return MapWriter(map, warnings).write(std::move(map.file));
}

}  // namespace mapgraft
