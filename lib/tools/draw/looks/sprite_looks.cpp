#include "tools/draw/looks/sprite_looks.hpp"

#include "map/compass.hpp"
#include "tools/draw/looks/spawners.hpp"

namespace mapgraft {
namespace {

// What only a mapper sees: it is deleted, or made invisible, when the map loads.
bool is_helper(const AtomValues& atom) {
  // A cross is what the games give a spawner or a trigger that has no picture of its own.
  const std::string state = atom.text("icon_state").value_or("");
  const bool is_cross = state == "x" || state == "x2" || state == "x3" || state == "x4";
  const bool may_look_so =
      layer_of(atom.path) == Layer::turf || atom.facts.is(Role::item) || atom.facts.is(Role::paint);
  return atom.facts.is(Role::marker) || atom.facts.is_hidden.value_or(is_cross && !may_look_so);
}

bool lies_under_floor(const AtomValues& atom) {
  const TypeFacts& facts = atom.facts;
  if (facts.is_under_floor.is_from_user()) return facts.is_under_floor;
  if (facts.role == Role::pipe) return atom.number("hide") == 1 || atom.number("level") == 1;
  return facts.is_under_floor.value_or(facts.is(Role::cable) || facts.is(Role::disposal_pipe));
}

bool is_covered_floor(const AtomValues& turf) {
  if (turf.facts.covers_wiring.is_set()) return turf.facts.covers_wiring;
  if (const std::optional<int> access = turf.number("underfloor_accessibility"))
    return *access == 0;
  return turf.number("intact") == 1 || turf.number("intact_tile") == 1 ||
         turf.value("initial_flooring").is_true();
}

// A `transform` counts only as far as it moves the sprite.
Step offset_of(const AtomValues& atom) {
  const auto sum = [&](std::initializer_list<std::string_view> vars) {
    int total = 0;
    for (const std::string_view var : vars) total += atom.number(var).value_or(0);
    return total;
  };
  Step offset{sum({"pixel_x", "pixel_w", "step_x"}) - sum({"icon_w"}),
              sum({"pixel_y", "pixel_z", "step_y"}) - sum({"icon_z"})};
  if (const std::vector<std::string> matrix = items_of(atom.value("transform"));
      matrix.size() == 6) {
    const auto part = [&](size_t i) {
      return static_cast<int>(std::clamp<int64_t>(parse_integer(matrix[i]).value_or(0),
                                                  -limits::pixels, limits::pixels));
    };
    offset = {offset.x + part(2), offset.y + part(5)};
  }
  return offset;
}

Appearance appearance_of(const AtomValues& atom, Layer layer) {
  constexpr int float_plane = -32767;
  constexpr float background_layer = 20000;
  const dm::Constant icon = atom.value("icon");
  const dm::Constant depth = atom.value("layer");
  Appearance made{
      {},
      {icon.is(dm::Constant::Kind::resource) ? icon.text : "", atom.text("icon_state").value_or(""),
       atom.dir(), parse_colour(atom.text("color").value_or(""))}};
  const int alpha = std::clamp(atom.number("alpha").value_or(255), 0, 255);
  made.base.colour.alpha = static_cast<uint8_t>(made.base.colour.alpha * alpha / 255);
  Look& look = made.look;
  look.plane = atom.number("plane").value_or(0);
  if (look.plane == float_plane) look.plane = 0;
  look.layer = depth.is(dm::Constant::Kind::number) && depth.number >= 0 ? depth.number
               : layer == Layer::turf                                    ? 2
                                                                         : 3;
  if (look.layer >= background_layer) look.layer -= 2 * background_layer;
  look.offset = offset_of(atom);
  look.is_wiring = lies_under_floor(atom);
  look.hides_wiring = layer == Layer::turf && is_covered_floor(atom);
  return made;
}

}  // namespace

SpriteLooks::SpriteLooks(SchematicLooks& schematic, const Files& files, Warnings& warnings)
    : schematic_(schematic),
      codebase_(*schematic.setting.codebase),
      icons_(codebase_, files, warnings),
      flags_(codebase_),
      materials_(codebase_) {}

const Sprite* SpriteLooks::sprite_of(const std::vector<IconPart>& parts) {
  std::string name;
  for (const IconPart& it : parts)
    name += fmt::format("{}\n{}\n{} {} {}\n", it.icon, it.state, it.dir, it.colour.rgb(),
                        it.colour.alpha);
  return sprite_named(name, [&](Sprite& sprite) { unfinished_.emplace_back(&sprite, parts); });
}

bool SpriteLooks::finish_sprites() {
  std::vector<const IconPart*> all;
  for (const auto& [sprite, parts] : unfinished_) {
    for (const IconPart& part : parts) all.push_back(&part);
  }
  std::optional<std::vector<Image>> images = icons_.cut(all);
  if (!images) {
    forget_looks();
    return false;
  }
  auto next = images->begin();
  for (const auto& [sprite, parts] : std::exchange(unfinished_, {})) {
    Image whole;
    for (size_t i = 0; i < parts.size(); ++i) {
      Image image = std::move(*next++);
      if (whole.pixels.empty()) {
        whole = std::move(image);
      } else {
        draw_over(whole, image, 0, whole.height - image.height);
      }
    }
    *sprite = Sprite(whole);
  }
  return true;
}

Look SpriteLooks::look_of(Appearance appearance) {
  const IconDescription& icon = icons_.description_of(appearance.base.icon);
  appearance.look.size = {icon.width, icon.height};
  appearance.look.draw = [this, base = std::move(appearance.base),
                          joined = std::move(appearance.joined),
                          overlays = std::move(appearance.overlays)](Joins joins) {
    std::vector<IconPart> parts = joined ? joined(joins) : std::vector{base};
    parts.insert(parts.end(), overlays.begin(), overlays.end());
    return sprite_of(parts);
  };
  return std::move(appearance.look);
}

std::vector<Look> SpriteLooks::looks_of_spawner(const AtomValues& spawner) {
  const Spawned spawned = spawned_by(spawner);
  const auto looks_of_text = [&](std::string_view text) {
    const std::string_view path = text.substr(0, text.find('{'));
    return codebase_.types().find(path) ? looks_of({path, text}, &spawned).looks
                                        : std::vector<Look>();
  };
  std::vector<Look> looks;
  for (const std::string& atom : spawned.always)
    std::ranges::move(looks_of_text(atom), std::back_inserter(looks));
  const JoinGroup spawners = group_named("window spawner");
  for (size_t side = 0; side < spawned.panes.size(); ++side) {
    if (spawned.panes.at(side).empty()) continue;
    for (Look& pane : looks_of_text(spawned.panes.at(side))) {
      pane.wants = {spawners};
      pane.reach = static_cast<Joins>(1 << side);
      pane.draw = [draw = pane.draw](Joins joined) { return joined == 0 ? draw(0) : nullptr; };
      looks.push_back(std::move(pane));
    }
  }
  if (!looks.empty()) looks[0].offers.push_back({spawners});
  return looks;
}

AtomLooks SpriteLooks::looks_of(const Atom& atom, const Spawned* among) {
  using Outcome = AtomLooks::Outcome;
  if (atom.layer() == Layer::area || atom.path == noop_turf) return {};
  const TypeFacts facts = schematic_.setting.types.facts(atom.path, &facts_);
  const AtomValues values(atom, facts, &codebase_);
  if (among == nullptr && (facts.is(Role::window) || facts.spawns.is_set())) {
    if (std::vector<Look> looks = looks_of_spawner(values); !looks.empty())
      return {std::move(looks), Outcome::drawn};
  }
  if (facts.is(Role::space) || is_helper(values) || values.number("invisibility").value_or(0) > 0)
    return {};

  const AppearanceContext context{values, codebase_,  flags_,
                                  icons_, materials_, among != nullptr && among->has_frame};
  std::vector<Appearance> appearances = {appearance_of(values, atom.layer())};
  join_neighbours(context, appearances);
  Appearance& main = appearances[0];
  offer_groups(context, main.look);
  // A proc may add a number to the state, as for the damage to Goonstation's grilles.
  for (std::string state : {main.base.state + "-0", std::string()}) {
    if (!icons_.has_state(main.base.icon, main.base.state)) main.base.state = std::move(state);
  }
  if (!main.joined && !icons_.has_state(main.base.icon, main.base.state)) {
    without_sprites_.emplace(atom.path);
    std::vector<Look> looks = schematic_.stand_in_for(atom);
    for (Look& look : looks) {
      // A type that is not declared has no plane. Planes differ by game, so its turf goes under
      // all.
      look.plane = values.type() || atom.layer() != Layer::turf ? main.look.plane : -limits::pixels;
      look.layer = main.look.layer;
      look.is_wiring = main.look.is_wiring;
      look.offers.insert(look.offers.end(), main.look.offers.begin(), main.look.offers.end());
    }
    return {std::move(looks), Outcome::stood_in};
  }
  add_overlays(context, main);
  AtomLooks made{{}, Outcome::drawn};
  for (Appearance& appearance : appearances) made.looks.push_back(look_of(std::move(appearance)));
  return made;
}

AtomLooks SpriteLooks::work_out(const Atom& atom) { return looks_of(atom, nullptr); }

bool SpriteLooks::lies_under_floors(std::string_view path) {
  const TypeFacts facts = schematic_.setting.types.facts(path, &facts_);
  return lies_under_floor({{path, path}, facts, &codebase_});
}

void SpriteLooks::warn_of_stand_ins(Warnings& warnings) const {
  constexpr size_t most_named = 8;
  if (without_sprites_.empty()) return;
  std::vector<std::string_view> named(without_sprites_.begin(), without_sprites_.end());
  if (named.size() > most_named) {
    named.resize(most_named);
    named.emplace_back("and more");
  }
  warnings.add({}, fmt::format("atoms of {} have no sprite, and are drawn as in the schematic: {}",
                               count_of(without_sprites_.size(), "type"), joined(named, ", ")));
}

}  // namespace mapgraft
