#include "tools/draw/render/look.hpp"

namespace mapgraft {

const AtomLooks& LookSource::of(const Atom& atom) {
  if (const auto known = looks_.find(atom.text); known != looks_.end()) return known->second;
  AtomLooks looks = work_out(atom);
  return looks_.emplace(atom.text, std::move(looks)).first->second;
}

const Sprite* LookSource::sprite_named(const std::string& name,
                                       const std::function<void(Sprite&)>& draw) {
  const auto [known, is_new] = sprites_.try_emplace(name);
  if (is_new) draw(known->second);
  return &known->second;
}

}  // namespace mapgraft
