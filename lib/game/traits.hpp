// The traits of a type: all that turning, `check` and the pictures know of a game, beyond its vars.
// docs/rules.md says what each means to a user.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/words.hpp"

namespace mapgraft {

using Pair = std::array<int, 2>;

// A value, and who has given it.
template <class Value>
struct Trait {
  enum class Source : uint8_t { none, built_in, user };

  constexpr Trait() = default;
  template <class From>
  requires std::is_convertible_v<const From&, Value>
  constexpr Trait(const From& its_value, Source from = Source::built_in)
      : value(its_value), source(from) {}

  constexpr operator const Value&() const { return value; }
  constexpr const Value& operator*() const { return value; }
  constexpr const Value* operator->() const { return &value; }
  constexpr bool is_set() const { return source != Source::none; }
  constexpr bool is_from_user() const { return source == Source::user; }
  constexpr Value value_or(const Value& otherwise) const { return is_set() ? value : otherwise; }

  Value value{};
  Source source = Source::none;
};

// Each enum has the words for it in a rules file, in the same order.

// What an atom is. Those after `maintenance` are each a kind of an earlier one: see `broad`.
enum class Role : uint8_t {
  // clang-format off
  other, wall, window, door, space, hazard, cable, pipe, atmospherics, power, ai_camera, marker,
  maintenance, rock, grille, maintenance_door, shutter, false_wall, hole, disposal_pipe, vent, apc,
  pane, window_door, firedoor, table, fence, ladder, paint, item, spawn_point,
  floor  // no type's trait: a turf that is none of the others
  // clang-format on
};
constexpr Words words_for(Role) {
  return "other wall window door space hazard cable pipe atmospherics power ai_camera marker "
         "maintenance rock grille maintenance_door shutter false_wall hole disposal_pipe vent apc "
         "pane window_door firedoor table fence ladder paint item spawn_point";
}

constexpr Role broad(Role role) {
  switch (role) {
    case Role::rock: return Role::wall;
    case Role::grille: return Role::window;
    case Role::maintenance_door:
    case Role::shutter:
    case Role::false_wall: return Role::door;
    case Role::hole: return Role::space;
    case Role::disposal_pipe: return Role::pipe;
    case Role::vent: return Role::atmospherics;
    case Role::apc: return Role::power;
    default: return role <= Role::maintenance ? role : Role::other;
  }
}

// What carries an atom's direction. A window that fills its cell has none.
enum class Turning : uint8_t { dir, path, cable, never, corner, bend, window, window_path };
constexpr Words words_for(Turning) { return "dir path cable never corner bend window window_path"; }

// `other` is what the checks of air leave alone, such as the gas in a tank. `planet` is a mix that
// never runs out, and that is not a station's.
enum class Air : uint8_t { other, air, vacuum, planet };
constexpr Words words_for(Air) { return "other air vacuum planet"; }

// What says on which wall it hangs, and what will do in place of a wall.
enum class Mount : uint8_t { none, dir, path, offset, any };
constexpr Words words_for(Mount) { return "none dir path offset any"; }
enum class Support : uint8_t { wall, table, post };
constexpr Words words_for(Support) { return "wall table post"; }

// The sides on which a pipe or a machine joins others, as seen from its dir.
enum class Ports : uint8_t {
  line,
  none,
  end,
  corner,
  branch,
  branch_left,
  y,
  manifold,
  all,
  across
};
constexpr Words words_for(Ports) {
  return "line none end corner branch branch_left y manifold all across";
}
constexpr uint16_t every_layer = 0xffff;

// What a machine does on the cables under it. One that `uses` them is often meant to do without,
// and one that `relays` serves what stands on it.
enum class Power : uint8_t { none, gives, needs, uses, relays, stores, charges };
constexpr Words words_for(Power) { return "none gives needs uses relays stores charges"; }

// What it is at the end of a disposal pipe. Things go into a bin, and can come out of both.
enum class Chute : uint8_t { none, bin, outlet };
constexpr Words words_for(Chute) { return "none bin outlet"; }

// Which end of a link it is. What is `driven` is useless with no control, and what `answers` is
// not.
enum class Linking : uint8_t { none, control, driven, answers, ladder };
constexpr Words words_for(Linking) { return "none control driven answers ladder"; }

// How a door of several cells lies, as seen from its dir.
enum class Spans : uint8_t { along, across };
constexpr Words words_for(Spans) { return "along across"; }

// What its `id` joins it to, beyond things of other kinds.
enum class Ids : uint8_t { plain, alike, shared };
constexpr Words words_for(Ids) { return "plain alike shared"; }

// Its place in /tg/'s base turfs.
enum class Stacking : uint8_t { kept, dropped, bottom };
constexpr Words words_for(Stacking) { return "kept dropped bottom"; }

// Which vars say what is drawn over its own sprite.
enum class Panels : uint8_t { none, machine, closet, crate };
constexpr Words words_for(Panels) { return "none machine closet crate"; }

// How its sprite follows its neighbours, where its vars do not say.
enum class Joining : uint8_t { by_vars, quarters, mask, table, letters };
constexpr Words words_for(Joining) { return "by_vars quarters mask table letters"; }

// A set of icon states that are one picture, facing different ways.
struct StateRule {
  static constexpr std::array<int, 8> dirs = {1, 4, 2, 8, 5, 6, 10, 9};

  std::string_view pattern{};               // such as "swall*", where * is a mask of sides
  std::array<std::string_view, 8> table{};  // or else a state for each of `dirs`, or ""
};

struct Traits {
  constexpr bool is(Role kind) const { return role == kind || broad(role) == kind; }
  // A cable or a pipe, or a machine that is of no use away from one.
  constexpr bool is_wiring() const {
    return is(Role::cable) || is(Role::pipe) || is(Role::power) || chute != Chute::none ||
           (is(Role::atmospherics) && ports.is_set());
  }

  Trait<Role> role{};

  // Turning.
  Trait<Turning> turning{};
  Trait<int> dir{};
  Trait<Pair> size{};          // in cells, when it faces `dir`. Without it, its bounds say
  Trait<Pair> anchor{};        // the one of those cells that it stands on
  Trait<bool> sizes_itself{};  // from its `width` or its sprite, as a long door does
  Trait<bool> is_handed{};     // a flip is right only if it swaps the type
  Trait<std::span<const StateRule>> states{};
  Trait<Words> dir_vars{};             // each holds a direction, or a mask of them
  Trait<Words> side_vars{};            // such as "tag_*", where * is a compass word
  Trait<Words> still_vars{};           // these only seem to hold a direction on the map
  Trait<Words> unturnable_vars{};      // these hold a direction, but not every direction works
  Trait<std::string_view> hand_var{};  // it is 1 for the mirror image of the type, and else 0
  Trait<bool> twin_faces_back{};       // its mirror image has the opposite dir
  Trait<bool> is_exact{};              // a user has vouched for however it turns

  // Rolling.
  Trait<Ids> ids{};
  Trait<Stacking> stacking{};

  // Play.
  Trait<bool> is_full{};  // of a pane: it fills its cell
  Trait<Air> air{};
  Trait<bool> holds_air{};
  Trait<bool> is_dense{};
  Trait<bool> stands_in_walls{};
  Trait<bool> is_intangible{};
  Trait<Mount> mount{};
  Trait<Support> support{};
  Trait<Ports> ports{};
  Trait<bool> is_vertical{};  // it joins the levels above and below too
  Trait<uint16_t> layers{};   // a bit for each. Two links join only if they share one
  Trait<std::string_view> colour{};
  Trait<Ports> hot_ports{};  // those that join only the ports of a heat exchanger
  Trait<Ports> glazed{};     // the sides on which a hollow window has panes
  Trait<Spans> spans{};
  Trait<bool> builds_airlock{};  // it spawns the two doors of a chamber to its north-east
  Trait<bool> is_anchored{};     // a machine that, if it is dense, blocks a way
  Trait<bool> is_walkway{};      // it can be walked on over a hole or a hazard
  Trait<bool> gives_light{};
  Trait<Power> power{};
  Trait<Chute> chute{};
  Trait<Words> mail_vars{};  // the first that is set holds its tags. A pipe with these is a sorter
  Trait<Linking> linking{};
  Trait<Words> link_vars{};
  Trait<Words> access_vars{};
  Trait<bool> sets_access{};  // a helper that does so for the door on its cell
  Trait<Words> needs{};       // types, one of which must be on its cell

  // Pictures.
  Trait<bool> is_hidden{};  // it is deleted, or made invisible, when the map loads
  Trait<bool> is_under_floor{};
  Trait<bool> is_smart{};       // a pipe that is drawn by what it joins
  Trait<bool> covers_wiring{};  // of a turf
  Trait<Joining> joining{};
  Trait<Words> joins_with{};  // types, besides those that its vars list
  Trait<std::string_view>
      material{};  // which gives it its look, unless a var or its path names one
  Trait<Words> spawns{};
  Trait<Panels> panels{};
  Trait<Words> overlays{};
};

// Calls `visit(key, trait...)` with each trait's key in a rules file, and that trait of each of
// `all`. Reading, inheriting and listing the traits all go through this.
template <class Visit, class... Each>
constexpr void for_each_trait(Visit visit, Each&... all) {
  visit("is", all.role...);
  visit("turn", all.turning...);
  visit("dir", all.dir...);
  visit("size", all.size...);
  visit("anchor", all.anchor...);
  visit("sizes_itself", all.sizes_itself...);
  visit("handed", all.is_handed...);
  visit("states", all.states...);
  visit("dir_vars", all.dir_vars...);
  visit("side_vars", all.side_vars...);
  visit("still_vars", all.still_vars...);
  visit("unturnable_vars", all.unturnable_vars...);
  visit("hand_var", all.hand_var...);
  visit("twin_faces_back", all.twin_faces_back...);
  visit("exact", all.is_exact...);
  visit("ids", all.ids...);
  visit("stacking", all.stacking...);
  visit("full", all.is_full...);
  visit("air", all.air...);
  visit("holds_air", all.holds_air...);
  visit("dense", all.is_dense...);
  visit("stands_in_walls", all.stands_in_walls...);
  visit("intangible", all.is_intangible...);
  visit("mount", all.mount...);
  visit("support", all.support...);
  visit("ports", all.ports...);
  visit("vertical", all.is_vertical...);
  visit("layers", all.layers...);
  visit("colour", all.colour...);
  visit("hot_ports", all.hot_ports...);
  visit("glazed", all.glazed...);
  visit("spans", all.spans...);
  visit("builds_airlock", all.builds_airlock...);
  visit("anchored", all.is_anchored...);
  visit("walkway", all.is_walkway...);
  visit("light", all.gives_light...);
  visit("power", all.power...);
  visit("chute", all.chute...);
  visit("mail_vars", all.mail_vars...);
  visit("link", all.linking...);
  visit("link_vars", all.link_vars...);
  visit("access_vars", all.access_vars...);
  visit("sets_access", all.sets_access...);
  visit("needs", all.needs...);
  visit("hidden", all.is_hidden...);
  visit("under_floor", all.is_under_floor...);
  visit("smart", all.is_smart...);
  visit("covers_wiring", all.covers_wiring...);
  visit("joining", all.joining...);
  visit("joins_with", all.joins_with...);
  visit("material", all.material...);
  visit("spawns", all.spawns...);
  visit("panels", all.panels...);
  visit("overlays", all.overlays...);
}

}  // namespace mapgraft
