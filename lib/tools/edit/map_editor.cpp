#include "tools/edit/map_editor.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "map/dmm/grid_reader.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/tile_reader.hpp"
#include "map/dmm/writer.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// One tile of the dictionary, by its offsets.
struct Definition {
  uint64_t key;
  size_t quote;
  size_t open;
  size_t end;
};

// The file has been read once, so it has no mistakes.
class MapEditor {
 public:
  MapEditor(const Source& source, const Map& map, const Map& wanted)
      : source_(source), text_(source.text()), map_(map), wanted_(wanted), length_(map.key_length) {
    find_definitions();
    offsets_ = find_key_offsets(source, grid_start_, length_, map.grid.size());
  }

  std::vector<TextEdit> run(Warnings& warnings) {
    give_keys();
    if (length_ != map_.key_length)
      warnings.add({source_.name()}, "this map has no key to spare, so all its keys get longer");
    edit_dictionary();
    is_same_size() && length_ == map_.key_length ? edit_grid() : rewrite_grid();
    return std::move(edits_);
  }

 private:
  static constexpr uint64_t no_key = ~uint64_t{0};

  bool is_same_size() const { return map_.grid.size() == wanted_.grid.size(); }

  uint64_t old_key(size_t cell) const {
    return key_number<uint64_t>(&text_[offsets_.cells()[cell]], map_.key_length);
  }

  void find_definitions() {
    TileReader tiles(source_, best_scanner());
    for (grid_start_ = skip_gap(text_, 0); text_[grid_start_] == '"';) {
      const size_t quote = grid_start_;
      const size_t open = skip_gap(text_, skip_gap(text_, quote + length_ + 2) + 1);
      definitions_.push_back(
          {key_number<uint64_t>(&text_[quote + 1], length_), quote, open, tiles.read(open).end});
      taken_.insert(definitions_.back().key);
      grid_start_ = skip_gap(text_, definitions_.back().end);
    }
  }

  // A new tile takes over the key of its cell's old tile, if no other cell needs that.
  void give_keys() {
    std::map<TileId, uint64_t> by_tile;
    for (size_t cell = 0; cell < map_.grid.cells().size(); ++cell) {
      by_tile.try_emplace(map_.grid.cells()[cell], old_key(cell));
      unused_.insert(old_key(cell));
    }
    const std::vector<TileId>& cells = wanted_.grid.cells();
    keys_ = Grid<uint64_t>(wanted_.grid.size(), no_key);
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      const auto known = by_tile.find(cells[cell]);
      if (known == by_tile.end()) continue;
      const bool is_unchanged = is_same_size() && cells[cell] == map_.grid.cells()[cell];
      keys_.cells()[cell] = is_unchanged ? old_key(cell) : known->second;
      unused_.erase(keys_.cells()[cell]);
    }
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      if (keys_.cells()[cell] != no_key) continue;
      keys_.cells()[cell] = cached(by_tile, cells[cell], [&] {
        const uint64_t old = is_same_size() ? old_key(cell) : 0;
        const bool is_free = is_same_size() && unused_.erase(old) != 0;
        const uint64_t key = is_free ? old : take_free_key(old);
        (is_free ? redefined_ : added_)[key] = cells[cell];
        return key;
      });
    }
  }

  // One near `old`, so that two branches that edit different rooms seldom take the same.
  uint64_t take_free_key(uint64_t old) {
    constexpr uint64_t byond_keys = 65'535;
    uint64_t count = 1;
    for (size_t i = 0; i < length_; ++i) count *= key_base;
    if (taken_.size() == count) {
      ++length_;
      count *= key_base;
    }
    if (*taken_.rbegin() < byond_keys && taken_.size() < byond_keys)
      count = std::min(count, byond_keys);
    uint64_t key = last_added_.value_or(old);
    while (!taken_.insert(key).second) key = (key + 1) % count;
    last_added_ = key;
    return key;
  }

  std::string letters_of(uint64_t key) const {
    std::string letters(length_, 'a');
    print_key(Key{key}, length_, letters.data());
    return letters;
  }

  bool is_tgm(const Definition& definition) const { return text_[definition.open + 1] == '\n'; }

  std::string definition_of(uint64_t key, TileId tile, const Definition& like) const {
    std::string text = fmt::format("\"{}\" = (", letters_of(key));
    if (is_tgm(like)) return fmt::format("{}\n{})", text, wanted_.tiles.text(tile));
    append_classic_tile(text, wanted_.tiles.text(tile));
    return text + ")";
  }

  // Those of a part of the file that is written anew, each on a line. A value keeps its own.
  std::string comments_in(size_t at, size_t end) const {
    std::string comments;
    while (at < end) {
      const size_t next = skip_gap(text_, at);
      if (const std::string_view gap = trim(text_.substr(at, next - at)); !gap.empty())
        comments.append(gap).append("\n");
      const bool is_value = next < grid_start_ && text_[next] == '=';
      at = is_value ? find_value_end(text_, skip_gap(text_, next + 1)).offset : next + 1;
    }
    return comments;
  }

  void edit_dictionary() {
    auto next = added_.begin();
    for (const Definition& old : definitions_) {
      // Editors keep the keys in order.
      for (; next != added_.end() && next->first < old.key; ++next)
        edits_.push_back({old.quote, 0, definition_of(next->first, next->second, old) + "\n"});
      const auto again = redefined_.extract(old.key);
      if (!again.empty()) {
        edits_.push_back(
            {old.quote, old.end - old.quote,
             comments_in(old.open, old.end) + definition_of(old.key, again.mapped(), old)});
      } else if (unused_.contains(old.key)) {
        const bool ends_line = text_[old.end] == '\n';
        edits_.push_back(
            {old.quote, old.end - old.quote + (ends_line ? 1 : 0), comments_in(old.open, old.end)});
      } else if (length_ != map_.key_length) {
        edits_.push_back({old.quote + 1, map_.key_length, letters_of(old.key)});
      }
    }
    const Definition& last = definitions_.back();
    const bool ends_line = text_[last.end] == '\n';
    for (; next != added_.end(); ++next) {
      const std::string text = definition_of(next->first, next->second, last);
      edits_.push_back(ends_line ? TextEdit{last.end + 1, 0, text + "\n"}
                                 : TextEdit{last.end, 0, "\n" + text});
    }
  }

  void edit_grid() {
    std::map<size_t, uint64_t> by_offset;
    for (size_t cell = 0; cell < keys_.cells().size(); ++cell) {
      if (keys_.cells()[cell] != old_key(cell))
        by_offset[offsets_.cells()[cell]] = keys_.cells()[cell];
    }
    for (const auto& [offset, key] : by_offset)
      edits_.push_back({offset, length_, letters_of(key)});
  }

  // TGM has a block for each column, and the classic layout one for each level.
  void rewrite_grid() {
    const Size size = keys_.size();
    const int width = is_tgm(definitions_[0]) ? 1 : size.x;
    std::string text = comments_in(grid_start_, text_.size());
    for (int z = 1; z <= size.z; ++z) {
      if (z > 1) text += '\n';
      for (int west = 1; west <= size.x; west += width) {
        text += fmt::format("({},1,{}) = {{\"\n", west, z);
        for (int y = size.y; y >= 1; --y) {
          for (int x = west; x < west + width; ++x) text += letters_of(keys_[{x, y, z}]);
          text += '\n';
        }
        text += "\"}\n";
      }
    }
    edits_.push_back({grid_start_, text_.size() - grid_start_, std::move(text)});
  }

  const Source& source_;
  std::string_view text_;
  const Map& map_;
  const Map& wanted_;
  size_t length_;  // of the keys that are written
  std::vector<Definition> definitions_;
  size_t grid_start_ = 0;
  Grid<uint32_t> offsets_;  // of the old keys

  Grid<uint64_t> keys_;  // the new ones
  std::set<uint64_t> taken_;
  std::set<uint64_t> unused_;  // that some cell had, and none has now
  std::map<uint64_t, TileId> redefined_;
  std::map<uint64_t, TileId> added_;
  std::optional<uint64_t> last_added_;
  std::vector<TextEdit> edits_;
};

}  // namespace

std::vector<TextEdit> edits_to_give_cells(const Source& source, const Map& map, const Map& wanted,
                                          Warnings& warnings) {
  return MapEditor(source, map, wanted).run(warnings);
}

}  // namespace mapgraft
