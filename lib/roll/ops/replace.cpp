// Replace: swaps or deletes atoms by path, with weights, inside an area or a box.
#include "base/text.hpp"
#include "map/dmm/tile_reader.hpp"
#include "roll/engine/context.hpp"
#include "roll/engine/plan_reader.hpp"
#include "roll/ops/keys.hpp"

namespace mapgraft {
namespace {

class Replace final : public Operation {
 public:
  Replace(Fields& fields, PlanReader& reader)
      : targets_{reader.read_type(fields.require("path")), fields.boolean_or("subtypes", false)},
        keep_vars_(fields.boolean_or("keep_vars", true)) {
    const Setting with = fields.require("with");
    for (const Setting& item : with.one_or_more()) {
      if (!item.is(Json::Kind::object)) {
        options_.push_back({read_substitute(item, reader), 1});
        continue;
      }
      Fields option(item);
      std::string atom = read_substitute(option.require("atom"), reader);
      options_.push_back({std::move(atom), static_cast<uint32_t>(
                                               option.integer_or("weight", 0, limits::weight, 1))});
      option.warn_of_unknown_keys(reader.warnings());
    }
    if (std::ranges::all_of(options_, [](const Option& it) { return it.weight == 0; })) {
      with.fail("every weight here is 0");
    }
    if (const auto area = fields.find("area")) targets_.area = reader.read_type(*area);
    const bool has_from = fields.find("from").has_value();
    if (fields.find("to") || has_from) targets_.box = read_box(fields);
    if (layer_of(targets_.path) == Layer::object)
      reader.plan().replaced_types.insert(targets_.path);
  }

  void apply(OperationContext& context) const override {
    const Box box = targets_.box.value_or(context.grid.box());
    require_inside(box, context.grid.size(), "the box", "the map", {});
    TileTable& tiles = context.editor.tiles;
    context.editor.budgets.written.charge(box.size.cells());
    const uint64_t roll = context.dice().next();

    if (tiles.has_piles())
      box.for_each([&](Coord at) { context.grid[at] = tiles.flatten(context.grid[at]); });
    const std::vector<uint8_t> holds =
        context.editor.paths.tiles_with([&](std::string_view path) { return targets_.fits(path); },
                                        context.editor.budgets.searched);

    TileMemo targets;
    std::map<std::pair<TileId, std::vector<size_t>>, TileId> replaced;
    std::vector<uint64_t> counts(options_.size());
    std::vector<size_t> picks;
    const auto replace_on = [&](Coord at) {
      const TileId tile = context.grid[at];
      if (holds[tile] == 0) return;
      picks.resize(targets.get(tile, [&](TileId id) {
        context.editor.budgets.searched.charge(tiles.text(id).size());
        return count_targets(tiles.text(id));
      }));
      if (picks.empty()) return;
      // Each cell has dice of its own, so that a change elsewhere on the map leaves it alone.
      context.editor.budgets.written.charge(picks.size() * options_.size());
      Dice dice(Dice(roll + context.grid.index_of(at)).next());
      for (size_t& pick : picks) ++counts[pick = dice.weighted(options_)];
      context.grid[at] = cached(replaced, std::pair(tile, picks), [&] {
        tiles.charge_for_memo(picks.size() * sizeof(size_t));
        return tiles.intern(rewrite(tiles.text(tile), picks, context.editor));
      });
    };
    if (!holds.empty()) box.for_each(replace_on);
    context.choice().has_met_targets = !replaced.empty();
    context.choice().outcome =
        JsonWriter().begin_object().list("replaced", counts).end_object().take();
  }

  Effect describe() const override {
    std::vector<std::string> paths;
    for (const Option& option : options_) collect_paths(option.atom, paths);
    Targets targets = targets_;
    targets.weights = list_of(options_, &Option::weight);
    targets.rewrite = [this](const Atom& atom, size_t outcome, const GridEditor& editor) {
      return rewrite(atom.text, {outcome}, editor);
    };
    return Paints{.paths = std::move(paths), .uses_dice = true, .targets = std::move(targets)};
  }

 private:
  struct Option {
    std::string atom;  // "" deletes
    uint32_t weight;
  };

  std::string read_substitute(const Setting& setting, PlanReader& reader) const {
    const Layer layer = layer_of(targets_.path);
    if (setting.is(Json::Kind::null)) {
      if (layer != Layer::object) {
        setting.fail("a turf or an area cannot be deleted, since every tile needs one");
      }
      return "";
    }
    std::string atom = read_atoms(setting.text(), setting.where());
    reader.note_atoms(atom, setting);
    std::string_view rest = atom;
    if (atom.empty() || take_atom(rest).layer() != layer || !rest.empty()) {
      setting.must_be(fmt::format("one {}, as {} is",
                                  layer == Layer::turf   ? "turf"
                                  : layer == Layer::area ? "area"
                                                         : "object or mob",
                                  targets_.path));
    }
    return atom;
  }

  uint32_t count_targets(std::string_view tile) const {
    uint32_t count = 0;
    std::string_view area;
    for_each_atom(tile, [&](const Atom& atom) {
      count += targets_.fits(atom.path) ? 1U : 0U;
      if (atom.layer() == Layer::area) area = atom.path;
    });
    return targets_.area.empty() || is_a(area, targets_.area) ? count : 0;
  }

  // An insert marker's `dir` must be the one that the mapper drew. If the old atom is of a type
  // that turns, its `dir` may have been turned since, so the marker must not inherit it.
  static bool loses_dir(std::string_view from, std::string_view into, const GridEditor& editor) {
    const PathSet& sites = editor.plan.insert_markers;
    return sites.contains(into) && !sites.contains(from) &&
           editor.types.facts(from).turning != Turning::never;
  }

  std::string rewrite(std::string_view tile, const std::vector<size_t>& picks,
                      const GridEditor& editor) const {
    auto pick = picks.begin();
    return with_atoms_changed(tile, [&](const Atom& atom) {
      if (!targets_.fits(atom.path)) return std::string(atom.text);
      std::string_view substitute = options_[*pick++].atom;
      const std::optional<std::string_view> turn = atom.var(turn_var);
      if (substitute.empty()) return std::string();
      const Atom fresh = take_atom(substitute);
      AtomDraft draft(keep_vars_ ? atom : fresh);
      draft.path = fresh.path;
      if (turn) draft.set(turn_var, std::string(*turn));
      if (keep_vars_) {
        if (loses_dir(atom.path, fresh.path, editor)) draft.erase("dir");
        for (const Var& var : fresh.vars()) draft.set(var.name, std::string(var.value));
      }
      return draft.text();
    });
  }

  Targets targets_;
  bool keep_vars_;
  std::vector<Option> options_;
};

}  // namespace

std::unique_ptr<Operation> read_replace(Fields& fields, PlanReader& reader) {
  return std::make_unique<Replace>(fields, reader);
}

}  // namespace mapgraft
