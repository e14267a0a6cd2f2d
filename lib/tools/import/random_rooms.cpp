// BeeStation's random rooms: each spawner draws among the templates of its size that have stock.
#include <algorithm>

#include "base/path.hpp"
#include "base/union_find.hpp"
#include "tools/import/checkout.hpp"

namespace mapgraft {
namespace {

using Kind = RoomNotice::Kind;
using Is = dm::Constant::Kind;

struct Room {
  std::string id;
  std::string type;
  std::string mappath;
  Size size;
  std::string room_type;  // some forks match this too
  double weight;
  int stock;
  bool is_used_up;
  bool is_centred;
  std::optional<std::string> path;  // none if there is no such file
};

// The spawners that have one type and the same vars.
struct SpawnerKind {
  MarkerPattern pattern;
  Location where;
  std::optional<Coord> at;  // of the first on the map
  Size size;
  bool has_list = false;  // of ids, which it draws among whatever their size and stock
  bool has_dir = false;
  std::vector<const Room*> rooms{};
};

constexpr std::array spawner_vars = {"room_width", "room_height", "rooms", "room_type"};

double number_or(const dm::Constant& value, double otherwise) {
  return value.is(Is::number) && std::abs(double{value.number}) <= limits::weight ? value.number
                                                                                  : otherwise;
}

std::set<std::string> texts_in(const dm::Constant& list) {
  std::set<std::string> texts;
  const std::vector<std::string_view> parts = split(list.text, '"');
  for (size_t i = 1; i < parts.size(); i += 2) texts.emplace(parts[i]);
  return texts;
}

class RandomRoomReader {
 public:
  // Engines and bars are the kinds after the first. They have no stock, and skip a weight of 0.
  RandomRoomReader(Checkout& game, size_t kind)
      : game_(game),
        spawner_(room_spawners[kind]),
        base_(room_templates[kind]),
        has_stock_(kind == 0) {}

  ImportedOperations read() {
    const std::vector<Marker> sites = markers_in_file_order(game_.map, spawner_);
    if (sites.empty() || !is_known_form(sites[0].at)) return {};
    game_.rooms.system = "random rooms";
    game_.rooms.source = game_.code()->dme;
    read_rooms();
    for (const Marker& site : sites) note_vars(site.atom);
    const std::vector<size_t> kinds = list_of(sites, [&](const Marker& site) {
      return kind_of(site.atom, game_.place_on_map(site.at), site.at);
    });
    add_kinds_in_rooms();
    find_rooms_of_another_size();
    return operations_for(sites, kinds);
  }

 private:
  bool is_known_form(Coord first) {
    const auto has_var = [&](std::string_view var) {
      const std::optional<dm::TypeId> type = game_.code()->types().find(spawner_);
      return type && game_.code()->value(*type, var);
    };
    if (game_.code() != nullptr && (!game_.code()->types().find(base_) || !has_var("room_width")))
      return false;  // the name is that of something else
    if (game_.code() != nullptr && !has_var("valid_room_keys") && !has_var("dedicated_rooms"))
      return true;
    game_.rooms.system = "random rooms";
    game_.rooms.notices.push_back(
        {Kind::not_modelled, std::string(spawner_), game_.place_on_map(first),
         "this map's random rooms are left out, since " +
             (game_.code() == nullptr
                  ? game_.why_no_code()
                  : "this fork picks them in a way that mapgraft does not read"),
         "", first});
    return false;
  }

  void read_rooms() {
    const dm::TypeTree& tree = game_.code()->types();
    const dm::TypeId base = tree.find(base_).value_or(dm::root_type);
    for (dm::TypeId id = 1; id < tree.size(); ++id) {
      if (id == base || !tree.is_a(id, base)) continue;
      const std::string type = tree.path(id);
      const auto value = [&](std::string_view var) { return game_.value_of(type, var); };
      const auto whole = [&](std::string_view var) {
        return static_cast<int>(number_or(value(var), 0));
      };
      const std::string key = value("room_id").text;
      const Room room{key,
                      type,
                      value("mappath").text,
                      {whole("template_width"), whole("template_height"), 1},
                      value("room_type").notation(),
                      number_or(value("weight"), has_stock_ ? 0 : 1),
                      std::max(whole("stock"), 1),
                      value("spawned").is_true(),
                      value("centerspawner").is_true(),
                      game_.find(value("mappath").text)};
      if (room.mappath.empty()) {
        if (!key.empty()) without_file_.push_back(room);
        continue;
      }
      const auto [known, is_new] = rooms_.try_emplace(key, room);
      if (!is_new) replaced_.push_back(std::exchange(known->second, room));
    }
  }

  void note_vars(const Atom& spawner) {
    for (const char* var : spawner_vars) {
      if (spawner.var(var)) vars_set_.emplace(spawner.path, var);
    }
  }

  size_t kind_of(const Atom& spawner, const Location& where, std::optional<Coord> at) {
    std::vector<MarkerPattern::WantedVar> vars;
    for (const char* var : spawner_vars) {
      if (spawner.var(var) || vars_set_.contains({std::string(spawner.path), var}))
        vars.push_back({var, MarkerPattern::value_on(spawner, var)});
    }
    MarkerPattern pattern(std::string(spawner.path), std::move(vars));
    const auto [known, is_new] = numbers_.try_emplace(pattern.text, kinds_.size());
    if (is_new) kinds_.push_back(read_kind(spawner, {std::move(pattern), where, at, {}}));
    kinds_[known->second].has_dir |= spawner.var("dir").has_value();
    return known->second;
  }

  SpawnerKind read_kind(const Atom& spawner, SpawnerKind kind) {
    const auto whole = [&](std::string_view var) {
      return static_cast<int>(number_or(game_.value_of(spawner, var), 0));
    };
    kind.size = {whole("room_width"), whole("room_height"), 1};
    const std::set<std::string> listed = texts_in(game_.value_of(spawner, "rooms"));
    kind.has_list = !listed.empty();
    const dm::Constant room_type = game_.value_of(spawner, "room_type");
    const auto fits = [&](const Room& room) {
      if (kind.has_list) return listed.contains(room.id);
      return room.size == kind.size && (has_stock_ ? !room.is_used_up : room.weight > 0) &&
             (room_type.is(Is::null) || room_type.notation() == room.room_type);
    };
    for (const auto& [id, room] : rooms_) {
      if (!fits(room)) continue;
      kind.rooms.push_back(&room);
      if (judged_.insert(&room).second) judge(room);
    }
    for (const Room& room : replaced_) {
      if (!fits(room) || !judged_.insert(&room).second) continue;
      notice(Kind::never_loads, room, place_in_code(room),
             fmt::format("never loads, since {} has the same room_id", rooms_.at(room.id).type),
             "give each its own room_id");
    }
    for (const Room& room : without_file_) {
      if (fits(room) && !rooms_.contains(room.id) && judged_.insert(&room).second)
        notice(Kind::never_loads, room, place_in_code(room), "never loads, since it has no mappath",
               "give it one, or take the type out");
    }
    for (const std::string& id : listed) {
      if (rooms_.contains(id) || kind.rooms.empty()) continue;
      game_.rooms.notices.push_back(
          {Kind::never_loads, id, kind.where,
           fmt::format("this spawner lists {}, which is no room's room_id", in_quotes(id)),
           "correct the ids in its rooms", kind.at});
    }
    if (kind.rooms.empty()) {
      game_.rooms.notices.push_back(
          {Kind::never_loads, kind.pattern.text, kind.where,
           fmt::format("no room fits {}, so its cells stay as drawn", kind.pattern.text),
           kind.has_list
               ? "correct the ids in its rooms"
               : fmt::format("add a room of {}, or take the spawner out", kind.size.text()),
           kind.at});
    }
    return kind;
  }

  void notice(Kind kind, const Room& room, Location where, std::string cause, std::string advice) {
    game_.rooms.notices.push_back({kind, room.type, std::move(where),
                                   fmt::format("the room {} {}", room.type, cause),
                                   std::move(advice)});
  }

  void judge(const Room& room) {
    if (!room.path) {
      return notice(
          Kind::missing_file, room, place_in_code(room),
          fmt::format("names {}, which does not exist, so a site that draws it stays as drawn",
                      room.mappath),
          "correct its mappath, or take the type out");
    }
    const Size size = game_.room(*room.path).grid.size();
    if (size.x == room.size.x && size.y == room.size.y) return;
    notice(Kind::wrong_size, room, {*room.path, 1, 1},
           fmt::format("is {}, but goes to sites of {}", size.text(), room.size.text()),
           "correct its template_width and template_height, or its file");
  }

  // A room that no spawner takes is for other maps, unless its file would fit one.
  void find_rooms_of_another_size() {
    for (const auto& [id, room] : rooms_) {
      if (judged_.contains(&room) || !room.path) continue;
      try {
        if (is_among(game_.room(*room.path).grid.size(), kinds_, &SpawnerKind::size)) judge(room);
      } catch (const Error&) {
        continue;  // the check of a map that loads it will say so
      }
    }
  }

  // The code's types have no places, so this looks for the room's file among the likely sources.
  Location place_in_code(const Room& room) {
    const std::string dme = game_.text_of_dme();
    for (const std::string_view line : split(dme, '\n')) {
      const std::vector<std::string_view> parts = split(line, '"');
      if (parts.size() < 3 || !contains(lower_case(parts[1]), "room") || !parts[1].ends_with(".dm"))
        continue;
      const std::string text = game_.glance_at(parts[1]);
      if (const size_t at = text.find(room.mappath.empty() ? room.type : room.mappath);
          at != nowhere)
        return Source(game_.find(parts[1]).value_or(""), text).locate(at);
    }
    return {game_.code()->dme, 1, 1};
  }

  // A room may hold spawners of its own.
  void add_kinds_in_rooms() {
    std::set<const Room*> seen;
    for (size_t i = 0; i < kinds_.size(); ++i) {
      for (const Room* room : std::vector(kinds_[i].rooms)) {
        if (!room->path || !seen.insert(room).second) continue;
        const Map& file = game_.room(*room->path);
        for (const Marker& site : markers_in_file_order(file, spawner_))
          kind_of(site.atom, {*room->path, file.line_at(site.at), 1}, std::nullopt);
      }
    }
  }

  // The cells that any room of this kind may cover.
  Box reach_of(const SpawnerKind& kind, Coord site) {
    Box reach{site, {}};
    for (const Room* room : kind.rooms) {
      if (!room->path) continue;
      const Size size = game_.room(*room->path).grid.size();
      reach = reach.united({room->is_centred ? site.moved(-size.x / 2, -size.y / 2) : site, size});
    }
    return reach.intersected(game_.map.grid.box());
  }

  // Sites must keep their order if their kinds take from one stock, or if their rooms overlap. So
  // the operations come in rounds, and a site waits for a later round if it has to. In a round,
  // larger rooms come first, since they may bring the spawners of smaller ones.
  ImportedOperations operations_for(const std::vector<Marker>& sites,
                                    const std::vector<size_t>& kinds) {
    UnionFind rivals;
    std::map<const Room*, size_t> first_takers;
    for (size_t i = 0; i < kinds_.size(); ++i) {
      for (const Room* room : kinds_[i].rooms)
        rivals.join(i, first_takers.try_emplace(room, i).first->second);
    }
    struct Run {
      size_t kind;
      int round;
      std::vector<Coord> sites{};
    };
    const auto order_of = [&](const Run& run) {
      const size_t leader = rivals.leader_of(run.kind);
      const Size size = kinds_[leader].size;
      return std::tuple(run.round, -int64_t{size.x} * size.y, leader);
    };
    std::vector<Run> runs;
    std::map<size_t, size_t> last_runs;  // by the leader of their rivals
    std::map<Coord, size_t> covered_by;  // the last run on each cell
    Budget covered{limits::cells / 8, "cells under random rooms"};
    std::vector<int> counts(kinds_.size());
    for (size_t i = 0; i < sites.size(); ++i) {
      const auto [last, is_first] = last_runs.try_emplace(rivals.leader_of(kinds[i]));
      Run own{kinds[i], is_first ? 0 : runs[last->second].round};
      const Box reach = reach_of(kinds_[own.kind], sites[i].at);
      covered.charge(reach.size.cells() + kinds_[own.kind].rooms.size());
      reach.for_each([&](Coord at) {
        const auto below = covered_by.find(at);
        if (below == covered_by.end()) return;
        own.round = std::max(own.round, runs[below->second].round);
        if (order_of(own) < order_of(runs[below->second])) ++own.round;
      });
      if (is_first || runs[last->second].kind != own.kind ||
          runs[last->second].round != own.round) {
        last->second = runs.size();
        ++counts[runs.emplace_back(own).kind];
      }
      reach.for_each([&, run = last->second](Coord at) { covered_by[at] = run; });
      std::vector<Coord>& cells = runs[last->second].sites;
      if (cells.empty() || cells.back() != sites[i].at) cells.push_back(sites[i].at);
    }
    for (size_t i = 0; i < kinds_.size(); ++i) {
      if (counts[i] == 0) runs.push_back({i, INT32_MAX});
    }
    std::ranges::stable_sort(runs, {}, order_of);
    return list_of(runs, [&](const Run& run) {
      return operation_for(kinds_[run.kind],
                           counts[run.kind] > 1 ? run.sites : std::vector<Coord>());
    });
  }

  ImportedOperation operation_for(const SpawnerKind& kind, const std::vector<Coord>& sites) {
    const std::string& marker = kind.pattern.path;
    ImportedOperation op{"SubmapExtractInsert",
                         game_.ids.make(marker.substr(marker.rfind('/') + 1)), kind.where,
                         kind.has_list ? "The rooms that this spawner lists, whatever their stock."
                                       : fmt::format("The rooms of {}.", kind.size.text())};
    op.with("marker_insert", marker);
    if (!kind.pattern.vars.empty()) {
      op.with_json("site_vars", object_of(list_of(kind.pattern.vars, [](const auto& it) {
                     return ImportedOperation::Member(it.name, json_of(it.value));
                   })));
    }
    if (sites.empty()) {
      op.with("site_order", "columns");
    } else {
      op.with_json("sites", "[" + joined(list_of(sites, json_of_cell), ", ") + "]");
    }
    op.with("map_objects", "keep").with("remove_markers", true).with("share_ids", true);
    const bool uses_stock = has_stock_ && !kind.has_list;
    if (uses_stock) op.with("stock", 1);
    if (has_stock_) op.with("falloff", 50);

    const std::vector<int> weights = whole_weights(
        list_of(kind.rooms, [](const Room* it) { return it->weight > 0 ? it->weight : 1; }));
    for (size_t i = 0; i < weights.size(); ++i) {
      const Room& room = *kind.rooms[i];
      std::vector<ImportedOperation::Member> keys = {
          {"file", room.path ? json_of(game_.use_room(*room.path)) : "null"},
          {"weight", json_of(weights[i])}};
      if (uses_stock && room.stock != 1) keys.emplace_back("stock", json_of(room.stock));
      // The game counts a weight of 0 as 1, however often it has halved it.
      if (has_stock_ && room.weight <= 0) keys.emplace_back("falloff", "0");
      const Size size = room.path && room.is_centred ? game_.room(*room.path).grid.size() : Size{};
      if (size != Size{} || kind.has_dir)
        keys.emplace_back("anchor", json_of_cell({size.x / 2 + 1, size.y / 2 + 1, 1}));
      op.variants.emplace_back(name_of(room), object_of(keys));
    }
    if (weights.empty())
      op.variants.emplace_back("as_drawn", R"({"file": null, "anchor": [1, 1]})");
    return op;
  }

  const std::string& name_of(const Room& room) {
    return cached(names_, &room, [&] {
      return unique_names_.make(room.id.empty() ? path::stem_of(room.mappath) : room.id);
    });
  }

  Checkout& game_;
  const std::string_view spawner_;
  const std::string_view base_;
  const bool has_stock_;
  std::map<std::string, Room> rooms_;  // by id
  std::vector<Room> replaced_;         // by a later one with the same id
  std::vector<Room> without_file_;
  std::set<const Room*> judged_;
  std::set<std::pair<std::string, std::string>> vars_set_;  // by some spawner of a type, on the map
  std::vector<SpawnerKind> kinds_;
  std::map<std::string, size_t> numbers_;  // of the kinds, by their patterns
  std::map<const Room*, std::string> names_;
  UniqueNames unique_names_;
};

// One quick pass, since most maps have none. A search is quickest for text with a rare first
// letter.
bool may_have_spawners(const Map& map) {
  constexpr std::string_view part = "wner/r";
  static_assert(std::ranges::all_of(room_spawners, [=](auto it) { return contains(it, part); }));
  for (TileId id = 0; id < map.tiles.size(); ++id) {
    const std::string_view tile = map.tiles.text(id);
    const auto is_on_it = [&](std::string_view spawner) { return contains(tile, spawner); };
    if (is_on_it(part) && std::ranges::any_of(room_spawners, is_on_it)) return true;
  }
  return false;
}

}  // namespace

ImportedOperations read_random_rooms(Checkout& game) {
  if (!may_have_spawners(game.map)) return {};
  ImportedOperations all;
  for (size_t kind = 0; kind < std::size(room_spawners); ++kind)
    std::ranges::move(RandomRoomReader(game, kind).read(), std::back_inserter(all));
  return all;
}

}  // namespace mapgraft
