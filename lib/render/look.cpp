#include "render/look.hpp"

namespace mapgraft {

const AtomLooks& LookSource::of(const Atom& atom) {
  if (const auto known = looks_.find(atom.text); known != looks_.end()) return known->second;
  AtomLooks looks = work_out(atom);
  return looks_.emplace(atom.text, std::move(looks)).first->second;
}

const Sprite* LookSource::sprite_named(const std::string& name, const std::function<Sprite()>& draw) {
  if (const auto known = sprites_.find(name); known != sprites_.end()) return &known->second;
  return &sprites_.emplace(name, draw()).first->second;
}

}  // namespace mapgraft
