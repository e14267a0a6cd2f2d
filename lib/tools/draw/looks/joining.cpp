// The ways in which the games join an atom to its neighbours. Each is known by the vars that it
// uses, and applies only if the icon has the states for it.
#include "tools/draw/looks/appearance.hpp"
#include "tools/draw/looks/schematic_looks.hpp"

namespace mapgraft {
namespace {

JoinGroup group_of_exactly(dm::TypeId type) { return group_named(fmt::format("type {}", type)); }

int flag_named(const Codebase& codebase, std::string_view name) {
  const dm::Constant value = codebase.macro(name);
  constexpr float most = 1 << 24;
  return value.is(dm::Constant::Kind::number) && value.number > 0 && value.number < most
             ? static_cast<int>(value.number)
             : 0;
}

// Makes a look want what a var lists, or if that is nothing, its own type.
void want_items(const AppearanceContext& context, std::string_view var, bool with_subtypes,
                Look& look) {
  if (!want_listed(context, var, with_subtypes, look))
    look.wants.push_back(group_of_exactly(context.atom.type().value_or(0)));
}

// The corner that a diagonal wall leaves open, if it joins on just two sides that meet.
std::string_view open_corner(Joins joined) {
  switch (joined & ends::sides) {
    case ends::north | ends::west: return "se";
    case ends::north | ends::east: return "sw";
    case ends::south | ends::west: return "ne";
    case ends::south | ends::east: return "nw";
    default: return "";
  }
}

// Older code: four states such as "1-n", one for each corner.
std::vector<std::string> corner_states(Joins joined) {
  std::vector<std::string> states;
  for (const size_t corner : {7U, 4U, 6U, 5U}) {
    const Neighbour& it = neighbours.at(corner);
    const auto has = [&](Joins sides) { return (joined & it.needs & sides) != 0; };
    std::string sides = has(ends::north) ? "n" : has(ends::south) ? "s" : "";
    sides += has(ends::east) ? "e" : has(ends::west) ? "w" : "";
    states.push_back(fmt::format("{}-{}", states.size() + 1,
                                 (joined & it.bit) != 0 ? "f"
                                 : sides.empty()        ? "i"
                                                        : sides));
  }
  return states;
}

// In Aurora, a wall has the icon of its material, and its own is only for map editors.
void take_icon_of_material(const AppearanceContext& context, IconPart& base) {
  if (!context.atom.facts.material.is_set() || context.icons.has_state(base.icon, "1-i")) return;
  const Material material = context.materials.of(context.atom);
  const std::string icon = material.text("wall_icon");
  if (context.icons.has_state(icon, "1-i"))
    base = {icon, "1-i", base.dir, parse_colour(material.text("wall_colour"))};
}

// /tg/, Paradise and Aurora.
void smooth(const AppearanceContext& context, Appearance& appearance) {
  const SmoothingFlags& flag = context.flags;
  const std::optional<int> new_flags = context.atom.number("smoothing_flags");
  const int flags = new_flags ? *new_flags : context.atom.number("smooth").value_or(0);
  if (flags == 0 || (flags & flag.border_object) != 0) return;
  take_icon_of_material(context, appearance.base);
  const std::string& icon = appearance.base.icon;
  const std::string stem = context.atom.text("base_icon_state").value_or("");
  const bool is_diagonal = (flags & flag.diagonal) != 0;
  IconStore& icons = context.icons;
  if ((flags & (flag.bitmask | flag.cardinals)) != 0 && icons.has_state(icon, stem + "-0")) {
    draw_by_states(context, appearance, [=, &icons](Joins joined) {
      const std::string state = fmt::format("{}-{}", stem, joined);
      for (const char* ending : {"-diagonal", "-d"}) {
        if (is_diagonal && icons.has_state(icon, state + ending))
          return std::vector{state + ending};
      }
      return std::vector{state};
    });
  } else if ((flags & (flag.corners | flag.exact | flag.subtypes)) != 0 &&
             icons.has_state(icon, "1-i")) {
    draw_by_states(context, appearance, [=](Joins joined) -> std::vector<std::string> {
      const std::string_view open = is_diagonal ? open_corner(joined) : "";
      if (open.empty()) return corner_states(joined);
      return {fmt::format("d-{}", open),
              fmt::format("d-{}-{}", open, joined > ends::sides ? 1 : 0)};
    });
  } else {
    return;
  }
  appearance.look.reach = (flags & flag.cardinals) != 0 ? ends::sides : all_around;
  appearance.look.joins_edge = (flags & flag.border) != 0;
  want_items(context, "canSmoothWith", (flags & flag.subtypes) != 0, appearance.look);
}

// Goonstation's walls and windows. A wall has a second sprite where it meets a door or a window.
void connect(const AppearanceContext& context, std::vector<Appearance>& appearances) {
  const AtomValues& atom = context.atom;
  const std::string stem = atom.text("mod").value_or("");
  if (!atom.value("connects_to").is_true() ||
      !context.icons.has_state(appearances[0].base.icon, stem + "0"))
    return;
  const auto join = [&](Appearance& it, std::string_view var, const std::string& its_stem) {
    it.look.reach = ends::sides;
    want_items(context, var, true, it.look);
    draw_by_states(context, it,
                   [=](Joins joined) { return std::vector{its_stem + std::to_string(joined)}; });
  };
  if (atom.number("connect_overlay").value_or(0) != 0 &&
      atom.value("connects_with_overlay").is_true()) {
    Appearance seam = appearances[0];
    seam.base.state = "no seam";
    join(seam, "connects_with_overlay", "connect");
    appearances.push_back(std::move(seam));
  }
  join(appearances[0], "connects_to", stem);
  appearances[0].look.wants.push_back(group_of_exactly(atom.type().value_or(0)));
}

// Goonstation's tables.
void join_tables(const AppearanceContext& context, Appearance& appearance) {
  if (appearance.base.state != "0" || context.atom.number("auto").value_or(0) == 0) return;
  appearance.look.reach = all_around;
  want_items(context, "auto_type", true, appearance.look);
  draw_by_states(context, appearance, [](Joins joined) {
    constexpr std::array<const char*, 4> corners = {"NE", "SE", "SW", "NW"};
    std::vector<std::string> states = {std::to_string(joined & ends::sides)};
    for (size_t i = 0; i < corners.size(); ++i) {
      if ((joined & ends::north_east << i) != 0) states.emplace_back(corners.at(i));
    }
    return states;
  });
}

// The icon that has a state for each shape of a smart pipe, or "". Only a proc names it. It lies
// beside the icon of the pipe's type, or of a type above that if a fork has moved the icon.
std::string icon_of_smart_pipes(const AppearanceContext& context) {
  const dm::TypeTree& types = context.codebase.types();
  for (dm::TypeId type = context.atom.type().value_or(dm::root_type); type != dm::root_type;
       type = types.parent(type)) {
    const std::string own = context.codebase.value(type, "icon").value_or(dm::Constant{}).text;
    for (const char* name : {"!pipes_bitmask.dmi", "pipes_bitmask.dmi"}) {
      std::string icon = own.substr(0, own.rfind('/') + 1) + name;
      if (context.icons.exists(icon)) return icon;
    }
  }
  return "";
}

// /tg/'s cables, such as "l2-1-4", and its pipes, such as "5_3".
void join_wires(const AppearanceContext& context, Appearance& appearance) {
  const AtomValues& atom = context.atom;
  const Role role = broad(atom.facts.role);
  if (role != Role::cable && role != Role::pipe && role != Role::atmospherics) return;
  const std::optional<Link> link = link_of(atom, false);
  if (!link) return;
  offer_link(*link, appearance.look);
  IconPart& base = appearance.base;
  const std::string cable = fmt::format("l{}", link->layers);
  const std::string pipes = atom.facts.is_smart ? icon_of_smart_pipes(context) : "";
  if (role == Role::cable && base.state.starts_with(cable + "-")) {
    draw_by_states(context, appearance, [=](Joins joined) {
      std::string state = cable;
      for (const int side : {1, 2, 4, 8})
        state += (joined & side) != 0 ? fmt::format("-{}", side) : "";
      return std::vector{joined == 0 ? cable + "-noconnection" : state};
    });
  } else if (role == Role::pipe && !pipes.empty()) {
    const int layer = atom.number("piping_layer").value_or(3);
    appearance.joined = [=, &icons = context.icons](Joins joined) {
      // With fewer than two ends, a short stub makes it straight. Stubs have the upper four bits.
      constexpr std::array<int, 9> stubs = {3, 2, 1, 0, 8, 0, 0, 0, 4};
      const int bits = joined | (joined < stubs.size() ? stubs.at(joined) << 4 : 0);
      const IconPart part{pipes, fmt::format("{}_{}", bits, layer), 2, base.colour};
      return std::vector{icons.has_state(pipes, part.state) ? part : base};
    };
  } else {
    return;
  }
  want_link(*link, appearance.look);
}

}  // namespace

SmoothingFlags::SmoothingFlags(const Codebase& codebase)
    : bitmask(flag_named(codebase, "SMOOTH_BITMASK")),
      cardinals(flag_named(codebase, "SMOOTH_BITMASK_CARDINALS")),
      corners(flag_named(codebase, "SMOOTH_CORNERS")),
      exact(flag_named(codebase, "SMOOTH_TRUE")),
      subtypes(flag_named(codebase, "SMOOTH_MORE")),
      diagonal(flag_named(codebase, "SMOOTH_DIAGONAL") |
               flag_named(codebase, "SMOOTH_DIAGONAL_CORNERS")),
      border(flag_named(codebase, "SMOOTH_BORDER")),
      border_object(flag_named(codebase, "SMOOTH_BORDER_OBJECT")) {}

JoinGroup group_of_subtypes(dm::TypeId type) {
  return group_named(fmt::format("subtypes {}", type));
}

std::vector<std::string> items_of(const dm::Constant& value) {
  std::string text = value.is(dm::Constant::Kind::number) ? value.notation() : value.text;
  if (value.is(dm::Constant::Kind::object)) text = text.substr(text.find('(') + 1);
  std::erase_if(text, [](char c) { return c == '"' || c == ')' || c == ' '; });
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ',')) {
    if (!item.empty()) items.emplace_back(item.substr(0, item.find('=')));
  }
  return items;
}

void want_item(const AppearanceContext& context, std::string_view item, bool with_subtypes,
               Look& look) {
  if (!item.starts_with('/')) {
    look.wants.push_back(group_named(fmt::format("smooth {}", item)));
  } else if (const std::optional<dm::TypeId> type = context.codebase.types().find(item)) {
    look.wants.push_back(with_subtypes ? group_of_subtypes(*type) : group_of_exactly(*type));
  }
}

bool want_listed(const AppearanceContext& context, std::string_view var, bool with_subtypes,
                 Look& look) {
  const std::vector<std::string> items = items_of(context.atom.value(var));
  for (const std::string& item : items) want_item(context, item, with_subtypes, look);
  return !items.empty();
}

void draw_by_states(const AppearanceContext& context, Appearance& appearance,
                    const std::function<std::vector<std::string>(Joins)>& states) {
  appearance.joined = [&icons = context.icons, base = appearance.base, states](Joins joined) {
    std::vector<IconPart> parts;
    for (std::string& state : states(joined))
      parts.push_back({base.icon, std::move(state), base.dir, base.colour});
    return icons.has_state(base.icon, parts[0].state) ? parts : std::vector{base};
  };
}

void offer_groups(const AppearanceContext& context, Look& look) {
  const std::optional<dm::TypeId> own = context.atom.type();
  if (!own || context.atom.number("anchored") == 0) return;
  for (const std::string& item : items_of(context.atom.value("smoothing_groups")))
    look.offers.push_back({group_named("smooth " + item)});
  look.offers.push_back({group_of_exactly(*own)});
  if (context.atom.facts.is(Role::window_door)) return;  // walls join doors, but not these
  for (dm::TypeId type = *own; type != dm::root_type; type = context.codebase.types().parent(type))
    look.offers.push_back({group_of_subtypes(type)});
}

void join_neighbours(const AppearanceContext& context, std::vector<Appearance>& appearances) {
  join_as_named(context, appearances[0]);
  if (!appearances[0].joined) join_wires(context, appearances[0]);
  if (!appearances[0].joined) smooth(context, appearances[0]);
  if (!appearances[0].joined) connect(context, appearances);
  if (!appearances[0].joined) join_tables(context, appearances[0]);
}

}  // namespace mapgraft
