// ModularMaps: what /tg/'s own loader does at each root. It is a group of insertions, one for each
// key, in an order in which every root is there before its turn comes.
#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "map/markers.hpp"
#include "roll/ops/insert/insert_operation.hpp"
#include "roll/ops/modules/module_lists.hpp"

namespace mapgraft {
namespace {

// The roots that have this one's type and vars, and so its modules.
MarkerPattern pattern_of(const Atom& root) {
  std::vector<MarkerPattern::WantedVar> vars;
  for (const char* name : {"key", "config_file"})
    vars.push_back({name, MarkerPattern::value_on(root, name)});
  return MarkerPattern(std::string(root.path), std::move(vars));
}

// A key, made fit to be an operation's id.
std::string id_for(std::string key) {
  std::ranges::replace_if(
      key,
      [](char c) {
        return contains("@=/#", {&c, 1});
      },
      '_');
  return std::ranges::all_of(key, is_digit) ? "_" + key : key;
}

// Follows roots to their modules, and those to the roots that they bring.
class ModuleReader {
 public:
  ModuleReader(Fields& fields, PlanReader& reader)
      : fields_(fields), reader_(reader), lists_(fields, reader) {}

  Operations read() {
    const size_t earlier_submaps = reader_.plan().submaps.size();
    if (const Map* map = reader_.game.map) {
      const ModuleMarkers& markers = markers_of(*map, reader_.game.map_path);
      // What a module brings is meant to reach past it, onto the map that it will be a part of.
      if (!markers.connectors.empty()) overhang_ = Overhang::any;
      for (const Marker& root : markers.roots)
        drawn_roots[pattern_of(root.atom).text].insert(root.at);
      follow_roots(*map, reader_.game.map_path);
    }
    for (size_t i = 0; i < earlier_submaps; ++i) {
      const Submap& submap = reader_.plan().submaps[i];
      follow_roots(submap.map, submap.path);
    }
    return operations();
  }

  RootCells drawn_roots;  // the map's own

 private:
  // The roots of one pattern.
  struct Slot {
    MarkerPattern pattern;
    ModuleList list;
    std::vector<Variant> variants{};
    std::vector<size_t> unanchored{};  // the variants that have no connector
    std::set<size_t> brings{};         // slots
    size_t depth = 0;                  // the most modules that can lie between it and the map
  };

  const ModuleMarkers& markers_of(const Map& map, const std::string& file) {
    const auto [known, is_new] = markers_.try_emplace(&map);
    if (!is_new) return known->second;
    const std::vector<Marker>& roots = (known->second = find_module_markers(map)).roots;
    std::set<std::pair<Coord, std::string>> seen;
    for (const Marker& root : roots) {
      if (seen.emplace(root.at, pattern_of(root.atom).text).second) continue;
      Root{root, &map, &file}.fail(ErrorCode::config, "is there twice", "delete one of the two");
    }
    return known->second;
  }

  // Returns their slots.
  std::set<size_t> follow_roots(const Map& map, const std::string& file) {
    std::set<size_t> slots;
    for (const Marker& marker : markers_of(map, file).roots) {
      reader_.cells_searched.charge(cost_of_a_root);
      const Root root{marker, &map, &file};
      const Slot& slot = slots_[*slots.insert(slot_for(root)).first];
      for (const size_t variant : slot.unanchored) require_hole(root, slot.variants[variant]);
    }
    return slots;
  }

  size_t slot_for(const Root& root) {
    MarkerPattern pattern = pattern_of(root.marker.atom);
    const auto [known, is_new] = numbers_.try_emplace(pattern.text, slots_.size());
    const size_t number = known->second;
    if (!is_new) {
      refuse_cycle(root, number);
      return number;
    }
    Slot& slot = slots_.emplace_back(Slot{std::move(pattern), lists_.list_for(root)});
    open_.push_back(number);
    require_within(open_.size(), limits::nesting, "levels of modules", slot.list.where);
    for (const auto& [listed, times] : slot.list.modules) {
      const Submap& module = *listed;
      reader_.variants.charge(1);
      add_variant(slot, module, times);
      slot.brings.merge(follow_roots(module.map, module.path));
    }
    open_.pop_back();
    finished_.push_back(number);
    return number;
  }

  void refuse_cycle(const Root& root, size_t slot) const {
    std::vector<std::string> steps;
    for (auto at = std::ranges::find(open_, slot); at != open_.end(); ++at) {
      const Slot& step = slots_[*at];
      steps.push_back(
          fmt::format("{} ({})", step.list.key, path::name_of(step.variants.back().source->path)));
    }
    if (steps.empty()) return;
    root.fail(ErrorCode::config,
              fmt::format("lets modules bring each other without end: {} -> {}",
                          joined(steps, " -> "), slots_[slot].list.key),
              "give it a key of its own, whose modules do not lead back");
  }

  void add_variant(Slot& slot, const Submap& module, int times) {
    const Map& map = module.map;
    const ModuleMarkers& markers = markers_of(map, module.path);
    for (TileId tile = 0; tile < map.tiles.size() && !has_turfs_; ++tile)
      has_turfs_ = Layers(map.tiles.text(tile)).turf != noop_turf;
    const std::vector<Marker>& connectors = markers.connectors;
    // The game takes the first tile in the file that has a connector, and ignores its z.
    const auto first =
        std::ranges::min_element(connectors, {}, [&](const Marker& it) { return map.grid[it.at]; });
    Variant& variant =
        slot.variants.emplace_back(Variant{.source = &module,
                                           .box = map.grid.box(),
                                           .name = as_utf8(path::stem_of(module.path)),
                                           .has_own_name = true,
                                           .weight = times,
                                           .anchor = Coord{}});
    for (const Marker& root : markers.roots)
      variant.roots.emplace_back(pattern_of(root.atom).text, root.at);
    if (connectors.empty()) return slot.unanchored.push_back(slot.variants.size() - 1);
    variant.anchor = Coord{first->at.x, first->at.y, 1};
    if (connectors.size() == 1) return;
    reader_.warnings().add(variant.where(first->at),
                           fmt::format("this module has {} connectors; the one at ({}) is used",
                                       connectors.size(), first->at.text()),
                           "connectors");
  }

  // For a module with no connector the game logs a runtime error, and then lays its south-west cell
  // on the root. That can be trusted only where the mapper has left a hole in the map for it.
  void require_hole(const Root& root, const Variant& variant) {
    const Box box{root.marker.at, variant.box.size};
    reader_.cells_searched.charge(box.size.cells() * MarkerFinder::cost_of_a_tile);
    const auto is_real = [&](Coord at) { return Layers(root.map->tile_at(at)).turf != noop_turf; };
    const Location where{variant.source->path, 1, 1};
    const std::string cause = fmt::format("this module has no {}", module_connector);
    if (root.map != reader_.game.map || !box.lies_in(root.map->grid.size()) || box.find(is_real))
      throw Error(ErrorCode::pool, where, cause, "put one on the cell that is to land on the root");
    reader_.warnings().add(
        where, cause + ", which is a runtime error in the game; its south-west cell is used",
        "connector");
  }

  Operations operations() {
    // A slot is finished after all those that it brings.
    for (auto at = finished_.rbegin(); at != finished_.rend(); ++at) {
      for (const size_t brought : slots_[*at].brings)
        slots_[brought].depth = std::max(slots_[brought].depth, slots_[*at].depth + 1);
    }
    std::ranges::stable_sort(slots_, {}, &Slot::depth);

    if (has_turfs_) reader_.plan().turf_types = lists_.types();
    const bool stacks_turfs = !reader_.plan().turf_types.facts(any_turf).base_turfs.empty();
    fields_.find("share_ids");  // it is no unknown key, even with no root to serve
    Operations all;
    std::map<std::string, std::string> file_by_key;
    for (Slot& slot : slots_) {
      const auto& [key, where, modules] = slot.list;
      const bool is_taken = file_by_key.try_emplace(key, where.file).first->second != where.file;
      reader_.plan().insert_markers.insert(slot.pattern.path);
      Insertion insertion{Pool(std::move(slot.variants), ""), std::move(slot.pattern)};
      insertion.map_objects = MapObjects::keep;
      insertion.takes_marker = true;
      insertion.overhang = overhang_;
      insertion.module_key = key;
      insertion.stacks_turfs = stacks_turfs;
      all.push_back(
          std::make_unique<InsertOperation>(with_shared_ids(std::move(insertion), fields_), where));
      const std::string id = is_taken ? as_utf8(path::stem_of(where.file)) + "." + key : key;
      all.back()->info = {"ModularMaps", id_for(id), all.size(), slots_.size(), where};
      reader_.add_to_plan(*all.back());
    }
    if (!all.empty()) reader_.plan().other_markers.emplace(module_connector);
    return all;
  }

  static constexpr uint64_t cost_of_a_root = 1000;  // in cells searched

  Fields& fields_;
  PlanReader& reader_;
  ModuleLists lists_;
  bool has_turfs_ = false;  // some module has a real one
  Overhang overhang_ = Overhang::noop_turfs;
  std::map<const Map*, ModuleMarkers> markers_;
  std::deque<Slot> slots_;
  std::map<std::string, size_t> numbers_;  // of the slots, by their patterns
  std::vector<size_t> open_;               // the slots that are being followed, outermost first
  std::vector<size_t> finished_;
};

class ModularMaps final : public Operation {
 public:
  ModularMaps(Operations keys, RootCells drawn_roots)
      : keys_(std::move(keys)), drawn_roots_(std::move(drawn_roots)) {}

  void apply(OperationContext& context) const override {
    const bool is_as_drawn = info.number == 1 && context.prefix.label.empty();
    context.scope.root_cells = is_as_drawn ? drawn_roots_ : find_roots(context);
    run_operations(keys_, context.state, context.scope, context.prefix.pass(*this, 1));
    context.scope.root_cells.reset();
  }

  uint64_t steps() const override { return 1 + std::max<uint64_t>(steps_of(keys_), 1); }
  Effect describe() const override { return Repeats{&keys_, 1, false}; }

 private:
  RootCells find_roots(OperationContext& context) const {
    PathSet types;
    for (const auto& key : keys_) types.insert(insertion_of(key.get()).marker.path);
    RootCells cells;
    TileTable& tiles = context.editor.tiles;
    for (const std::string& type : types) {
      for (const Marker& root : context.editor.find(context.scope, MarkerPattern(type))) {
        // A cell may have several roots of one type.
        const std::string_view tile = tiles.text(tiles.flatten(context.grid[root.at]));
        context.editor.budgets.searched.charge(tile.size());
        for_each_atom(tile, [&](const Atom& atom) {
          if (atom.path == type) cells[pattern_of(atom).text].insert(root.at);
        });
      }
    }
    return cells;
  }

  Operations keys_;
  RootCells drawn_roots_;
};

}  // namespace

std::unique_ptr<Operation> read_modular_maps(Fields& fields, PlanReader& reader) {
  ModuleReader modules(fields, reader);
  Operations keys = modules.read();
  if (keys.empty()) {
    reader.warnings().add(fields.whole().where(),
                          fmt::format("this operation does nothing: there is no {} on the map, or "
                                      "in a file of an earlier operation",
                                      module_root),
                          "roots");
  }
  return std::make_unique<ModularMaps>(std::move(keys), std::move(modules.drawn_roots));
}

}  // namespace mapgraft
