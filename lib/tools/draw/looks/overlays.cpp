// What the games' procs lay over an atom's own sprite. A state that the icon lacks is left out.
#include "tools/draw/looks/appearance.hpp"

namespace mapgraft {
namespace {

std::string resource_in(const AtomValues& atom, std::string_view var) {
  dm::Constant value = atom.value(var);
  return value.is(dm::Constant::Kind::resource) ? std::move(value.text) : "";
}

void add_airlock_panel(const AtomValues& atom, Appearance& door) {
  const std::string overlays = resource_in(atom, "overlays_file");
  if (overlays.empty()) return;
  const std::string state = door.base.state == "open" ? "open" : "closed";
  const std::string material =
      atom.number("glass").value_or(0) != 0 ? "glass" : atom.text("airlock_material").value_or("");
  door.overlays.push_back(material.empty() ? door.part("fill_" + state)
                                           : IconPart{overlays, material + "_" + state,
                                                      door.base.dir, door.base.colour});
  if (atom.number("welded").value_or(0) != 0)
    door.overlays.push_back({overlays, "welded", door.base.dir});
}

// Baystation's airlocks have an icon for each coat of paint.
void add_airlock_paint(const AtomValues& atom, Appearance& door) {
  const auto coat = [&](std::string_view file, std::string_view colour_var) {
    const std::string colour = atom.text(colour_var).value_or("none");
    if (colour != "none")
      door.overlays.push_back(
          {resource_in(atom, file), door.base.state, door.base.dir, parse_colour(colour)});
  };
  const bool has_glass = atom.number("glass").value_or(0) != 0;
  const std::string filling = resource_in(atom, has_glass ? "glass_file" : "fill_file");
  if (filling.empty()) return;
  door.base.state = door.base.state == "open" ? "open" : "closed";
  coat("color_file", "door_color");
  door.overlays.push_back({filling, door.base.state, door.base.dir});
  if (!has_glass) coat("color_fill_file", "door_color");
  coat("stripe_file", "stripe_color");
  if (!has_glass) coat("stripe_fill_file", "stripe_color");
}

void add_closet_door(const AtomValues& atom, Appearance& closet) {
  const dm::Constant door = atom.value("icon_door");
  if (!door.is_known() || atom.number("enable_door_overlay") == 0) return;
  const std::string stem = atom.text("base_icon_state").value_or(closet.base.state);
  if (atom.number("opened").value_or(0) != 0)
    return closet.overlays.push_back(closet.part(stem + "_open"));
  const bool is_crate = atom.facts.panels == Panels::crate;
  if (!is_crate)
    closet.overlays.push_back(closet.part((door.is_true() ? door.text : stem) + "_door"));
  if (atom.number("secure").value_or(0) == 0) return;
  const bool is_locked = atom.number("locked").value_or(0) != 0;
  closet.overlays.push_back(closet.part(is_crate ? (is_locked ? "securecrater" : "securecrateg")
                                                 : (is_locked ? "locked" : "unlocked")));
}

}  // namespace

void add_overlays(const AppearanceContext& context, Appearance& appearance) {
  const AtomValues& atom = context.atom;
  const Panels panels = atom.facts.panels;
  if (panels == Panels::closet || panels == Panels::crate) add_closet_door(atom, appearance);
  if (panels == Panels::machine) {
    add_airlock_panel(atom, appearance);
    add_airlock_paint(atom, appearance);
    for (const std::string_view var : {"icon_keyboard", "icon_screen"}) {
      if (const std::optional<std::string> state = atom.text(var))
        appearance.overlays.push_back(appearance.part(*state));
    }
  }
  for (const std::string_view state : *atom.facts.overlays)
    appearance.overlays.push_back(appearance.part(std::string(state)));
}

}  // namespace mapgraft
