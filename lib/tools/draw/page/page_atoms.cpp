#include "tools/draw/page/page_atoms.hpp"

namespace mapgraft {
namespace {

// Every turn that a row of these can add up to, but for no turn at all.
std::vector<Turn> sums_of(const std::vector<Turn>& steps) {
  std::vector<Turn> sums(1);
  for (size_t i = 0; i < sums.size(); ++i) {
    for (const Turn step : steps) {
      if (!is_among(sums[i].then(step), sums)) sums.push_back(sums[i].then(step));
    }
  }
  return {sums.begin() + 1, sums.end()};
}

struct PossibleTurns {
  explicit PossibleTurns(const Plan& plan) {
    for (const Operation* op : plan.all) {
      const auto* paints = std::get_if<Paints>(&op->effect);
      if (paints != nullptr && paints->leaves_turned_sites) of_variants.push_back({1});
      if (const auto* turns = std::get_if<TurnsMap>(&op->effect))
        of_map.insert(of_map.end(), turns->angles.begin(), turns->angles.end());
    }
    if (!plan.nested.empty()) of_variants.insert(of_variants.end(), of_map.begin(), of_map.end());
    for (const Insertion* insertion : plan.insertions) {
      for (const Variant& variant : insertion->pool.variants())
        std::ranges::copy(insertion->turns_for(variant), std::back_inserter(of_variants));
    }
    of_variants = sums_of(of_variants);
    of_map = sums_of(of_map);
  }

  std::vector<Turn> of_variants, of_map;
};

}  // namespace

Atom PageAtoms::atom(size_t number) const {
  std::string_view text = atoms_.text(static_cast<TileId>(number));
  return take_atom(text);
}

int PageAtoms::add_atom(std::string_view text, bool may_turn) {
  if (text.empty()) return -1;
  const TileId number = atoms_.intern(text);
  require_within(atoms_.size(), limits::page_atoms, "different atoms in one page");
  const bool is_new = number == may_turn_.size();
  if (is_new) may_turn_.push_back(false);
  if (is_new || (may_turn && !may_turn_[number])) waiting_.push_back(number);
  if (may_turn) may_turn_[number] = true;
  return static_cast<int>(number);
}

size_t PageAtoms::add_grid(const TileGrid& grid, bool may_turn) {
  std::vector<size_t> runs = runs_of(grid.cells());
  std::set<size_t> seen;
  for (size_t i = 0; i < runs.size(); i += 2) {
    const auto [known, is_new] =
        tile_numbers_.try_emplace(static_cast<TileId>(runs[i]), tile_atoms_.size());
    runs[i] = known->second;
    if (is_new) tile_atoms_.emplace_back();
    if (!seen.insert(known->second).second) continue;
    std::vector<int>& atoms = tile_atoms_[known->second];
    atoms.clear();
    for_each_atom(tiles_.text(known->first), [&](const Atom& it) {
      atoms.push_back(it.path.ends_with(stand_in_name) ? -1 - static_cast<int>(it.layer())
                                                       : add_atom(it.text, may_turn));
    });
  }
  grids_.push_back(JsonWriter()
                       .begin_object()
                       .field("size", grid.size())
                       .list("runs", runs)
                       .end_object()
                       .take());
  return grids_.size() - 1;
}

void PageAtoms::add_turned(size_t number, Turner& turner, const std::vector<Turn>& turns,
                           TurnTable& table, bool may_turn) {
  const Atom before = atom(number);
  if (before.layer() == Layer::area) return;
  for (const Turn turn : turns) {
    const auto [text, shift, obstacle] = turner.turned(before, turn);
    if (obstacle != nullptr) obstacles_.at(turn.number())[number] = obstacle->text();
    if (shift != Step{} && turner.is_vouched_for(before.path)) vouched_for_.insert(number);
    if (text == before.text && shift == Step{}) continue;
    std::vector<int>& row = table.at(turn.number());
    row.insert(row.end(), {static_cast<int>(number), add_atom(text, may_turn), shift.x, shift.y});
  }
}

void PageAtoms::add_replaced(size_t number, const Operation* op, const GridEditor& editor) {
  const auto* paints = std::get_if<Paints>(&op->effect);
  if (paints == nullptr || !paints->targets) return;
  const Targets& targets = *paints->targets;
  const Atom target = atom(number);
  if (!targets.fits(target.path)) return;
  std::vector<int>& made = outcomes_[op][number];
  made.clear();
  for (size_t outcome = 0; outcome < targets.weights.size(); ++outcome)
    made.push_back(add_atom(targets.rewrite(target, outcome, editor), may_turn_[number]));
}

void PageAtoms::add_what_rolls_make(DrawnProject& open) {
  GridEditor& editor = open.editor;
  const PossibleTurns turns(editor.plan);

  TileTable scratch;
  const TurnContext map_context = editor.whole_map_context();
  Turner variant_turner(scratch, scratch, editor.turn_context());
  Turner map_turner(scratch, scratch, map_context);
  while (!waiting_.empty()) {
    const size_t number = waiting_.back();
    waiting_.pop_back();
    if (may_turn_[number]) add_turned(number, variant_turner, turns.of_variants, turned_, true);
    for (const Operation* op : editor.plan.uses_own_dice) add_replaced(number, op, editor);
  }
  editor.tiles.reset_budget();
  for (size_t number = 0, end = size(); number < end; ++number) {
    const std::string_view text = atom(number).text;
    const std::string_view after = editor.tiles.text(editor.finished(editor.tiles.intern(text)));
    if (after != text) finished_[number] = add_atom(after, false);
  }
  for (size_t number = 0, end = size(); number < end; ++number) {
    if (is_shown(number)) add_turned(number, map_turner, turns.of_map, map_turned_, false);
  }
}

void PageAtoms::write(JsonWriter& json) const {
  const auto write_rows = [&](std::string_view name, const auto& rows) {
    json.key(name).begin_list();
    for (const std::vector<int>& row : rows) {
      json.begin_list();
      for (const int number : row) json.value(number);
      json.end_list();
    }
    json.end_list();
  };
  json.key("atoms").begin_list();
  for (size_t number = 0; number < size(); ++number) json.value(atom(number).text);
  json.end_list().key("grids").begin_list();
  for (const std::string& grid : grids_) json.raw(grid);
  json.end_list().key("finished").begin_object();
  for (const auto& [number, after] : finished_) json.field(std::to_string(number), after);
  json.end_object();
  json.list("vouchedFor", vouched_for_).key("obstacles").begin_list();
  for (const auto& of_turn : obstacles_) {
    json.begin_object();
    for (const auto& [number, text] : of_turn) json.field(std::to_string(number), text);
    json.end_object();
  }
  json.end_list();
  write_rows("tiles", tile_atoms_);
  write_rows("turned", turned_);
  write_rows("mapTurned", map_turned_);
}

}  // namespace mapgraft
