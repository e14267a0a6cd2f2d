#include "map/link_ids.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace mapgraft {

namespace {

// A quick look at a tile or at a var's name, which most fail.
bool has_word_for_id(std::string_view text) {
  return contains(text, "id") || contains(text, "Id") || contains(text, "tag");
}

// Such as id, id_tag, tag_airpump, idInterior and closeOtherId.
bool may_hold_id(std::string_view var) {
  if (!has_word_for_id(var) || var == "singleton_id") return false;
  if (var.ends_with("Id") ||
      (var.size() > 2 && var.starts_with("id") && var[2] >= 'A' && var[2] <= 'Z'))
    return true;
  const auto is_word_for_id = [](auto word) { return Words("id ids tag tags").contains(word); };
  return std::ranges::any_of(split(var, '_'), is_word_for_id);
}

// Other such vars may name something in the game's code, as reagent_id does. They count only where
// one of these has the same value.
bool is_link_var(std::string_view var) {
  return Words("id id_tag idSelf master_tag autolink_id chamber_id").contains(var);
}

// These join two things of one kind, such as the doors of an airlock.
bool joins_its_like(Ids ids, std::string_view var) {
  return var == "cycle_id" || var == "closeOtherId" || var == "idSelf" ||
         var.starts_with("map_pad_") || (var == "id" && ids == Ids::alike);
}

// "door" for /obj/machinery/door/poddoor, and "button" for /obj/structure/machinery/button.
std::string_view kind_of(std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  const size_t depth = path_before_move(path).empty() ? 3 : 4;
  return names[std::min(depth, names.size() - 1)];
}

bool is_plain_text(std::string_view value) {
  return value.size() > 2 && value.front() == '"' && value.find('"', 1) == value.size() - 1;
}

std::string_view content_of(std::string_view id) {
  return id.starts_with('"') ? id.substr(1, id.size() - 2) : id;
}

// The atoms that have one id.
struct IdEnds {
  int uses = 0;
  std::set<std::string_view> kinds;
  bool has_link_var = false;
  int ends_alike = 0;
  bool is_stem = false;
  bool is_of_a_shuttle = false;  // the game keeps those apart, and names them in other text too

  bool has_both() const { return (has_link_var && kinds.size() > 1) || ends_alike > 1; }
};

bool has_kind_with_no_id(const TileTable& tiles, const std::map<TileId, int>& counts,
                         const std::set<std::string_view>& kinds) {
  const auto is_such = [&](const Atom& atom) {
    return kinds.contains(kind_of(atom.path)) && !has_id(atom);
  };
  return std::ranges::any_of(
      counts, [&](const auto& it) { return has_atom(tiles.text(it.first), is_such); });
}

}  // namespace

void for_each_id(const Atom& atom,
                 const std::function<void(std::string_view, std::string_view)>& visit) {
  if (atom.text.size() == atom.path.size() || atom.layer() != Layer::object) return;
  for (const auto& [name, value] : atom.vars()) {
    if (!may_hold_id(name)) continue;
    if (is_plain_text(value) || (is_link_var(name) && parse_integer(value).value_or(0) > 0)) {
      visit(name, value);
    } else if (value.starts_with("list(") && value.ends_with(')')) {
      for (const std::string_view item : split(value.substr(5, value.size() - 6), ',')) {
        if (is_plain_text(trim(item))) visit(name, trim(item));
      }
    }
  }
}

bool has_id(const Atom& atom) {
  bool found = false;
  for_each_id(atom, [&](std::string_view, std::string_view) { found = true; });
  return found;
}

std::map<LinkId, OwnId> find_own_ids(const TileTable& tiles, const TileGrid& cells,
                                     const TypeRules& types) {
  std::map<TileId, int> counts;
  for (const TileId tile : cells.cells()) ++counts[tile];
  std::map<LinkId, IdEnds> all;

  for (const auto& [tile, count] : counts) {
    const std::string_view text = tiles.text(tile);
    if (!contains(text, "{") || !has_word_for_id(text)) continue;
    for_each_atom(text, [&, count = count](const Atom& atom) {
      for_each_id(atom, [&](std::string_view var, std::string_view id) {
        const Ids ids = types.facts(atom.path).ids;
        IdEnds& ends = all[{std::string(id), var == camera_tag_var}];
        ends.uses += count;
        ends.kinds.insert(kind_of(atom.path));
        ends.has_link_var = ends.has_link_var || is_link_var(var);
        ends.ends_alike += joins_its_like(ids, var) ? count : 0;
        ends.is_stem =
            ends.is_stem || (var == "id_tag" && contains(atom.path, "embedded_controller"));
        ends.is_of_a_shuttle = ends.is_of_a_shuttle || ids == Ids::shared;
      });
    });
  }

  std::map<LinkId, OwnId> own;
  for (const auto& [id, ends] : all) {
    // 1 is the id that many types have when the map gives them none.
    const bool may_be_default = id.value == "1" && has_kind_with_no_id(tiles, counts, ends.kinds);
    if (id.is_camera_tag || (ends.has_both() && !may_be_default && !ends.is_of_a_shuttle))
      own.try_emplace(id, OwnId{ends.uses});
    if (!ends.is_stem || !is_plain_text(id.value)) continue;
    // Such a controller finds its parts by its own id with "_pump", "_inner" and the like after it.
    const std::string start = id.value.substr(0, id.value.size() - 1) + "_";
    for (auto part = all.lower_bound({start});
         part != all.end() && part->first.value.starts_with(start); ++part) {
      if (part->first.is_camera_tag) continue;
      own[part->first] = {part->second.uses, id.value};
      own.try_emplace(id, OwnId{ends.uses});
    }
  }
  return own;
}

std::string numbered_id(const LinkId& id, std::string_view stem, int number) {
  const std::string_view whole = content_of(id.value);
  const size_t end = stem.empty() ? whole.size() : content_of(stem).size();
  return fmt::format("\"{}{}{}{}\"", whole.substr(0, end), id.is_camera_tag ? " #" : "_", number,
                     whole.substr(end));
}

}  // namespace mapgraft
