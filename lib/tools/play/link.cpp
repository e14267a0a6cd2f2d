// The ends of cables and pipes, as the games work them out when a map is loaded.
#include "tools/play/link.hpp"

#include "map/compass.hpp"
#include "tools/play/atom_values.hpp"

namespace mapgraft {
namespace {

constexpr uint16_t every_layer = 0xffff;

// One of the two numbers of a cable's icon_state.
Ends cable_end(int64_t number) {
  switch (number) {
    case 0: return ends::centre;
    case 5: return ends::north_east;
    case 6: return ends::south_east;
    case 9: return ends::north_west;
    case 10: return ends::south_west;
    case 11:
    case 16: return ends::up;
    case 12:
    case 32: return ends::down;
    default: return static_cast<Ends>(number & ends::sides);
  }
}

// N, if a name in its path is "layerN".
std::optional<int> layer_in_path(const AtomValues& atom) {
  for (const std::string_view name : atom.names) {
    if (name.size() == 6 && name.starts_with("layer") && is_digit(name[5])) return name[5] - '0';
  }
  return std::nullopt;
}

uint16_t cable_layers(const AtomValues& atom) {
  constexpr int usual = 2;
  if (const std::optional<int> mask = atom.number("cable_layer"))
    return static_cast<uint16_t>(*mask);
  if (atom.is_named({"multilayer"})) return every_layer;
  return static_cast<uint16_t>((1 << layer_in_path(atom).value_or(usual)) >> 1);
}

Ends cable_ends(const AtomValues& atom, bool has_numbered_cables) {
  const std::string state = atom.text("icon_state").value_or(has_numbered_cables ? "0-1" : "");
  const std::vector<std::string_view> parts = split(state, '-');
  const std::optional<int64_t> first = parts.size() < 2 ? std::nullopt : parse_integer(parts[0]);
  const std::optional<int64_t> second = first ? parse_integer(parts[1]) : std::nullopt;
  if (first && second) return cable_end(*first) | cable_end(*second);
  return ends::sides | ends::centre | (atom.is_named({"multiz"}) ? ends::up | ends::down : 0);
}

// The sides as something that faces `dir` sees them. A diagonal's front is both of its sides.
struct Facing {
  explicit Facing(int dir)
      : front(turned(dir, 0)),
        right(turned(dir, 1)),
        back(turned(dir, 2)),
        left(turned(dir, 3)),
        line(is_diagonal(dir) ? front : front | back) {}

  static Ends turned(int dir, int quarters) {
    return static_cast<Ends>(turn_sides(dir & ends::sides, {quarters}));
  }

  Ends front, right, back, left;
  Ends line;  // of a plain pipe, straight or bent
};

Ends vertical_ends(const AtomValues& atom) {
  return atom.is_named({"multiz", "zpipe", "up", "down"}) ? ends::up | ends::down : 0;
}

Ends disposal_ends(const AtomValues& atom) {
  const Facing sides(atom.dir());
  const std::string state = atom.text("icon_state").value_or("");
  if (atom.is_named({"broken"})) return 0;
  if (atom.is_named({"trunk", "up", "down"})) return sides.front | vertical_ends(atom);
  if (is_diagonal(atom.dir())) return sides.line;
  if (state == "pipe-c" || atom.is_named({"corner", "bent"})) return sides.front | sides.right;
  if (state == "pipe-y" || atom.is_named({"yjunction", "y"}))
    return sides.front | sides.left | sides.right;
  if (!atom.is_named({"junction", "sorting", "sortjunction", "switch_junction"})) return sides.line;
  const bool is_left = state.empty() ? atom.is_named({"flip", "flipped", "reversed", "left"})
                                     : contains(state, "j2");
  return sides.line | (is_left ? sides.left : sides.right);
}

// What is not known here may join on any side, so that it never seems to cut a line.
Ends pipe_ends(const AtomValues& atom) {
  const Facing sides(atom.dir());
  if (const Ends vertical = vertical_ends(atom)) return sides.front | vertical;
  if (atom.is_named({"smart", "manifold4w"})) return ends::sides;
  if (atom.is_named({"manifold"})) return ends::sides & ~sides.front;
  if (atom.is_named({"trinary"})) {
    // /tg/'s flipped ones, under /components, only swap their two ends.
    const bool is_flipped = (atom.is_named({"flipped"}) || atom.number("flipped") == 1) &&
                            !atom.is_named({"components"});
    return sides.line | (is_flipped ? sides.left : sides.right);
  }
  if (atom.is_named({"unary", "cap", "portables_connector"})) return sides.front;
  const bool is_line = atom.is_named(
      {"simple", "binary", "valve", "junction", "bridge_pipe", "color_adapter", "layer_manifold"});
  return is_line ? sides.line : ends::sides;
}

// /tg/ numbers its layers from 1 to 5. Paradise and Baystation have one each for supply and waste.
uint16_t pipe_layers(const AtomValues& atom) {
  constexpr uint16_t plain = 1 << 3;
  constexpr uint16_t supply = 1 << 10;
  constexpr uint16_t scrubbers = 1 << 11;
  if (atom.is_named({"layer_manifold", "universal", "airlock_pump", "dp_vent_pump"}))
    return every_layer;
  std::optional<int> layer = atom.number("piping_layer");
  if (!layer) layer = layer_in_path(atom);
  if (layer) return static_cast<uint16_t>(1 << std::clamp(*layer, 0, 9));
  if (atom.is_named({"smart"})) return plain;
  if (atom.is_named({"vent_pump"})) return plain | supply;
  if (atom.is_named({"vent_scrubber"})) return plain | scrubbers;
  return atom.is_named({"supply"}) ? supply : atom.is_named({"scrubbers"}) ? scrubbers : plain;
}

// Only /tg/'s smart pipes mind colour, which their path names: .../smart/manifold4w/cyan/visible.
std::string_view pipe_colour(const AtomValues& atom) {
  const auto smart = std::ranges::find(atom.names, "smart");
  if (atom.names.end() - smart < 3 || smart[2] == "general") return "";
  return smart[2] == "supply" ? "blue" : smart[2] == "scrubbers" ? "red" : smart[2];
}

}  // namespace

std::optional<Link> link_of(const AtomValues& atom, bool has_numbered_cables) {
  const Role role = atom.facts.role;
  if (role == Role::cable) {
    return Link{Network::cables, cable_ends(atom, has_numbered_cables), cable_layers(atom), "",
                atom.path};
  }
  if (role == Role::power)
    return Link{Network::cables, ends::centre, cable_layers(atom), "", atom.path, true};
  if (role == Role::pipe && atom.is_named({"disposalpipe"}))
    return Link{Network::disposals, disposal_ends(atom), 1, "", atom.path};
  const bool is_machine = role == Role::atmospherics && atom.is({"/obj/machinery/atmospherics"});
  if (role != Role::pipe && !is_machine) return std::nullopt;
  const Ends its_ends =
      is_machine || atom.is_named({"atmospherics"}) ? pipe_ends(atom) : Facing(atom.dir()).line;
  return Link{Network::pipes,    its_ends,  pipe_layers(atom),
              pipe_colour(atom), atom.path, is_machine};
}

}  // namespace mapgraft
