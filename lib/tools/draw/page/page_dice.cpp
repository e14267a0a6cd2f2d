#include "tools/draw/page/page_dice.hpp"

#include "roll/run/log_line.hpp"
#include "roll/run/pick_chooser.hpp"
#include "tools/search/host_values.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {

size_t number_of(const Operation* op, const Plan& plan) {
  return static_cast<size_t>(std::ranges::find(plan.all, op) - plan.all.begin());
}

std::string value_as_json(const Value& value) {
  JsonWriter json;
  write_value(json, value);
  return json.take();
}

class PageDice::Recorder final : public WatchingChooser {
 public:
  Recorder(PageDice& dice, Chooser& chooser) : WatchingChooser(chooser), dice_(dice) {}

  void note_dice(const Decision& decision, uint64_t state, const TileGrid& grid) override {
    if (state != dice_state(decision, Purpose::roll)) dice_.replayed_.emplace_back(decision.label);
    dice_.note(decision, state, grid);
  }

  // An operation keeps the dice that it had first, which may be a replay's.
  uint64_t dice_state(const Decision& decision, Purpose purpose) override {
    const auto known = dice_.states_.find(decision.key);
    return purpose == Purpose::roll && known != dice_.states_.end()
               ? known->second
               : WatchingChooser::dice_state(decision, purpose);
  }

 private:
  PageDice& dice_;
};

namespace {

// Picks as a user of the page might, whatever the odds.
Steering random_picks(Dice& dice) {
  const auto narrow = [&dice](const Decision&, Purpose, const Offers& offers) {
    return std::vector<Offer>{{offers.id_at(dice.below(offers.total())), 1}};
  };
  const auto pick = [&dice](const Decision& decision) -> std::string {
    if (std::holds_alternative<TurnsMap>(decision.op->effect)) return "run";
    if (!std::holds_alternative<Inserts>(decision.op->effect))
      return dice.index(4) == 0 ? "none" : "run";
    const Insertion& insertion = insertion_of(decision.op);
    const std::vector<Variant>& variants = insertion.pool.variants();
    const size_t index = dice.index(variants.size() + 1);
    if (index == variants.size()) return "none";
    const std::vector<Turn> turns = insertion.turns_for(variants[index]);
    return insertion.pick_text(variants[index], turns[dice.index(turns.size())]);
  };
  return {narrow, pick};
}

}  // namespace

void PageDice::note(const Decision& decision, uint64_t state, const TileGrid& grid) {
  const Paints& paints = std::get<Paints>(decision.op->effect);
  if (paints.varies()) states_.emplace(decision.key, state);
  if (paints.targets) return;
  const TileTable& tiles = open_.editor.tiles;
  Grid<uint8_t> in_area(grid.size());
  TileMemo memo;
  for (size_t i = 0; i < grid.cells().size() && !paints.area_read.empty(); ++i) {
    in_area.cells()[i] = static_cast<uint8_t>(memo.get(grid.cells()[i], [&](TileId id) {
      const std::string text = tiles.flat_text(id);
      return is_a(Layers(text).area, paints.area_read) ? 1U : 0U;
    }));
  }
  std::string key = fmt::format("{} {}", decision.key, joined(runs_of(in_area.cells()), ","));
  noted_.push_back({decision.op, std::move(key), std::move(in_area), state});
}

// Runs the operation on a grid of stand-ins, which shows what it keeps of a cell and what it adds.
void PageDice::paint(const Operation& op, const std::string& key, const Grid<uint8_t>& in_area,
                     std::optional<uint64_t> state) {
  const Size size = in_area.size();
  const auto [known, is_new] = paintings_.try_emplace(fmt::format(
      "{} {},{},{} {}", number_of(&op, open_.project.plan), size.x, size.y, size.z, key));
  if (!is_new) return;
  painted_cells_ += size.cells();
  TileTable& tiles = open_.editor.tiles;
  const auto stand_ins = [&](std::string_view area) {
    return tiles.intern(fmt::format("/obj{0},\n/turf{0},\n{1}{0}", stand_in_name, area));
  };
  TileGrid grid(size, stand_ins("/area"));
  if (const std::string& area = std::get<Paints>(op.effect).area_read; !area.empty()) {
    const TileId inside = stand_ins(area);
    for (size_t i = 0; i < grid.cells().size(); ++i) {
      if (in_area.cells()[i] != 0) grid.cells()[i] = inside;
    }
  }
  Scope scope{grid};
  try {
    open_.roller.force(op, scope, {}, open_.request, state);
  } catch (const Error& error) {
    known->second = JsonWriter().value(error.cause).take();
    return;
  }
  tiles.flatten(grid);
  known->second = std::to_string(atoms_.add_grid(grid, true));
}

void PageDice::paint_noted() {
  for (const Noted& it : std::exchange(noted_, {})) paint(*it.op, it.key, it.in_area, it.state);
}

void PageDice::paint_without_dice(const Operations& operations, Size size) {
  if (size.cells() > limits::preview_cells || !walked_.emplace(&operations, size.text()).second)
    return;
  for (const auto& op : operations) {
    const auto* paints = std::get_if<Paints>(&op->effect);
    if (paints != nullptr && !paints->uses_dice) paint(*op, "", Grid<uint8_t>(size), {});
    if (const auto* repeats = std::get_if<Repeats>(&op->effect))
      paint_without_dice(*repeats->what, size);
    if (const auto* inserts = std::get_if<Inserts>(&op->effect)) {
      for (const Variant& variant : inserts->insertion->pool.variants()) {
        if (variant.nested != nullptr) paint_without_dice(*variant.nested, variant.box.size);
      }
    }
  }
}

Decisions PageDice::learn_from(const std::vector<Pick>& picks, const Replay* replay) {
  PickChooser chooser({seed, open_.request.map_file_name()}, picks, replay, open_.project.plan);
  Recorder recorder(*this, chooser);
  const Roll roll = open_.roller.roll(recorder, values);
  paint_noted();
  return decisions_of(roll.choices);
}

void PageDice::learn_from_other_picks() {
  constexpr uint64_t most_cells = 1'000'000;
  constexpr size_t most_states = 20'000;
  if (open_.project.plan.uses_own_dice.empty()) return;
  Dice dice(1);
  SteeredChooser chooser(seed, open_.request, random_picks(dice));
  Recorder recorder(*this, chooser);
  Search search(open_);
  search.renew(budgets::page_dice);
  search.cover(budgets::page_patience, [&] {
    if (!search.has_budget() || painted_cells_ >= most_cells || states_.size() >= most_states)
      return false;
    const size_t known = states_.size() + paintings_.size();
    search.roll(recorder, values);
    paint_noted();
    return known != states_.size() + paintings_.size();
  });
}

// For each way in which the config can set the names that it reads, one digit: 1 if it can be true,
// plus 2 if it can be false. It is 0 if it fails.
void PageDice::write_condition(JsonWriter& json, const Expression& when,
                               const ConfigValues& all) const {
  constexpr uint64_t most_ways = 4096;
  ConfigValues read;
  uint64_t ways = 1;
  for (const std::string& name : when.names()) {
    if (const auto known = all.find(name); known != all.end() && read.insert(*known).second)
      ways = std::min(ways * (known->second.size() + 1), most_ways + 1);
  }
  std::string answers;
  const uint64_t throws =
      when.has_dice() ? std::clamp<uint64_t>(1'000'000 / when.cost() / ways, 16, 2000) : 1;
  for (const Values& names :
       ways <= most_ways ? combinations_of(read, values) : std::vector<Values>()) {
    int seen = 0;
    Dice dice(answers.size());
    try {
      for (uint64_t i = 0; i < throws && seen != 3; ++i)
        seen |= is_true(when.evaluate(names, dice)) ? 1 : 2;
    } catch (const Error&) {
      // What it has given so far stands.
    }
    answers += static_cast<char>('0' + seen);
  }
  json.begin_object().field("answers", answers).key("names").begin_list();
  for (const auto& [name, its_values] : read) {
    json.begin_object().field("name", name).list("values", list_of(its_values, value_as_json));
    json.end_object();
  }
  json.end_list().end_object();
}

void PageDice::write(JsonWriter& json, const std::string& replay) {
  const Plan& plan = open_.project.plan;
  paint_without_dice(plan.operations, open_.project.map.grid.size());
  std::vector<std::string> words = run_words_for(open_.request, seed, values, {});
  if (!replayed_.empty()) words.push_back("--replay=" + (replay.empty() ? "REPORT" : replay));
  json.begin_object().field("seed", seed).list("command", words).list("replayed", replayed_);
  json.key("conditions").begin_object();
  const ConfigValues names = config_values(plan);
  std::set<std::string_view> written;
  for (const Expression* when : conditions_of(plan)) {
    if (written.insert(when->text()).second) write_condition(json.key(when->text()), *when, names);
  }
  json.end_object().key("states").begin_object();
  for (const auto& [key, state] : states_) json.field(key, hex_of(state));
  json.end_object().key("paintings").begin_object();
  for (const auto& [key, painting] : paintings_) json.key(key).raw(painting);
  json.end_object().end_object();
}

}  // namespace mapgraft
