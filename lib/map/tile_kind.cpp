#include "map/tile_kind.hpp"

#include "map/atom.hpp"

namespace mapgraft {

Role TileClassifier::role(std::string_view path) {
  return cached(roles_, path, [&] { return *rules_.facts(path).role; });
}

TileKind TileClassifier::classify(std::string_view tile) {
  TileKind kind;
  Role turf = Role::other;
  std::optional<Role> built;
  for_each_atom(tile, [&](const Atom& atom) {
    const Role is = broad(role(atom.path));
    const bool is_ground = is >= Role::wall && is <= Role::hazard;
    if (atom.layer() == Layer::area) {
      kind.area = atom.path;
    } else if (atom.layer() == Layer::turf) {
      turf = atom.path == noop_turf ? Role::other : is_ground ? is : Role::floor;
    } else if (is_ground) {
      built = std::min(is, built.value_or(is));  // a window under a shutter is still a window
    } else if (is != Role::marker && is != Role::cable && is != Role::pipe &&
               role(atom.path) != Role::paint) {
      kind.objects = true;
    }
  });
  kind.ground = turf == Role::wall ? turf : built.value_or(turf);
  return kind;
}

}  // namespace mapgraft
