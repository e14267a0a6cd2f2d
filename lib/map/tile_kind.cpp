#include "map/tile_kind.hpp"

#include "map/atom.hpp"

namespace mapgraft {

bool is_paint(std::string_view path) {
  return is_a(path, "/obj/effect/turf_decal") || is_a(path, "/obj/effect/decal") ||
         is_a(path, "/obj/effect/floor_decal") || is_a(path, "/obj/effect/mapping_helpers");
}

Role TileClassifier::role(std::string_view path) {
  const auto [known, is_new] = roles_.try_emplace(path);
  if (is_new) known->second = rules_.facts(path).role;
  return known->second;
}

TileKind TileClassifier::classify(std::string_view tile) {
  using Ground = TileKind::Ground;
  TileKind kind;
  Ground turf = Ground::nothing;
  std::optional<Ground> built;
  for_each_atom(tile, [&](const Atom& atom) {
    const Role is = role(atom.path);
    const Ground ground = is == Role::wall                                   ? Ground::wall
                          : is == Role::window                               ? Ground::window
                          : is == Role::space                                ? Ground::space
                          : is == Role::hazard                               ? Ground::hazard
                          : is == Role::door || is == Role::maintenance_door ? Ground::door
                                                                             : Ground::floor;
    if (atom.layer() == Layer::area) {
      kind.area = atom.path;
    } else if (atom.layer() == Layer::turf) {
      turf = atom.path == noop_turf ? Ground::nothing : ground;
    } else if (ground != Ground::floor) {
      built =
          std::min(ground, built.value_or(ground));  // a window under a shutter is still a window
    } else if (is != Role::marker && !is_paint(atom.path)) {
      (is == Role::cable ? kind.cable : is == Role::pipe ? kind.pipe : kind.objects) = true;
    }
  });
  kind.ground = turf == Ground::wall ? turf : built.value_or(turf);
  return kind;
}

}  // namespace mapgraft
