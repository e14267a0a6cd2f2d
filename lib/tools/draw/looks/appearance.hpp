// What an atom shows. It starts as its icon and icon_state, and each rule below then does what one
// of the games' procs would do when the map loads.
#pragma once

#include "tools/draw/looks/icon_store.hpp"
#include "tools/draw/looks/materials.hpp"
#include "tools/draw/render/look.hpp"
#include "tools/play/atom_values.hpp"

namespace mapgraft {

struct Appearance {
  Look look;  // all but its `draw`
  IconPart base;

  // If it joins its neighbours: what is drawn in place of `base`, from the lowest up.
  std::function<std::vector<IconPart>(Joins)> joined{};
  std::vector<IconPart> overlays{};

  // Another state of the same icon, in the same direction and colour.
  IconPart part(std::string state) const {
    return {base.icon, std::move(state), base.dir, base.colour};
  }
};

// The bits of a codebase's own SMOOTH_ defines. One that it lacks is 0.
struct SmoothingFlags {
  explicit SmoothingFlags(const Codebase& codebase);

  int bitmask, cardinals, corners, exact, subtypes, diagonal, border, border_object;
};

struct AppearanceContext {
  const AtomValues& atom;
  const Codebase& codebase;
  const SmoothingFlags& flags;
  IconStore& icons;
  Materials& materials;
  bool is_on_frame;  // a low wall, on which a window or a grille has other states
};

// joining.cpp: walls, tables, carpets, cables and pipes. It may add a second appearance.
void join_neighbours(const AppearanceContext& context, std::vector<Appearance>& appearances);

// named_joining.cpp: the ways that the trait `joining` names.
void join_as_named(const AppearanceContext& context, Appearance& appearance);

// Makes a look want a smoothing group, or a type.
void want_item(const AppearanceContext& context, std::string_view item, bool with_subtypes,
               Look& look);

// The same for all that a var lists. It gives false if the var lists none.
bool want_listed(const AppearanceContext& context, std::string_view var, bool with_subtypes,
                 Look& look);

// `states` gives those for some joins. If the icon lacks the first of them, the base is drawn.
void draw_by_states(const AppearanceContext& context, Appearance& appearance,
                    const std::function<std::vector<std::string>(Joins)>& states);

// Lets others join this atom, by its smoothing groups or its type.
void offer_groups(const AppearanceContext& context, Look& look);

// The group that a type and all its subtypes offer.
JoinGroup group_of_subtypes(dm::TypeId type);

// overlays.cpp: airlocks' panels, closets' doors, screens and lamps.
void add_overlays(const AppearanceContext& context, Appearance& appearance);

// The items of a list, or of a text with commas, with no quotes.
std::vector<std::string> items_of(const dm::Constant& value);

}  // namespace mapgraft
