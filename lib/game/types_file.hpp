// mapgraft.types.json: the little that a roll needs to know of a codebase's types. A server reads
// this, and never the codebase.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "base/source.hpp"
#include "game/families.hpp"

namespace mapgraft {

constexpr int cell_pixels = 32;

// A rectangle of pixels, from the south-west corner of an atom's cell.
struct Bounds {
  int x = 0;
  int y = 0;
  int width = cell_pixels;
  int height = cell_pixels;

  bool operator==(const Bounds&) const = default;
  bool is_large() const { return width > cell_pixels || height > cell_pixels; }
};

// The var `bounds` gives them as text: "64,32", or two corners from 1, as in "1,1 to 64,32".
std::optional<Bounds> parse_bounds(std::string_view text);

// The defaults of the other vars that a turn changes, or that lead a root to its modules. They are
// in DM notation.
using Defaults = std::map<std::string, std::string, std::less<>>;

// How one type differs from its parent. A type with no entry is just like its parent.
struct TypeEntry {
  Trait<std::string> parent{};  // only if `parent_type` has changed it

  // Subtypes inherit these.
  Trait<int> dir{};      // 0 if it is no constant
  Trait<Pair> offset{};  // pixel_x and pixel_y
  Trait<Bounds> bounds{};
  Trait<Pair> size{};                // in cells, of a door that sizes itself from its dir
  Trait<Pair> sprite{};              // in pixels, and at least 32
  Trait<bool> is_wide_and_fixed{};   // its sprite lies over several cells, and has one dir
  Trait<bool> is_named_and_fixed{};  // its path names a direction, and its sprite has one dir
  Trait<Defaults> vars{};
  // The vars that the code shows to hold a direction; those that do not, though named as if they
  // did; and those so named of which it does not tell.
  Trait<std::vector<std::string>> dir_vars{};
  Trait<std::vector<std::string>> still_vars{};
  Trait<std::vector<std::string>> vague_vars{};
  Trait<std::vector<std::string>> base_turfs{};  // /tg/'s turfs under this one, lowest first

  // They do not inherit these.
  Trait<bool> has_siblings{};  // its path has a compass word, and the other three exist
  Trait<std::string> twin{};   // the type that is its mirror image

  bool operator==(const TypeEntry& other) const;
};

// Calls `visit(key, field...)` with each field's key in the file, and that field of each of `all`.
template <class Visit, class... Each>
void for_each_field(Visit visit, Each&... all) {
  visit("parent", all.parent...);
  visit("dir", all.dir...);
  visit("offset", all.offset...);
  visit("bounds", all.bounds...);
  visit("size", all.size...);
  visit("sprite", all.sprite...);
  visit("wide", all.is_wide_and_fixed...);
  visit("fixed", all.is_named_and_fixed...);
  visit("siblings", all.has_siblings...);
  visit("twin", all.twin...);
  visit("dir_vars", all.dir_vars...);
  visit("still_vars", all.still_vars...);
  visit("vague_vars", all.vague_vars...);
  visit("baseturfs", all.base_turfs...);
  visit("vars", all.vars...);
}

// Whether it is a number, null or a plain string. Only these are kept, since they go into maps.
bool is_plain_value(std::string_view text);

class TypesFile {
 public:
  TypesFile() = default;
  explicit TypesFile(const Source& source);

  // At least the entries of these types and their subtypes. It is quick for a file that `text`
  // wrote.
  static TypesFile part_of(const Source& source, std::initializer_list<std::string_view> types);

  // One line for each entry, in the order of their paths.
  std::string text() const;

  const TypeEntry* find(std::string_view path) const {
    return sieve_[sieve_index(path)] ? look_up(path) : nullptr;
  }
  void add(std::string path, TypeEntry entry);

  // The paths whose entries differ between the two files, in order. Another family differs in all.
  std::vector<std::string_view> differences(const TypesFile& other) const;

  const Family* family = nullptr;

 private:
  // Most paths have no entry. This table of flags rules them out without hashing all of the path.
  static constexpr size_t sieve_size = 1 << 15;
  static size_t sieve_index(std::string_view path) {
    if (path.empty()) return 0;
    const auto byte = [&](size_t at) { return size_t{static_cast<unsigned char>(path[at])}; };
    return (path.size() * 509 + byte(path.size() - 1) * 31 + byte(path.size() * 3 / 4) * 1021) %
           sieve_size;
  }
  const TypeEntry* look_up(std::string_view path) const;

  std::bitset<sieve_size> sieve_;
  std::unordered_map<std::string, TypeEntry, TextHash, std::equal_to<>> entries_;
};

}  // namespace mapgraft
