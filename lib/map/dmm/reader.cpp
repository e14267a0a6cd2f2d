#include "map/dmm/reader.hpp"

#include "base/text.hpp"
#include "map/dmm/grid_reader.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/tile_reader.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

class DmmReader {
 public:
  DmmReader(Source& source, Warnings& warnings, Lines lines, const Scanner& scanner)
      : source_(source),
        text_(source.text()),
        warnings_(warnings),
        lines_(lines),
        scanner_(scanner),
        tiles_(source, scanner) {}

  Map run() {
    // The guess can be high, since memory that is never written costs nothing.
    constexpr size_t small_tile = 192;
    constexpr size_t many_tiles = 65536;
    const size_t guess = std::min(text_.size() / small_tile + 16, many_tiles);
    map_.tiles.reserve(guess);
    map_.keys.reserve(guess);

    size_t at = skip_gap(text_, 0);
    if (at == text_.size()) source_.fail(0, "this file is empty");
    while (text_.data()[at] == '"') at = skip_gap(text_, read_entries(at));
    if (keys_.length == 0) fail_expecting(source_, at, "a tile, such as \"a\" = (...)");
    if (at == text_.size()) {
      source_.fail(trim_end(text_).size(), "this map has no grid",
                   "the file may have been cut short");
    }
    if (text_[at] != '(') fail_expecting(source_, at, "a tile or a block");

    map_.key_length = keys_.length;
    map_.grid = read_grid(source_, at, keys_, scanner_);
    forget_unused_keys();
    unite_twins();
    warn_of_odd_tiles();
    map_.file = source_.release();
    map_.tiles.reset_budget();
    return std::move(map_);
  }

 private:
  struct OddTile {
    TileId id;
    size_t offset;
    std::string_view oddity;
  };

  std::string_view key_at(size_t quote) const {
    size_t end = quote + 1;
    while (is_letter(text_.data()[end])) ++end;
    return text_.substr(quote + 1, end - quote - 1);
  }

  size_t expect(size_t from, char sign, std::string_view wanted) const {
    const size_t at = skip_gap(text_, from);
    if (text_.data()[at] != sign) fail_expecting(source_, at, wanted);
    return at;
  }

  void check_key(size_t quote, std::string_view key) {
    if (key.empty() || text_.data()[quote + key.size() + 1] != '"') {
      fail_expecting(source_, quote, "a key of letters in quotes");
    }
    if (key.size() == keys_.length) return;
    if (keys_.length != 0) {
      source_.fail(quote,
                   fmt::format("mixed key lengths: the key {} has {}, and those before it have {}",
                               in_quotes(key), count_of(key.size(), "letter"), keys_.length));
    }
    require_within(key.size(), limits::key_letters, "letters in a key", source_.locate(quote));
    keys_.length = key.size();
  }

  // Reads one entry or more, and gives the offset past the last.
  size_t read_entries(size_t quote) {
    const std::string_view letters = key_at(quote);
    check_key(quote, letters);
    if (!has_text_at(letters.data() + letters.size(), "\" = (\n"))
      return read_entry(quote, letters);
    std::array<TgmEntry, 64> room;
    const std::span entries(room.data(), scanner_.match_tgm(text_, quote, keys_.length, room));
    if (entries.empty()) return read_entry(quote, letters);
    const auto offset_of = [&](const TgmEntry& entry) {
      return static_cast<size_t>(entry.text.data() - text_.data());
    };
    for (const TgmEntry& entry : entries) {
      if (!add_key(Key{entry.key}, offset_of(entry) - tgm_key_frame - keys_.length,
                   entry.may_be_modular))
        continue;
      map_.tiles.append(entry.text, entry.paths);
    }
    return offset_of(entries.back()) + entries.back().text.size() + 1;
  }

  size_t read_entry(size_t quote, std::string_view letters) {
    const size_t equals = expect(quote + letters.size() + 2, '=', "\"=\" after a key");
    const ReadTile tile = tiles_.read(expect(equals + 1, '(', "\"(\" before a tile"));
    const auto id = static_cast<TileId>(map_.tiles.size());
    if (!add_key(parse_key(letters.data(), letters.size()), quote, tile.may_be_modular))
      return tile.end;
    map_.tiles.append(map_.tiles.store(tile.text), tile.paths);
    if (tile.turfs == 0 || tile.areas != 1) {
      odd_.push_back({id, quote,
                      tile.turfs == 0   ? "no turf"
                      : tile.areas == 0 ? "no area"
                                        : "more than one area"});
    }
    return tile.end;
  }

  // Gives the key to the tile that is appended next. False if the key is taken.
  __attribute__((always_inline)) bool add_key(Key key, size_t quote, bool may_be_modular) {
    const auto id = static_cast<TileId>(map_.keys.size());
    if (!keys_.add(key, id)) {
      warn_of_repeated_key(quote);
      return false;
    }
    map_.keys.push_back(key);
    if (may_be_modular) map_.modular_tiles.push_back(id);
    if (lines_ == Lines::keep) map_.lines.push_back(source_.line_at(quote));
    return true;
  }

  __attribute__((cold)) void warn_of_repeated_key(size_t quote) {
    if (warnings_.full()) return;
    warnings_.add(
        source_.locate(quote),
        fmt::format("the key {} is defined twice; the first is used", in_quotes(key_at(quote))),
        "twice " + in_quotes(key_at(quote)));
  }

  void forget_unused_keys() {
    std::vector<uint16_t> used(map_.keys.size());
    uint16_t* const flags = used.data();
#pragma GCC unroll 16
    for (const TileId id : map_.grid.cells()) flags[id] = 1;
    for (size_t id = 0; id < used.size(); ++id) {
      if (used[id] == 0) map_.keys[id] = Key::none;
    }
  }

  // One tile under two keys becomes one tile, under the first of them that the grid uses.
  void unite_twins() {
    const std::vector<std::pair<TileId, TileId>> twins = map_.tiles.index();
    if (twins.empty()) return;
    TileMemo united;
    for (const auto& [twin, first] : twins) {
      united.get(twin, [id = first](TileId) { return id; });
      if (map_.keys[first] == Key::none) map_.keys[first] = map_.keys[twin];
      map_.keys[twin] = Key::none;
    }
    united.apply(map_.grid, [](TileId id) { return id; });
  }

  void warn_of_odd_tiles() {
    for (const OddTile& tile : odd_) {
      if (map_.keys[tile.id] == Key::none || warnings_.full()) continue;
      warnings_.add(source_.locate(tile.offset),
                    fmt::format("the tile {} has {}", in_quotes(key_at(tile.offset)), tile.oddity),
                    "tile " + in_quotes(key_at(tile.offset)));
    }
  }

  Source& source_;
  std::string_view text_;
  Warnings& warnings_;
  Lines lines_;
  const Scanner& scanner_;
  TileReader tiles_;
  KeyIndex keys_;
  Map map_;

  std::vector<OddTile> odd_;
};

}  // namespace

Map read_dmm(Source source, Warnings& warnings, Lines lines, const Scanner& scanner) {
  try {
    return DmmReader(source, warnings, lines, scanner).run();
  } catch (Error& error) {
    if (error.where.file.empty()) error.where.file = source.name();
    throw;
  }
}

int find_line_at(const Map& map, Coord at) {
  if (!map.lines.empty()) return map.line_at(at);
  Warnings unused;
  return read_dmm(Source("", map.file.view()), unused, Lines::keep).line_at(at);
}

}  // namespace mapgraft
