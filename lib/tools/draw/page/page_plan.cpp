#include "tools/draw/page/page_plan.hpp"

#include "base/path.hpp"
#include "tools/draw/page/page_dice.hpp"

namespace mapgraft {

namespace {

// Its index in the list, to which it is added if it is new.
template <class Item>
size_t place_in(std::vector<Item>& list, const Item& item) {
  const auto index = static_cast<size_t>(std::ranges::find(list, item) - list.begin());
  if (index == list.size()) list.push_back(item);
  return index;
}

// Why a variant cannot go at such a site with this turn, wherever the site lies; or "".
std::string fault_at(const Site& site, const Insertion& insertion, const Variant& variant,
                     Turn turn, GridEditor& editor) {
  try {
    insertion.require_clear_place(site, variant, turn, editor.dialect);
  } catch (const Error& error) {
    return error.cause;
  }
  const TurnObstacle* obstacle = editor.find_obstacle(variant, turn.then(site.turn));
  return obstacle != nullptr ? "its turn is not exact: " + obstacle->text() : "";
}

}  // namespace

void write_box(JsonWriter& json, const Box& box) {
  json.begin_object().field("corner", box.corner).field("size", box.size).end_object();
}

PagePlan::PagePlan(DrawnProject& open, PageAtoms& atoms) : open_(open), atoms_(atoms) {
  // Operations that share a file share its grids.
  std::map<std::tuple<const Submap*, Coord, Coord>, size_t> by_box;
  for_each_variant(open.project.plan, [&](const Insertion*, const Variant& variant) {
    grids_[&variant] =
        cached(by_box, {variant.source, variant.box.corner, variant.box.far_corner()},
               [&] { return atoms.add_grid(open.cells_of(variant), true); });
  });
}

// `kinds` are the turns and dirs that its sites can have. Each puts a variant's box somewhere else.
void PagePlan::write_variant(JsonWriter& json, const Insertion& insertion, const Variant& variant,
                             const std::vector<Site>& kinds) {
  json.begin_object()
      .field("name", variant.name)
      .field("file", path::normal(variant.source->path))
      .field("isNamed", variant.has_own_name)
      .field("grid", grids_[&variant]);
  json.field("weight", variant.weight)
      .field("singleton", variant.singleton_id)
      .list("tags", variant.tags);
  constexpr std::array<std::string_view, 3> rules = {"by turf", "keep", "drop"};
  json.field("objects", rules.at(static_cast<size_t>(insertion.objects_under(variant))));
  json.field("fault", open_.analysis().piece(variant).fault);
  if (variant.counter) json.field("counter", *variant.counter).field("stock", variant.stock);
  if (variant.when) json.field("when", variant.when->text());
  if (variant.nested != nullptr) json.field("nested", place_in(configs_, variant.nested));
  json.key("options").begin_list();
  for (const Turn turn : insertion.turns_for(variant)) {
    json.begin_object()
        .field("pick", insertion.pick_text(variant, turn))
        .field("turn", turn.number());
    json.key("offsets").begin_list();
    for (const Site& kind : kinds)
      json.value(insertion.place(kind, variant, turn, open_.project.dialect).box.corner);
    json.end_list().key("faults").begin_list();
    for (const Site& kind : kinds)
      json.value(fault_at(kind, insertion, variant, turn, open_.editor));
    json.end_list().end_object();
  }
  json.end_list().end_object();
}

void PagePlan::write_insertion(JsonWriter& json, const Insertion& insertion) {
  constexpr Coord zero{0, 0, 0};
  constexpr std::array<std::string_view, 3> overhangs = {"none", "noop turfs", "any"};
  json.key("insert")
      .begin_object()
      .field("canRepeat", insertion.can_repeat)
      .field("shuffles", insertion.shuffles_sites);
  json.field("takesMarker", insertion.takes_marker);
  if (insertion.drop_box) write_box(json.key("dropBox"), *insertion.drop_box);
  json.key("kept").begin_list();
  TypeRules::Memo facts;
  for (size_t number = 0; !insertion.kept.is_empty() && number < atoms_.size(); ++number) {
    if (insertion.kept.has(atoms_.atom(number).path, open_.editor.types, &facts))
      json.value(number);
  }
  json.end_list();
  json.field("overhang", overhangs.at(static_cast<size_t>(insertion.overhang)));
  if (insertion.only_site) json.field("site", *insertion.only_site);
  json.list("listedSites", insertion.listed_sites).field("byColumns", insertion.goes_by_columns);
  std::vector<Site> kinds = {{zero}};
  json.key("markers").begin_object();
  for (size_t number = 0; number < atoms_.size(); ++number) {
    if (!insertion.marker.fits(atoms_.atom(number))) continue;
    json.field(std::to_string(number), place_in(kinds, Site::of({zero, atoms_.atom(number)})));
  }
  json.end_object().key("siteTurns").begin_list();
  for (const Site& kind : kinds) json.value(kind.turn.number());
  json.end_list().key("variants").begin_list();
  for (const Variant& variant : insertion.pool.variants())
    write_variant(json, insertion, variant, kinds);
  json.end_list().end_object();
}

void PagePlan::write_paints(JsonWriter& json, const Operation& op, const Paints& paints) {
  if (!paints.targets) {
    json.key("paint")
        .begin_object()
        .field("usesDice", paints.uses_dice)
        .field("area", paints.area_read)
        .end_object();
    return;
  }
  json.key("replace")
      .begin_object()
      .field("area", paints.targets->area)
      .list("weights", paints.targets->weights);
  if (paints.targets->box) write_box(json.key("box"), *paints.targets->box);
  json.key("outcomes").begin_object();
  for (const auto& [target, made] : atoms_.outcomes_of(&op))
    json.list(std::to_string(target), made);
  json.end_object().end_object();
}

void PagePlan::write_operation(JsonWriter& json, const Operation& op) {
  const OperationInfo& info = op.info;
  json.begin_object().field("number", number_of(&op, open_.project.plan)).field("type", info.type);
  json.field("name", info.name()).field("hasId", !info.id.empty()).field("chance", info.chance);
  if (info.when) json.field("when", info.when->text());
  if (info.weight) json.field("weight", *info.weight);
  std::visit(Overloaded{[&](const Paints& paints) { write_paints(json, op, paints); },
                        [&](const Inserts& inserts) { write_insertion(json, *inserts.insertion); },
                        [&](const Repeats& repeats) {
                          json.key("repeat").begin_object().field("times", repeats.times);
                          json.field("isNumbered", repeats.numbers_passes)
                              .field("draws", repeats.draws)
                              .field("config", place_in(configs_, repeats.what))
                              .end_object();
                        },
                        [&](const Sets& sets) {
                          json.key("sets").begin_object();
                          for (const auto& [name, value] : sets.values)
                            json.field(name, value_as_json(value));
                          json.end_object();
                        },
                        [&](const TurnsMap& turns) {
                          json.key("turns").begin_list();
                          for (const Turn turn : turns.angles) json.value(turn.number());
                          json.end_list();
                        }},
             op.effect);
  json.end_object();
}

void PagePlan::write(JsonWriter& json) {
  place_in(configs_, &open_.project.plan.operations);
  json.key("configs").begin_list();
  // The list grows as the operations name others.
  for (size_t next = 0; next < configs_.size();) {
    json.begin_list();
    for (const auto& op : *configs_[next++]) write_operation(json, *op);
    json.end_list();
  }
  write_odds(json.end_list(), open_);
}

}  // namespace mapgraft
