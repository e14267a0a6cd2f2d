// The ends of cables and pipes, as the games work them out when a map is loaded.
#include "tools/play/link.hpp"

#include "map/compass.hpp"
#include "tools/play/atom_values.hpp"

namespace mapgraft {
namespace {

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
  for (const std::string_view name : split(atom.path, '/')) {
    if (name.size() == 6 && name.starts_with("layer") && is_digit(name[5])) return name[5] - '0';
  }
  return std::nullopt;
}

uint16_t cable_layers(const AtomValues& atom) {
  constexpr int usual = 2;
  if (const std::optional<int> mask = atom.number("cable_layer", atom.facts.layers))
    return static_cast<uint16_t>(*mask);
  if (atom.facts.layers.is_set()) return atom.facts.layers >> 1;
  return static_cast<uint16_t>((1 << layer_in_path(atom).value_or(usual)) >> 1);
}

Ends cable_ends(const AtomValues& atom, bool has_numbered_cables) {
  const std::string state = atom.text("icon_state").value_or(has_numbered_cables ? "0-1" : "");
  const std::vector<std::string_view> parts = split(state, '-');
  const std::optional<int64_t> first = parts.size() < 2 ? std::nullopt : parse_integer(parts[0]);
  const std::optional<int64_t> second = first ? parse_integer(parts[1]) : std::nullopt;
  if (first && second) return cable_end(*first) | cable_end(*second);
  return ends::sides | ends::centre | (atom.facts.is_vertical ? ends::up | ends::down : 0);
}

Ends ends_of(Ports ports, const AtomValues& atom) {
  const bool is_vertical = atom.facts.is_vertical && ports != Ports::none;
  return sides_of(ports, atom.dir()) | (is_vertical ? ends::up | ends::down : 0);
}

// Older games tell their shapes apart only by icon_state.
Ports disposal_ports(const AtomValues& atom) {
  const Ports ports = atom.facts.ports;
  const std::string state = atom.text("icon_state").value_or("");
  if (ports == Ports::none || ports == Ports::end) return ports;
  if (is_diagonal(atom.dir())) return Ports::line;
  if (atom.facts.ports.is_from_user() || state.empty()) return ports;
  if (state == "pipe-c" || ports == Ports::corner) return Ports::corner;
  if (state == "pipe-y") return Ports::y;
  if (ports != Ports::branch && ports != Ports::branch_left) return ports;
  return contains(state, "j2") ? Ports::branch_left : Ports::branch;
}

// A mirror image that faces back only swaps its two ends.
Ports pipe_ports(const AtomValues& atom) {
  const TypeFacts& facts = atom.facts;
  const bool is_flipped =
      !facts.twin_faces_back && atom.number(facts.hand_var.value_or("flipped")) == 1;
  return facts.ports == Ports::branch && is_flipped ? Ports::branch_left : *facts.ports;
}

uint16_t pipe_layers(const AtomValues& atom) {
  constexpr uint16_t usual = 1 << 3;
  const Trait<uint16_t>& trait = atom.facts.layers;
  std::optional<int> layer = atom.number("piping_layer", trait);
  if (!layer && !trait.is_from_user()) layer = layer_in_path(atom);
  if (!layer || trait == every_layer) return trait.value_or(usual);
  return static_cast<uint16_t>(1 << std::clamp(*layer, 0, 9));
}

}  // namespace

Ends sides_of(Ports ports, int dir) {
  const auto side = [&](int quarters) { return turn_sides(dir & ends::sides, {quarters}); };
  const int front = side(0), right = side(1), left = side(3);
  const int line = is_diagonal(dir) ? front : front | side(2);
  // In the order of Ports.
  const std::array sides = {line,
                            0,
                            front,
                            front | right,
                            line | right,
                            line | left,
                            front | left | right,
                            ends::sides & ~front,
                            int{ends::sides},
                            left | right};
  return static_cast<Ends>(sides.at(static_cast<size_t>(ports)));
}

std::optional<Link> link_of(const AtomValues& atom, bool has_numbered_cables) {
  const TypeFacts& facts = atom.facts;
  if (facts.is(Role::cable))
    return Link{Network::cables, cable_ends(atom, has_numbered_cables), cable_layers(atom), "",
                atom.path};
  if (facts.is(Role::power) || facts.power != Power::none) {
    const bool is_apc = facts.role == Role::apc && !facts.power.is_from_user();
    const Power power = is_apc ? Power::needs : facts.power.value_or(Power::gives);
    return Link{Network::cables, ends::centre, cable_layers(atom), "", atom.path, true, power};
  }
  if (facts.is(Role::disposal_pipe))
    return Link{Network::disposals, ends_of(disposal_ports(atom), atom), 1, "", atom.path};
  const bool is_machine = facts.is(Role::atmospherics) && facts.ports.is_set();
  if (!facts.is(Role::pipe) && !is_machine) return std::nullopt;
  Link link{Network::pipes,    ends_of(pipe_ports(atom), atom),
            pipe_layers(atom), *facts.colour,
            atom.path,         is_machine};
  // A pump or a valve only passes on what comes from elsewhere.
  if (is_machine && facts.ports != Ports::line) link.power = Power::gives;
  if (facts.is(Role::vent)) link.power = Power::needs;
  link.hot_ends = link.ends & sides_of(facts.hot_ports.value_or(Ports::none), atom.dir());
  return link;
}

}  // namespace mapgraft
