#include "tools/draw/atom_changes.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace mapgraft {
namespace {

// An atom with a text that is the same however its vars are ordered.
struct PlainAtom {
  std::string text;
  Atom atom;
  Coord at;

  bool operator==(const PlainAtom& other) const { return text == other.text; }
};

std::vector<PlainAtom> atoms_of(std::string_view tile, Coord at = {}) {
  std::vector<PlainAtom> atoms;
  for_each_atom(tile, [&](const Atom& atom) { atoms.push_back({identity_of(atom), atom, at}); });
  return atoms;
}

// Takes out of both lists the pairs that have one key, and tells `paired` of each.
void pair_up(std::vector<PlainAtom>& lost, std::vector<PlainAtom>& gained,
             const std::function<std::string(const PlainAtom&)>& key_of,
             const std::function<void(const PlainAtom&, const PlainAtom&)>& paired = {}) {
  std::map<std::string, std::deque<PlainAtom*>> waiting;
  for (PlainAtom& atom : lost) waiting[key_of(atom)].push_back(&atom);
  for (PlainAtom& atom : gained) {
    const auto like = waiting.find(key_of(atom));
    if (like == waiting.end() || like->first.empty() || like->second.empty()) continue;
    if (paired) paired(*like->second.front(), atom);
    like->second.front()->text.clear();
    like->second.pop_front();
    atom.text.clear();
  }
  for (std::vector<PlainAtom>* atoms : {&lost, &gained})
    std::erase_if(*atoms, [](const PlainAtom& atom) { return atom.text.empty(); });
}

std::string whole_text(const PlainAtom& atom) { return atom.text; }

std::vector<AtomChange::VarChange> var_changes(const Vars& before, const Vars& after,
                                               bool lists_all) {
  const auto value_in = [](const Vars& vars, std::string_view name) {
    const auto found = vars.find(name);
    return found == vars.end() ? std::nullopt : std::optional(std::string(found->second));
  };
  Vars all = before;
  all.insert(after.begin(), after.end());
  std::vector<AtomChange::VarChange> changes;
  for (const auto& [name, value] : all) {
    AtomChange::VarChange change{std::string(name), value_in(before, name), value_in(after, name)};
    if (lists_all || change.before != change.after) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

bool differs(const ChangedCell& cell) {
  return cell.before != cell.after && atoms_of(cell.before) != atoms_of(cell.after);
}

std::vector<AtomChange> find_atom_changes(const std::vector<ChangedCell>& cells) {
  std::vector<AtomChange> changes;
  std::vector<PlainAtom> lost, gained;
  const auto add = [&](AtomChange::Kind kind, const PlainAtom* before, const PlainAtom* after) {
    const PlainAtom& atom = after != nullptr ? *after : *before;
    changes.push_back({kind, std::string(atom.atom.path), atom.at,
                       before != nullptr ? before->at : atom.at,
                       var_changes(before != nullptr ? vars_of(before->atom) : Vars(),
                                   after != nullptr ? vars_of(after->atom) : Vars(),
                                   kind == AtomChange::Kind::moved)});
  };
  for (const ChangedCell& cell : cells) {
    std::vector<PlainAtom> before = atoms_of(cell.before, cell.at);
    std::vector<PlainAtom> after = atoms_of(cell.after, cell.at);
    pair_up(before, after, whole_text);
    if (before.empty() && after.empty())
      changes.push_back({AtomChange::Kind::reordered, "", cell.at});
    pair_up(
        before, after, [](const PlainAtom& it) { return std::string(it.atom.path); },
        [&](const PlainAtom& old, const PlainAtom& now) {
          add(AtomChange::Kind::edited, &old, &now);
        });
    std::ranges::move(before, std::back_inserter(lost));
    std::ranges::move(after, std::back_inserter(gained));
  }
  // A turf or an area is painted, and not moved.
  pair_up(
      lost, gained,
      [](const PlainAtom& it) { return it.atom.layer() == Layer::object ? it.text : ""; },
      [&](const PlainAtom& old, const PlainAtom& now) {
        add(AtomChange::Kind::moved, &old, &now);
      });
  for (const PlainAtom& atom : gained) add(AtomChange::Kind::added, nullptr, &atom);
  for (const PlainAtom& atom : lost) add(AtomChange::Kind::removed, &atom, nullptr);
  return changes;
}

}  // namespace mapgraft
