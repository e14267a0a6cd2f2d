#include "tools/play/atom_values.hpp"

#include <algorithm>

#include "map/compass.hpp"

namespace mapgraft {

namespace {

TypeFacts with_names(std::string_view path, TypeFacts facts) {
  add_traits_of_names(path, facts);
  return facts;
}

}  // namespace

AtomValues::AtomValues(const Atom& atom, const TypeFacts& its_facts, const Codebase* codebase)
    : path(atom.path),
      facts(with_names(atom.path, its_facts)),
      atom_(atom),
      codebase_(codebase),
      type_(codebase != nullptr ? codebase->types().find(atom.path) : std::nullopt) {}

dm::Constant AtomValues::value(std::string_view var) const {
  if (const std::optional<std::string_view> own = atom_.var(var)) return dm::fold(*own);
  return default_of(var);
}

dm::Constant AtomValues::default_of(std::string_view var) const {
  return type_ ? codebase_->value(*type_, var).value_or(dm::Constant{}) : dm::Constant{};
}

std::optional<int> AtomValues::number(std::string_view var) const {
  const dm::Constant found = value(var);
  constexpr float most = limits::pixels;
  if (!found.is(dm::Constant::Kind::number) || !(found.number > -most)) return std::nullopt;
  return static_cast<int>(std::min(found.number, most));
}

std::optional<std::string> AtomValues::text(std::string_view var) const {
  dm::Constant found = value(var);
  if (!found.is(dm::Constant::Kind::text)) return std::nullopt;
  return std::move(found.text);
}

int AtomValues::dir() const {
  constexpr int south = 2;  // which the game makes of a dir of 0
  std::optional<int> known = parse_dir(atom_.var("dir").value_or(""));
  if (!known) known = number("dir");
  if (known) return *known == 0 ? south : *known;
  const std::optional<CompassWord> word = find_compass_word(path);
  return word ? word->dir : *facts.dir;
}

}  // namespace mapgraft
