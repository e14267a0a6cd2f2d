#include "tools/search/atom_counts.hpp"

namespace mapgraft {

Vars vars_of(const Atom& atom) {
  Vars vars;
  for (const Var& var : atom.vars()) vars[var.name] = var.value;
  return vars;
}

std::string identity_of(const Atom& atom) {
  std::string text(atom.path);
  for (const auto& [name, value] : vars_of(atom))
    text += fmt::format("\n{} {} {}", name, value.size(), value);
  return text;
}

AtomCounts count_atoms(std::string_view tile, const AtomFilter& counts) {
  AtomCounts found;
  for_each_atom(tile, [&](const Atom& atom) {
    if (counts(atom)) ++found[identity_of(atom)];
  });
  return found;
}

bool have_same_atoms(std::string_view a, std::string_view b, const AtomFilter& counts) {
  return a == b || count_atoms(a, counts) == count_atoms(b, counts);
}

bool undoes_edit(std::string_view old, std::string_view now, std::string_view result,
                 const AtomFilter& counts) {
  AtomCounts before = count_atoms(old, counts), after = count_atoms(now, counts),
             rolled = count_atoms(result, counts);
  const auto is_lost = [&](const auto& it) {
    return it.second > before[it.first] && rolled[it.first] < it.second;
  };
  const auto is_back = [&](const auto& it) {
    return it.second > after[it.first] && rolled[it.first] >= it.second;
  };
  return std::ranges::any_of(after, is_lost) || std::ranges::any_of(before, is_back);
}

}  // namespace mapgraft
