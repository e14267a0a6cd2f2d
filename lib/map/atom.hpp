// The atoms of a tile. A tile's text is what TGM has between its brackets:
//
//   /obj/item/pen{\n\tname = "x";\n\tdir = 4\n\t},\n/turf/floor,\n/area/hall
#pragma once

#include <array>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "game/known_types.hpp"
#include "game/type_path.hpp"

namespace mapgraft {

constexpr std::string_view atom_separator = ",\n";

// Whether a variant's tile changes nothing under the noop rules.
constexpr bool is_all_noop(std::string_view tile) { return tile == noop_tile; }

enum class Layer { object, turf, area };  // in the order in which a tile lists them

inline Layer layer_of(std::string_view path) {
  if (path.size() < 5 || (path.size() > 5 && path[5] != '/')) return Layer::object;
  return has_text_at(path.data(), "/turf")   ? Layer::turf
         : has_text_at(path.data(), "/area") ? Layer::area
                                             : Layer::object;
}

struct Var {
  std::string_view name;
  std::string_view value;
};

// A view of one atom in a tile's text.
struct Atom {
  std::string_view path;
  std::string_view text;  // the path and the vars

  Layer layer() const { return layer_of(path); }
  std::vector<Var> vars() const;
  std::optional<std::string_view> var(std::string_view name) const;  // the last, if it is set twice
};

// Takes the first atom off a tile's text, which must not be empty.
Atom take_atom(std::string_view& tile);

template <class Visit>
void for_each_atom(std::string_view tile, Visit visit) {
  while (!tile.empty()) visit(take_atom(tile));
}

template <class Test>
bool has_atom(std::string_view tile, Test test) {
  while (!tile.empty()) {
    if (test(take_atom(tile))) return true;
  }
  return false;
}

// The last atom with exactly this path.
std::optional<Atom> find_atom(std::string_view tile, std::string_view path);

// Adds one or more atoms to a tile's text.
void append_atoms(std::string& tile, std::string_view atoms);

// The tile with the text that `change` gives for each atom. "" takes an atom out.
template <class Change>
std::string with_atoms_changed(std::string_view tile, Change change) {
  std::string text;
  for_each_atom(tile, [&](const Atom& atom) { append_atoms(text, change(atom)); });
  return text;
}

// The text of a tile with these runs of atoms, any of which may be empty.
std::string join_atoms(std::initializer_list<std::string_view> runs);

// A tile's text, parted into its layers. The parts are views, so the text must outlast them.
class Layers {
 public:
  explicit Layers(std::string_view tile);
  explicit Layers(std::string&& tile) = delete;
  Layers(const Layers&) = delete;
  Layers& operator=(const Layers&) = delete;

  std::string text() const { return join_atoms({objects, turfs, areas}); }

  std::string_view objects;  // and mobs
  std::string_view turfs;
  std::string_view areas;
  std::string_view turf;  // the paths of the last turf and area
  std::string_view area;

 private:
  std::array<std::string, 3> gathered_;  // by layer, for one whose atoms do not lie together
};

// An atom that is being changed. Vars that are not touched keep their bytes and their order.
class AtomDraft {
 public:
  AtomDraft(std::string_view its_path, const std::vector<Var>& vars);
  explicit AtomDraft(const Atom& atom) : AtomDraft(atom.path, atom.vars()) {}

  std::optional<std::string> get(std::string_view name) const;
  void set(std::string_view name, std::string value);
  void erase(std::string_view name);
  std::string text() const;

  // `set` keeps only a view of a name. This gives a view that lasts as long as the draft.
  std::string_view keep(std::string name) { return names_.emplace_front(std::move(name)); }

  std::string path;

 private:
  std::forward_list<std::string> names_;
  std::vector<std::pair<std::string_view, std::string>> vars_;
};

}  // namespace mapgraft
