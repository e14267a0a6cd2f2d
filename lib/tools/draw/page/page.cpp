#include "tools/draw/page/page.hpp"

#include "base/path.hpp"
#include "roll/run/log_line.hpp"
#include "tools/check/lint.hpp"
#include "tools/draw/page/page_atoms.hpp"
#include "tools/draw/page/page_dice.hpp"
#include "tools/draw/page/page_plan.hpp"
#include "tools/draw/render/painters.hpp"

namespace mapgraft {
namespace {

std::string assemble_page(std::string_view path, const std::string& data) {
  return filled_in(page_html, {{"@TITLE@", markup_escaped(path::name_of(path))},
                               {"/*@STYLE@*/", page_css},
                               {"@DATA@", data},
                               {"/*@SCRIPT@*/", page_js}});
}

void write_decisions(JsonWriter& json, const Decisions& decisions, const Decisions& but_for = {}) {
  json.begin_object();
  for (const auto& [key, choice] : decisions) {
    const auto known = but_for.find(key);
    if (known == but_for.end() || known->second != choice) json.field(key, choice);
  }
  json.end_object();
}

// Writes the keys `asked`, `findings` and `dice`. A finding has its roll as the decisions in which
// that differs from the asked one.
void write_rolls(JsonWriter& json, DrawnProject& open, PageAtoms& atoms,
                 const PageSetting& setting) {
  constexpr size_t most_dice = 32;
  constexpr size_t most_decisions = 100'000;
  const Request& request = open.request;
  std::deque<PageDice> all_dice;
  PageDice& own = all_dice.emplace_back(open, atoms, request.seed, request.options.values);
  const Decisions asked =
      own.learn_from(request.options.picks, request.replay ? &*request.replay : nullptr);
  own.learn_from_other_picks();
  write_decisions(json.key("asked"), asked);
  size_t decided = 0;
  json.key("findings").begin_list();
  for (const LocatedFinding& it : setting.findings) {
    write_finding(json.begin_object().key("about"), *it.finding, setting.checked);
    if (it.at) json.field("at", *it.at);
    json.field("file", path::normal(it.finding->where.file));
    json.field("isAboutWiring", is_about_wiring(it.finding->name));
    write_decisions(json.field("needsSeed", it.needs_seed).key("needs"), it.needs);
    if (it.recipe) {
      const RollRecipe& recipe = *it.recipe;
      size_t number = 0;
      while (number < all_dice.size() &&
             (all_dice[number].seed != recipe.seed || all_dice[number].values != recipe.values))
        ++number;
      if (number == all_dice.size() && number < most_dice)
        all_dice.emplace_back(open, atoms, recipe.seed, recipe.values);
      const bool has_room = number < all_dice.size() && decided < most_decisions;
      const Decisions whole =
          has_room ? all_dice[number].learn_from(recipe.picks, nullptr) : it.needs;
      decided += whole.size();
      write_decisions(json.field("dice", has_room ? number : 0).key("decisions"), whole, asked);
    }
    json.end_object();
  }
  json.end_list().key("dice").begin_list();
  for (PageDice& dice : all_dice) dice.write(json, setting.replay);
  json.end_list();
}

}  // namespace

std::string write_map_page(DrawnProject& open, const PageSetting& setting) {
  const View& view = setting.view;
  PageAtoms atoms(open.editor.tiles);
  atoms.add_grid(open.project.map.grid, false);
  PagePlan plan(open, atoms);
  JsonWriter json;
  json.begin_object()
      .field("isChecked", setting.checked.of_faults.rolls != 0)
      .field("note", setting.checked.note);
  const Request& request = open.request;
  std::vector<std::string> words =
      run_words_for(request, request.seed, request.options.values, request.options.picks);
  if (!setting.replay.empty()) words.push_back("--replay=" + setting.replay);
  json.list("request", words);
  if (setting.roll.error) json.field("failure", setting.roll.error->cause);
  write_rolls(json, open, atoms, setting);
  atoms.add_what_rolls_make(open);
  plan.write(json);
  atoms.write(json);
  write_looks(json, atoms, open.schematic(), view.is_schematic ? nullptr : open.sprites());
  json.key("markers").begin_list();
  for (size_t number = 0; number < atoms.size(); ++number) {
    if (open.is_marker(atoms.atom(number).path)) json.value(number);
  }
  json.end_list().key("start").begin_object().field("showsWiring", view.shows_wiring);
  const std::vector<Box> boxes = view.boxes_in(setting.roll.turn.of(open.project.map.grid.size()));
  if (view.box) write_box(json.key("box"), boxes[0]);
  if (view.z) json.field("z", *view.z);
  if (view.scale != 0) json.field("scale", view.scale);
  if (setting.site != nullptr)
    json.field("site", Pick{setting.site->label, setting.site->site, ""}.key());
  return assemble_page(open.request.map_path, json.end_object().end_object().take());
}

std::string write_level_page(const std::string& path, const Map& map, Coord corner,
                             SchematicLooks& looks, const Box& shown) {
  PageAtoms atoms(map.tiles);
  atoms.add_grid(map.grid, false);
  JsonWriter json;
  atoms.write(json.begin_object().field("levelCorner", corner));
  write_looks(json, atoms, looks, nullptr);
  write_box(json.key("start").begin_object().key("box"), shown);
  return assemble_page(path, json.end_object().end_object().take());
}

}  // namespace mapgraft
