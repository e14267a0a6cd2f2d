// Atoms as the game draws them, in its own sprites.
#pragma once

#include <set>

#include "tools/draw/looks/appearance.hpp"
#include "tools/draw/looks/schematic_looks.hpp"

namespace mapgraft {

struct Spawned;

class SpriteLooks final : public LookSource {
 public:
  // `schematic` draws what has no sprite, and must have a codebase. `files` are the codebase's.
  SpriteLooks(SchematicLooks& schematic, const Files& files, Warnings& warnings);

  bool finish_sprites() override;
  bool lies_under_floors(std::string_view path);

  // Adds one warning for the types that have had no sprite so far.
  void warn_of_stand_ins(Warnings& warnings) const;

 private:
  AtomLooks work_out(const Atom& atom) override;
  // `among` is all that its spawner makes, or null if the atom is on the map itself.
  AtomLooks looks_of(const Atom& atom, const Spawned* among);
  std::vector<Look> looks_of_spawner(const AtomValues& spawner);
  Look look_of(Appearance appearance);
  const Sprite* sprite_of(const std::vector<IconPart>& parts);

  SchematicLooks& schematic_;
  const Codebase& codebase_;
  IconStore icons_;
  const SmoothingFlags flags_;
  Materials materials_;
  TypeRules::Memo facts_;
  std::set<std::string> without_sprites_;
  std::vector<std::pair<Sprite*, std::vector<IconPart>>> unfinished_;
};

}  // namespace mapgraft
