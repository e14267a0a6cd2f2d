// Skyrat's automapper: templates that a TOML file lays on maps at fixed coordinates.
#include <algorithm>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/toml/reader.hpp"
#include "tools/import/checkout.hpp"

namespace mapgraft {
namespace {

using Kind = RoomNotice::Kind;

constexpr std::string_view built_in_map = "_maps/map_files/generic/CentCom.dmm";
constexpr std::array<std::string_view, 3> usual_traits = {"Station", "CentCom", "Mining"};

class AutomapperReader {
 public:
  AutomapperReader(Checkout& game, const Source& toml)
      : game_(game), path_(toml.name()), toml_(read_toml(toml)) {}

  ImportedOperations read() {
    const std::vector<Setting> entries = entries_for_the_map();
    if (entries.empty() && game_.rooms.notices.empty()) return {};
    game_.request.inputs.read(path_);
    game_.rooms.system = "automapper templates";
    game_.rooms.source = path_;
    game_.rooms.how_to_switch_off = "take this map's templates out of " + game_.name_of(path_);
    offset_ = offset_in_the_world();
    for (size_t i = 0; i < entries.size(); ++i) {
      if (!read_template(entries[i], entries.size() - i - 1)) break;
    }
    std::ranges::move(places_, std::back_inserter(fills_));
    return std::move(fills_);
  }

 private:
  // The game gets them sorted by name.
  std::vector<Setting> entries_for_the_map() {
    const std::optional<Setting> all = Fields(Setting(toml_, path_)).find("templates");
    std::vector<Setting> entries = all ? all->members() : std::vector<Setting>();
    std::erase_if(entries, [&](const Setting& entry) { return !is_for_the_map(entry); });
    return entries;
  }

  bool is_for_the_map(const Setting& entry) {
    Fields fields(entry);
    const std::string_view own = path::name_of(game_.request.map_path);
    const std::string_view misspelt_key = fields.misspelling_of("required_map");
    const std::string required = fields.text_or("required_map");
    if (required == "builtin") return game_.is_the_map(built_in_map);
    if (required == own) return true;
    if (lower_case(required) == lower_case(own) || required == path::stem_of(own)) {
      notice(Kind::never_loads, entry,
             fmt::format("is for {}, so it does not load on {}", in_quotes(required), own),
             "the game wants the file's whole name, in the same letter case");
    } else if (required.empty() && !misspelt_key.empty() && fields.text_or(misspelt_key) == own) {
      notice(Kind::never_loads, entry, "has no required_map, so it does not load",
             fmt::format("correct the key {}", in_quotes(misspelt_key)));
    }
    return false;
  }

  // The game lays a map in the middle of a world that is at least as large as the built-in map.
  Step offset_in_the_world() {
    constexpr int usual_side = 255;
    const Size own = game_.map.grid.size();
    const std::optional<std::string> path =
        std::min(own.x, own.y) < usual_side ? game_.find(built_in_map) : std::nullopt;
    const Size world = path ? game_.room(*path).grid.size() : own;
    return {std::max(world.x - own.x, 0) / 2, std::max(world.y - own.y, 0) / 2};
  }

  void notice(Kind kind, const Setting& entry, std::string cause, std::string advice) {
    game_.rooms.notices.push_back({kind, entry.key(), entry.where(),
                                   fmt::format("the template {} {}", in_quotes(entry.key()), cause),
                                   std::move(advice)});
  }

  // False if the game's loader stops here, with a runtime error.
  bool read_template(const Setting& entry, size_t later) {
    Fields fields(entry);
    const std::string and_later =
        later == 0 ? ""
                   : fmt::format(", and neither {} the {} after it by name",
                                 later == 1 ? "does" : "do", count_of(later, "template"));
    const std::vector<Setting> numbers = fields.list_or_none("coordinates");
    const std::vector<Setting> names = fields.list_or_none("map_files");
    if (numbers.size() != 3 || names.empty()) {
      notice(Kind::never_loads, entry,
             fmt::format("has no {}, so it does not load{}",
                         names.empty() ? "map_files" : "three coordinates", and_later),
             "");
      return false;
    }
    const std::string trait = fields.text_or("trait_name");
    const auto is_misspelt = [&](std::string_view it) {
      return trait != it && lower_case(trait) == lower_case(it);
    };
    if (trait.empty() || std::ranges::any_of(usual_traits, is_misspelt)) {
      notice(Kind::never_loads, entry,
             fmt::format("has no trait_name that a level has, so it does not load{}", and_later),
             "give one such as " + joined(usual_traits, ", "));
      return false;
    }
    const auto number = [&](size_t i) { return numbers[i].integer(-limits::cells, limits::cells); };
    const Coord at{number(0) - offset_.x, number(1) - offset_.y, number(2)};

    std::map<std::string, int> files;  // with how often each is listed. "" is for missing ones
    for (const Setting& name : names) {
      const std::string whole = fields.text_or("directory") + name.text();
      const std::optional<std::string> path = game_.find(whole);
      if (++files[path.value_or("")] > 1 || path) continue;
      notice(Kind::missing_file, entry,
             fmt::format("names {}, which does not exist, so it does not load{}{}", whole,
                         and_later, names.size() > 1 ? ", in the rounds that draw that file" : ""),
             "correct the name, or take the template out");
    }
    if (files.size() == 1 && files.contains("")) return false;
    for (const auto& [path, times] : files) {
      if (path.empty() || Box{at, game_.room(path).grid.size()}.lies_in(game_.map.grid.size()))
        continue;
      notice(Kind::not_modelled, entry,
             fmt::format("does not lie inside the map at ({}), so it is left out", at.text()),
             "correct its coordinates");
      return true;
    }
    add_place(entry, at, files, fields.text_or("required_map") == "builtin");
    return true;
  }

  void add_place(const Setting& entry, Coord at, const std::map<std::string, int>& files,
                 bool is_built_in) {
    ImportedOperation op{"Place", game_.ids.make(entry.key()), entry.where()};
    op.with_json("at", json_of_cell(at)).with("share_ids", true);
    if (is_built_in) op.with("map_objects", "drop");
    if (files.size() == 1) {
      const std::string& path = files.begin()->first;
      op.with("submaps_dmm", game_.use_room(path));
      if (!is_built_in && prepare_cells(op, at, game_.room(path))) op.with("map_objects", "keep");
    }
    UniqueNames names;
    for (const auto& [path, times] : files.size() > 1 ? files : std::map<std::string, int>()) {
      op.variants.emplace_back(
          names.make(path.empty() ? "missing" : path::stem_of(path)),
          object_of({{"file", path.empty() ? "null" : json_of(game_.use_room(path))},
                     {"weight", json_of(times)}}));
    }
    places_.push_back(std::move(op));
  }

  // The game never loads the map's cells under real turfs, and then removes nothing. A paste by the
  // noop rules differs from that in two cases, for which this adds fills. It returns whether the
  // template must keep the objects that it finds.
  bool prepare_cells(const ImportedOperation& op, Coord corner, const Map& room) {
    std::set<Coord> real, with_no_area;
    bool covers_a_template = false;
    room.grid.box().for_each([&](Coord cell) {
      const Layers layers(room.tile_at(cell));
      const Coord at = cell.from_box(corner);
      if (layers.turf != noop_turf) {
        real.insert(at);
        covers_a_template = covers_a_template || with_objects_.contains(at);
        if (layers.area == noop_area && Layers(game_.map.tile_at(at)).area != of_world("area"))
          with_no_area.insert(at);
      }
      if (!layers.objects.empty()) with_objects_.insert(at);
    });
    add_fills(op, with_no_area, of_world("area"), "has a real turf and no area here");
    if (covers_a_template)
      add_fills(op, real, of_world("turf"), "removes the map's objects, but no other template's");
    return covers_a_template;
  }

  std::string of_world(std::string_view var) {
    const dm::Constant value = game_.value_of(world_type, var);
    return value.is(dm::Constant::Kind::path) ? value.text : fmt::format("/{}", var);
  }

  // One for each box of these cells.
  void add_fills(const ImportedOperation& op, std::set<Coord> cells, const std::string& atom,
                 std::string_view why) {
    while (!cells.empty()) {
      Box box{*cells.begin(), {}};
      const auto is_left_out = [&](Coord at) { return !cells.contains(at); };
      while (cells.contains(box.corner.moved(box.size.x, 0))) ++box.size.x;
      while (!Box{box.corner.moved(0, box.size.y), {box.size.x, 1, 1}}.find(is_left_out))
        ++box.size.y;
      box.for_each([&](Coord at) { cells.erase(at); });
      fills_.push_back(
          {"Fill", game_.ids.make(op.id + "_under"), op.origin, fmt::format("{} {}.", op.id, why)});
      fills_.back()
          .with_json("from", json_of_cell(box.corner))
          .with_json("to", json_of_cell(box.far_corner()))
          .with("with", atom);
    }
  }

  Checkout& game_;
  const std::string path_;
  const Json toml_;
  Step offset_;
  std::set<Coord> with_objects_;  // of the templates so far
  ImportedOperations fills_;
  ImportedOperations places_;
};

// Tells most games apart without reading their code.
bool may_have_automapper(const Checkout& game) {
  const std::optional<std::string> maps = game.find("_maps", FileKind::folder);
  const Files& files = game.request.files;
  const auto has_its_folder = [&](const std::string& name) {
    return files.kind(path::join(path::join(*maps, name), "automapper")) == FileKind::folder;
  };
  return (maps && files.may_read(*maps) &&
          std::ranges::any_of(files.list(*maps), has_its_folder)) ||
         game.dme_has("automapper");
}

}  // namespace

ImportedOperations read_automapper(Checkout& game) {
  if (!may_have_automapper(game)) return {};
  const dm::Constant name = game.value_of(automapper_subsystem, "config_file");
  if (!name.is(dm::Constant::Kind::text) && !name.is(dm::Constant::Kind::resource)) return {};
  const std::optional<std::string> path = game.find(name.text);
  if (!path) {
    game.rooms.notices.push_back(
        {Kind::missing_file,
         name.text,
         {game.code()->dme, 1, 1},
         fmt::format("the automapper's config_file, {}, does not exist, so no template loads",
                     name.text)});
    return {};
  }
  return AutomapperReader(game, Source::read(game.request.files, *path)).read();
}

}  // namespace mapgraft
