// The ways of joining that the trait `joining` names. Each applies only if the icon has its states.
#include <bit>

#include "tools/draw/looks/appearance.hpp"

namespace mapgraft {
namespace {

// Its `state` is a stem, to which the number of a corner is added.
using Coat = IconPart;

// Each corner is a direction of its state. Its number counts the neighbours around it, clockwise.
void add_quarters(const Coat& coat, Joins joined, std::vector<IconPart>& parts) {
  constexpr std::array<std::array<Joins, 3>, 4> around = {{
      {ends::west, ends::north_west, ends::north},
      {ends::east, ends::south_east, ends::south},
      {ends::north, ends::north_east, ends::east},
      {ends::south, ends::south_west, ends::west},
  }};
  for (size_t corner = 0; corner < around.size(); ++corner) {
    int number = 0;
    for (size_t i = 0; i < 3; ++i) number |= (joined & around.at(corner).at(i)) != 0 ? 1 << i : 0;
    parts.push_back({coat.icon, coat.state + std::to_string(number), 1 << corner, coat.colour});
  }
}

// Paint hides the colour of a material, and so does a `color` that is not white.
Pixel colour_of(const AtomValues& atom, const Material& material, const IconPart& base) {
  if (const std::optional<std::string> paint = atom.text("paint_color"))
    return parse_colour(*paint);
  return base.colour != Pixel::of(0xffffff) ? base.colour
                                            : parse_colour(material.text("icon_colour"));
}

std::vector<Coat> coats_of_table(const AppearanceContext& context, const IconPart& base) {
  // In Aurora a material may have an icon for whole tables.
  const Material top = context.materials.of(context.atom);
  for (const std::string_view var : Words("name icon_base")) {
    const Coat whole{top.text("table_icon"), top.text(var) + "_", 0, base.colour};
    if (context.icons.has_state(whole.icon, whole.state + "0")) return {whole};
  }
  std::vector<Coat> coats = {{base.icon, ""}};
  const auto add = [&](const Material& material, std::string_view stem_var) {
    if (!material.type) return;
    Pixel colour = parse_colour(material.text("icon_colour"));
    if (const float opacity = material.value("opacity").number; opacity > 0 && opacity < 1)
      colour.alpha = static_cast<uint8_t>(255 * opacity);
    coats.push_back({base.icon, material.text(stem_var) + "_", 0, colour});
  };
  add(top, top.value("table_icon_base").is_known() ? "table_icon_base" : "icon_base");
  add(context.materials.in_var(context.atom, "reinforced"), "table_reinf");
  if (context.atom.value("carpeted").is_true()) coats.push_back({base.icon, "carpet_"});
  return coats;
}

std::vector<Coat> coats_of(const AppearanceContext& context, const IconPart& base) {
  const AtomValues& atom = context.atom;
  if (atom.facts.is(Role::table)) return coats_of_table(context, base);
  const Material material = context.materials.of(atom);
  const Pixel colour = colour_of(atom, material, base);
  std::string stem = base.state;
  if (atom.facts.is(Role::wall)) {
    stem = atom.text("walltype").value_or(material.text("icon_base"));
  } else if (const std::optional<std::string> glass = atom.text(
                 atom.value("init_reinf_material").is_true() ? "reinf_basestate" : "basestate")) {
    stem = *glass;
  }
  if (context.is_on_frame && context.icons.has_state(base.icon, stem + "_onframe0"))
    stem += "_onframe";
  std::vector<Coat> coats = {{base.icon, stem, 0, colour}};
  // A reinforced wall is told by the state that it has in a map editor.
  if (material.type && atom.facts.is(Role::wall) && base.state.starts_with("r_"))
    coats.push_back({base.icon, material.text("icon_reinf"), 0, colour});
  if (const std::optional<std::string> stripe = atom.text("stripe_color"))
    coats.push_back({base.icon, "stripe", 0, parse_colour(*stripe)});
  return coats;
}

// Baystation's walls, windows and tables, and the walls of Colonial Marines.
void join_by_quarters(const AppearanceContext& context, Appearance& appearance) {
  const AtomValues& atom = context.atom;
  const bool is_thin = atom.facts.is(Role::pane) && std::has_single_bit(unsigned(atom.dir()));
  const std::vector<Coat> coats = coats_of(context, appearance.base);
  if (is_thin || atom.value("special_icon").is_true() ||
      !context.icons.has_state(coats[0].icon, coats[0].state + "0"))
    return;
  appearance.joined = [coats](Joins joined) {
    std::vector<IconPart> parts;
    for (const Coat& coat : coats) add_quarters(coat, joined, parts);
    return parts;
  };
  Look& look = appearance.look;
  look.reach = all_around;
  const Role kind = atom.facts.is(Role::pane) ? Role::window : *atom.facts.role;
  look.wants.push_back(group_named(fmt::format("quarters {}", static_cast<int>(kind))));
  look.offers.push_back({look.wants.back()});
  want_listed(context, "blend_objects", true, look);
}

// The framed windows of Colonial Marines. Only straight runs have a state.
void join_by_mask(const AppearanceContext& context, Appearance& appearance) {
  const std::string stem = context.atom.text("basestate").value_or(appearance.base.state);
  const std::string ending = appearance.base.state.ends_with("_frame") ? "_frame" : "";
  draw_by_states(context, appearance, [=](Joins joined) {
    return std::vector{fmt::format("{}{}{}", stem, joined, ending)};
  });
  appearance.look.reach = ends::sides;
  if (!want_listed(context, "tiles_special", true, appearance.look))
    want_listed(context, "tiles_with", true, appearance.look);
}

// /tg/'s ducts, such as "nduct_n_e". They join those of their own layer and colour.
void join_by_letters(const AppearanceContext& context, Appearance& appearance) {
  draw_by_states(context, appearance, [stem = appearance.base.state](Joins joined) {
    std::string state = stem;
    for (size_t side = 0; side < 4; ++side) {
      if ((joined & 1 << side) != 0) state += {'_', "nsew"[side]};
    }
    return std::vector{state};
  });
  Look& look = appearance.look;
  look.reach = ends::sides;
  look.wants.push_back(group_named(fmt::format("letters {} {} {}", appearance.base.state,
                                               context.atom.value("duct_layer").notation(),
                                               context.atom.value("duct_color").notation())));
  look.offers.push_back({look.wants.back()});
}

struct TableShape {
  std::string_view state;
  int dir;
};

// A table that joins on three sides has a shape for each way of filling the corners between them.
TableShape shape_of_table_edge(Joins joined) {
  struct Edge {
    Joins sides, first, second;
    int dir, first_dir, second_dir;
  };
  constexpr std::array<Edge, 4> edges = {{{7, ends::north_east, ends::south_east, 4, 8, 4},
                                          {11, ends::south_west, ends::north_west, 8, 5, 9},
                                          {13, ends::north_east, ends::north_west, 1, 10, 6},
                                          {14, ends::south_east, ends::south_west, 2, 1, 2}}};
  const Edge& edge = *std::ranges::find(edges, joined & ends::sides, &Edge::sides);
  const bool has_first = (joined & edge.first) != 0;
  const bool has_second = (joined & edge.second) != 0;
  if (has_first == has_second) return {has_first ? "tabledir" : "tabledir2", edge.dir};
  return {"tabledir3", has_first ? edge.first_dir : edge.second_dir};
}

TableShape shape_of_table(Joins joined) {
  const int sides = joined & ends::sides;
  if (sides == (ends::north | ends::south)) return {"1tilethick", 2};
  if (sides == (ends::east | ends::west)) return {"1tilethick", 4};
  switch (std::popcount(unsigned(sides))) {
    case 0: return {"table", 2};
    case 1: return {"1tileendtable", sides};
    case 2: return {joined > ends::sides ? "tabledir" : "1tilethick", sides};
    case 3: return shape_of_table_edge(joined);
    default: return {"middle", 2};
  }
}

// The tables of Colonial Marines.
void join_as_table(const AppearanceContext& context, Appearance& appearance) {
  const std::string prefix = context.atom.text("table_prefix").value_or("");
  if (!context.icons.has_state(appearance.base.icon, prefix + "middle")) return;
  appearance.joined = [prefix, base = appearance.base](Joins joined) {
    const auto [state, dir] = shape_of_table(joined);
    return std::vector<IconPart>{{base.icon, prefix + std::string(state), dir, base.colour}};
  };
  appearance.look.reach = all_around;
}

}  // namespace

void join_as_named(const AppearanceContext& context, Appearance& appearance) {
  const TypeFacts& facts = context.atom.facts;
  if (facts.joining == Joining::by_vars || context.atom.value("flipped").is_true()) return;
  switch (*facts.joining) {
    case Joining::quarters: join_by_quarters(context, appearance); break;
    case Joining::mask: join_by_mask(context, appearance); break;
    case Joining::table: join_as_table(context, appearance); break;
    default: join_by_letters(context, appearance);
  }
  if (!appearance.joined) return;
  for (const std::string_view path : *facts.joins_with)
    want_item(context, path, true, appearance.look);
}

}  // namespace mapgraft
