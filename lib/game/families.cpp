#include "game/families.hpp"

#include "base/text.hpp"
#include "game/families/baystation.hpp"
#include "game/families/colonial_marines.hpp"
#include "game/families/common.hpp"
#include "game/families/goonstation.hpp"
#include "game/families/paradise.hpp"
#include "game/families/tg.hpp"
#include "game/type_path.hpp"

namespace mapgraft {

namespace {

// A game is of the first family whose signs it has, so a fork stands before its parent.
constexpr std::array known_families = {
    &families::colonial_marines, &families::goonstation, &families::beestation, &families::tg,
    &families::aurora,           &families::baystation,  &families::paradise};

// Calls `visit(path, row, family)` for each path of each row. The family is null for every game.
template <class Visit>
constexpr void for_each_path(Visit visit) {
  const auto visit_rows = [&](std::span<const Row> rows, const Family* family) {
    for (const Row& row : rows) {
      for (const std::string_view path : row.paths) visit(path, &row, family);
    }
  };
  visit_rows(families::common.types, nullptr);
  for (const Family* family : known_families) visit_rows(family->types, nullptr);
  for (const Family* family : known_families) visit_rows(family->differences, family);
}

// A hash table of all rows, which the compiler fills in. Entry 0 ends a chain.
struct RowIndex {
  struct Entry {
    std::string_view path{};
    const Row* row = nullptr;
    const Family* family = nullptr;
    uint16_t next = 0;
  };
  static constexpr size_t count = [] {
    size_t paths = 1;
    for_each_path([&](auto...) { ++paths; });
    return paths;
  }();
  static constexpr size_t buckets = 1024;
  static constexpr size_t bucket_of(std::string_view path) {
    return (path.size() * 32 + static_cast<unsigned char>(path.back())) % buckets;
  }

  std::array<Entry, count> entries{};
  std::array<uint16_t, buckets> firsts{};
};

constexpr RowIndex row_index = [] {
  RowIndex index;
  uint16_t used = 0;
  for_each_path([&](std::string_view path, const Row* row, const Family* family) {
    uint16_t* link = &index.firsts.at(RowIndex::bucket_of(path));
    while (*link != 0) link = &index.entries.at(*link).next;
    index.entries.at(*link = ++used) = {path, row, family};
  });
  return index;
}();

std::string moved(std::string_view path, std::string_view from, std::string_view to) {
  return is_a(path, from) ? std::string(to).append(path.substr(from.size())) : "";
}

}  // namespace

const Family* recognise_family(const std::function<bool(std::string_view)>& is_declared) {
  for (const Family* family : known_families) {
    bool has_all = true;
    for (const std::string_view sign : family->signs) has_all = has_all && is_declared(sign);
    if (has_all) return family;
  }
  return nullptr;
}

bool rules_out_guidelines(std::string_view path) {
  for (const Family* family : known_families) {
    for (const std::string_view sign : family->map_signs) {
      if (is_a(path, sign)) return true;
    }
  }
  return false;
}

const Family* family_named(std::string_view name) {
  const auto* found = std::ranges::find(known_families, name, &Family::name);
  return found == known_families.end() ? nullptr : *found;
}

const Family& read_family(const Setting& name) {
  return *known_families.at(name.one_of(list_of(known_families, &Family::name)));
}

void for_each_row(std::string_view path, const Family* family,
                  const std::function<void(const Traits&)>& visit) {
  for (size_t at = path.empty() ? 0 : row_index.firsts[RowIndex::bucket_of(path)]; at != 0;
       at = row_index.entries[at].next) {
    const RowIndex::Entry& entry = row_index.entries[at];
    if (entry.path == path && (entry.family == nullptr || entry.family == family))
      visit(entry.row->traits);
  }
}

std::string built_in_mirror(std::string_view path) {
  for (const Family* family : known_families) {
    for (const auto& [left, right] : family->twins) {
      if (path == left || path == right) return std::string(path == left ? right : left);
    }
  }
  return {};
}

std::string built_in_quarter_turn(std::string_view path) {
  const bool is_lying = path.ends_with("_tile_hor");
  bool has_row = false;
  if (is_lying || path.ends_with("_tile_ver"))
    for_each_row(path, nullptr, [&](const Traits&) { has_row = true; });
  return has_row ? fmt::format("{}{}", path.substr(0, path.size() - 3), is_lying ? "ver" : "hor")
                 : "";
}

std::string path_before_move(std::string_view path) {
  return moved(path, families::moved_machinery, families::usual_machinery);
}

std::string path_after_move(std::string_view path) {
  return is_a(path, families::usual_machinery)
             ? moved(path, families::usual_machinery, families::moved_machinery)
             : std::string(path);
}

}  // namespace mapgraft
