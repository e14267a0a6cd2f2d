// Adds an object to one cell of a map file, and leaves the rest of the file as it is.
#include "map/dmm/writer.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "map/dmm/grid_reader.hpp"
#include "map/dmm/key.hpp"
#include "map/dmm/tile_reader.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// One tile of the dictionary, by its offsets.
struct Definition {
  size_t quote;
  size_t open;
  size_t end;
};

struct Dictionary {
  std::map<uint64_t, Definition> by_key;
  size_t grid = 0;  // the offset of the first block
};

// The file has been read once, so it has no mistakes.
Dictionary find_definitions(const Source& source, size_t key_length) {
  const std::string_view text = source.text();
  TileReader tiles(source, best_scanner());
  Dictionary found;
  for (found.grid = skip_gap(text, 0); text[found.grid] == '"';) {
    const size_t quote = found.grid;
    const size_t open = skip_gap(text, skip_gap(text, quote + key_length + 2) + 1);
    const size_t end = tiles.read(open).end;
    found.by_key.try_emplace(key_number<uint64_t>(&text[quote + 1], key_length),
                             Definition{quote, open, end});
    found.grid = skip_gap(text, end);
  }
  return found;
}

// The first after `old`, or else the first of all.
std::optional<uint64_t> find_free_key(const Dictionary& dictionary, uint64_t old,
                                      size_t key_length) {
  constexpr uint64_t byond_keys = 65'535;
  uint64_t count = 1;
  for (size_t i = 0; i < key_length; ++i) count *= key_base;
  if (dictionary.by_key.rbegin()->first < byond_keys) count = std::min(count, byond_keys);
  for (uint64_t step = 1; step < count; ++step) {
    if (!dictionary.by_key.contains((old + step) % count)) return (old + step) % count;
  }
  return std::nullopt;
}

}  // namespace

std::vector<TextEdit> edits_to_add_object(const Source& source, const Map& map, Coord cell,
                                          std::string_view path) {
  const std::string_view text = source.text();
  const size_t length = map.key_length;
  const Dictionary dictionary = find_definitions(source, length);
  const size_t in_grid = find_key_offset(source, dictionary.grid, length, cell);
  const auto old_key = key_number<uint64_t>(&text[in_grid], length);
  const Definition& old = dictionary.by_key.at(old_key);

  const bool is_tgm = text[old.open + 1] == '\n';
  const TextEdit addition{old.open + (is_tgm ? 2 : 1), 0,
                          fmt::format("{},{}", path, is_tgm ? "\n" : "")};
  if (std::ranges::count(map.grid.cells(), map.grid[cell]) == 1) return {addition};

  const std::optional<uint64_t> key = find_free_key(dictionary, old_key, length);
  if (!key) return {};
  std::string letters(length, 'a');
  print_key(Key{*key}, length, letters.data());
  std::string copy(text.substr(old.quote, old.end - old.quote));
  copy.insert(addition.offset - old.quote, addition.text).replace(1, length, letters);
  // Editors keep the keys in order.
  const auto next = dictionary.by_key.upper_bound(*key);
  const TextEdit definition = next != dictionary.by_key.end()
                                  ? TextEdit{next->second.quote, 0, copy + "\n"}
                                  : TextEdit{std::prev(next)->second.end, 0, "\n" + copy};
  return {definition, {in_grid, length, letters}};
}

}  // namespace mapgraft
