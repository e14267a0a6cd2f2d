#include "tools/draw/looks/schematic_looks.hpp"

#include "map/value.hpp"

namespace mapgraft {
namespace {

std::vector<Shape> shapes_of(Ink ink) {
  if (ink == Ink::objects) return {{ink, 20, 4, 8, 8}};
  std::vector<Shape> shapes = {{ink, 0, 0, cell_pixels, cell_pixels}};
  if (ink == Ink::door) {
    for (const int at : {6, 24})
      shapes.insert(shapes.end(), {{Ink::marks, 6, at, 20, 2}, {Ink::marks, at, 6, 2, 20}});
  }
  for (int i = 0; i < 4; ++i) {
    if (ink == Ink::window) shapes.push_back({Ink::marks, 8 + 4 * i, 20 - 4 * i, 3, 3});
    if (ink == Ink::hazard) shapes.push_back({Ink::marks, 4 + 6 * i, i % 2 == 0 ? 18 : 11, 6, 3});
  }
  return shapes;
}

// A line from a point in the cell to each end. A cable is thin, and a pipe is thick.
std::vector<Shape> wire_shapes(Ink ink, Ends to) {
  const int thick = ink == Ink::cable ? 3 : 5;
  const int at = ink == Ink::cable ? 11 : 17;
  const bool has_knot = (to & (ends::up | ends::down)) != 0 || (to & (to - 1) & 255) == 0;
  std::vector<Shape> shapes;
  if ((to & ends::west) != 0) shapes.push_back({ink, 0, at, at, thick});
  shapes.push_back({ink, at, at, thick, thick});
  if ((to & ends::east) != 0)
    shapes.push_back({ink, at + thick, at, cell_pixels - at - thick, thick});
  if ((to & ends::north) != 0) shapes.push_back({ink, at, 0, thick, at});
  if ((to & ends::south) != 0) shapes.push_back({ink, at, at, thick, cell_pixels - at});
  if (has_knot) shapes.push_back({ink, at - 2, at - 2, thick + 4, thick + 4});
  for (const Neighbour& corner : neighbours) {
    constexpr int steps = 8;
    for (int i = 1; corner.needs != 0 && (to & corner.bit) != 0 && i <= steps; ++i) {
      const auto along = [&](bool is_forward) {
        return at + ((is_forward ? cell_pixels - thick : 0) - at) * i / steps;
      };
      shapes.push_back({ink, along(corner.step.x > 0), along(corner.step.y < 0), thick, thick});
    }
  }
  return shapes;
}

std::optional<Ink> ground_of(Role role) {
  switch (role) {
    case Role::wall: return Ink::wall;
    case Role::window: return Ink::window;
    case Role::hazard: return Ink::hazard;
    case Role::door: return Ink::door;
    default: return std::nullopt;
  }
}

// Each layer has a group for each colour, "" among them, and one for all colours.
template <class Add>
void for_link_groups(const Link& link, std::initializer_list<std::string_view> colours, Add add) {
  for (int layer = 0; layer < 16; ++layer) {
    if ((link.layers >> layer & 1) == 0) continue;
    for (const std::string_view colour : colours)
      add(group_named(fmt::format("link {} {} {}", static_cast<int>(link.network), layer, colour)));
  }
}

}  // namespace

void offer_link(const Link& link, Look& look) {
  const auto sides = static_cast<Joins>(link.ends & ends::sides);
  if (sides != 0)
    for_link_groups(link, {link.colour, "*"}, [&](JoinGroup group) {
      look.offers.push_back({group, sides});
    });
}

void want_link(const Link& link, Look& look) {
  look.reach = static_cast<Joins>(link.ends & ends::sides);
  for_link_groups(link, {link.colour.empty() ? "*" : link.colour, ""},
                  [&](JoinGroup group) { look.wants.push_back(group); });
}

Look SchematicLooks::plain(Ink ink, const std::string& glyph) {
  const Sprite* sprite =
      sprite_named(fmt::format("{} {}", static_cast<int>(ink), glyph), [&](Sprite& made) {
        made = Sprite(shapes_of(ink));
        made.glyph = glyph;
      });
  return {.layer = static_cast<float>(ink), .draw = [sprite](Joins) { return sprite; }};
}

Look SchematicLooks::area_border(std::string_view area) {
  const JoinGroup group = group_named(fmt::format("area {}", area));
  const auto draw = [this](Joins same) {
    return sprite_named(fmt::format("border {}", same), [&](Sprite& made) {
      std::vector<Shape> shapes;
      if ((same & ends::east) == 0) shapes.push_back({Ink::areas, 30, 6, 2, 20});
      if ((same & ends::south) == 0) shapes.push_back({Ink::areas, 6, 30, 20, 2});
      made = Sprite(shapes);
    });
  };
  return {.layer = static_cast<float>(Ink::areas),
          .is_area_border = true,
          .offers = {{group}},
          .wants = {group},
          .reach = ends::east | ends::south,
          .joins_edge = true,
          .draw = draw};
}

Look SchematicLooks::wire(const Link& link) {
  const Ink ink = link.network == Network::cables ? Ink::cable : Ink::pipe;
  Look look{.layer = static_cast<float>(ink), .is_wiring = true};
  offer_link(link, look);
  // One that could end on any side is drawn only as far as it joins something.
  if ((link.ends & ends::sides) == ends::sides) want_link(link, look);
  look.draw = [this, ink, own = static_cast<Ends>(link.ends & ~look.reach)](Joins joined) {
    const auto to = static_cast<Ends>(own | joined);
    return sprite_named(fmt::format("wire {} {}", static_cast<int>(ink), to),
                        [&](Sprite& made) { made = Sprite(wire_shapes(ink, to)); });
  };
  return look;
}

AtomLooks SchematicLooks::work_out(const Atom& atom) {
  if (atom.layer() == Layer::area) return {{area_border(atom.path)}, AtomLooks::Outcome::drawn};
  const TypeFacts facts = setting.types.facts(atom.path, &facts_);
  if (facts.is(Role::space) || facts.is(Role::marker) || facts.is(Role::paint)) return {};
  const bool is_turf = atom.layer() == Layer::turf;
  std::string glyph =
      setting.is_level ? string_content(atom.var("cube").value_or("")).value_or("") : "";
  if (glyph == "#") glyph.clear();
  const Ink usual = !is_turf ? Ink::objects : atom.path == noop_turf ? Ink::noop : Ink::floor;
  Look look = plain(ground_of(broad(facts.role)).value_or(usual), glyph);
  look.hides_wiring = is_turf;
  const bool is_wire = facts.is(Role::cable) || facts.is(Role::pipe);
  if (is_wire || facts.is(Role::atmospherics)) {
    if (const std::optional<Link> link =
            link_of({atom, facts, setting.codebase}, setting.has_numbered_cables)) {
      if (is_wire) look = wire(*link);
      if (!is_wire) offer_link(*link, look);
    }
  }
  return {{look}, AtomLooks::Outcome::drawn};
}

std::vector<Look> SchematicLooks::stand_in_for(const Atom& atom) {
  std::vector<Look> looks = of(atom).looks;
  if (looks.empty()) looks = {plain(Ink::objects)};
  for (Look& look : looks) look.hides_wiring = false;
  return looks;
}

std::vector<Picture::KeyEntry> SchematicLooks::key() {
  const auto sprite = [&](Ink ink, const std::string& glyph = "") {
    return plain(ink, glyph).draw(0);
  };
  const Sprite* floor = sprite(Ink::floor);
  if (setting.is_level) {
    return {{"cube", {sprite(Ink::wall)}},           {"metal", {sprite(Ink::wall, "M")}},
            {"lava", {sprite(Ink::hazard, "L")}},    {"exit", {sprite(Ink::floor, "X")}},
            {"origin", {sprite(Ink::objects, "@")}}, {"light", {sprite(Ink::objects, "*")}}};
  }
  const auto line = [&](Network network) {
    return wire({network, ends::east | ends::west}).draw(0);
  };
  return {{"floor", {floor}},
          {"wall", {sprite(Ink::wall)}},
          {"window", {sprite(Ink::window)}},
          {"door", {sprite(Ink::door)}},
          {"hazard", {sprite(Ink::hazard)}},
          {"space", {}},
          {"cable", {floor, line(Network::cables)}},
          {"pipe", {floor, line(Network::pipes)}},
          {"objects", {floor, sprite(Ink::objects)}},
          {"area's edge", {floor, area_border("").draw(0)}}};
}

}  // namespace mapgraft
