#include "tools/code/summary.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "game/families.hpp"
#include "game/known_types.hpp"
#include "game/type_path.hpp"
#include "map/compass.hpp"
#include "map/turn/icon_states.hpp"

namespace mapgraft {
namespace {

using dm::Constant;
using dm::TypeId;

// All that a type has, whether it sets it or inherits it.
struct Inherited : TypeEntry {
  Inherited() {
    dir = 2;
    size = Pair{1, 1};
    sprite = Pair{cell_pixels, cell_pixels};
  }

  std::vector<std::string_view> turned_defaults;  // the vars whose defaults a turn changes too
};

TypeEntry difference(const TypeEntry& parent, const TypeEntry& own) {
  TypeEntry entry;
  for_each_field(
      [](std::string_view, auto& field, const auto& before, const auto& now) {
        if (*before != *now) field = *now;
      },
      entry, parent, own);
  // New bounds cancel an inherited size, so it is said again.
  if (entry.bounds.is_set() && *own.size != Pair{1, 1}) entry.size = own.size;
  return entry;
}

// The defaults that lead one of /tg/'s roots to its modules.
Defaults vars_of_root(const Codebase& codebase, TypeId type) {
  Defaults vars;
  for (const char* var : {"config_file", "key"}) {
    const Constant value = codebase.value(type, var).value_or(Constant{});
    if (value.is(Constant::Kind::text) && is_plain_value(value.notation()))
      vars[var] = value.notation();
  }
  return vars;
}

class Summariser {
 public:
  Summariser(const Codebase& codebase, const Files& files, const TypeRules& rules,
             Warnings& warnings)
      : codebase_(codebase),
        tree_(codebase.types()),
        files_(files),
        rules_(rules),
        warnings_(warnings),
        children_(tree_.size()),
        twins_(find_twins(codebase, rules)),
        direction_vars_(find_direction_vars(codebase)),
        base_turfs_(codebase) {}

  TypesFile run() {
    for (TypeId type = 1; type < tree_.size(); ++type)
      children_[tree_.parent(type)].push_back(type);
    if (const std::optional<TypeId> atom = tree_.find(any_atom)) visit(*atom, {});
    file_.family = codebase_.family();
    return std::move(file_);
  }

 private:
  void visit(TypeId type, const Inherited& parent) {
    std::string path = as_utf8(tree_.path(type));  // as JSON will give it back
    if (is_a(path, any_area)) return;
    const TypeFacts facts = rules_.facts(path);
    Inherited own = traits_of(type, path, facts);
    add_direction_vars(type, path, facts, parent, own);
    TypeEntry entry = difference(parent, own);
    if (tree_.parent(type) != tree_.above(type))
      entry.parent = as_utf8(tree_.path(tree_.parent(type)));
    if (const auto has = has_compass_siblings(codebase_, path, facts)) entry.has_siblings = *has;
    // So that all four siblings have the same keys, and can be written as one.
    if (entry.has_siblings) entry.dir = own.dir;
    if (const auto twin = twins_.find(type); twin != twins_.end())
      entry.twin = tree_.path(twin->second);
    if (entry != TypeEntry{}) file_.add(std::move(path), std::move(entry));
    for (const TypeId child : children_[type]) visit(child, own);
  }

  // Every type that inherits an entry has its value, so each is folded once.
  const Constant& value_of(TypeId type, std::string_view var) const {
    const bool is_declared = tree_.declaration(type, var) != nullptr;
    return cached(folded_, is_declared ? tree_.nearest_entry(type, var) : nullptr,
                  [&] { return codebase_.value(type, var).value_or(Constant{}); });
  }

  int number(TypeId type, std::string_view var, int otherwise) const {
    const Constant& value = value_of(type, var);
    const auto most = static_cast<float>(limits::pixels);
    const bool is_usable =
        value.is(Constant::Kind::number) && value.number >= -most && value.number <= most;
    return is_usable                        ? static_cast<int>(value.number)
           : value.is(Constant::Kind::null) ? 0
                                            : otherwise;
  }

  Inherited traits_of(TypeId type, std::string_view path, const TypeFacts& facts) {
    Inherited own;
    own.dir = number(type, "dir", 0);
    own.offset = Pair{number(type, "pixel_x", 0), number(type, "pixel_y", 0)};
    // Mappers lay a type whose dir is 0, such as a disposal pipe, as if it faced south.
    if (own.dir == 0 && value_of(type, "dir").is_known()) own.dir = 2;
    const Bounds by_numbers{number(type, "bound_x", 0), number(type, "bound_y", 0),
                            number(type, "bound_width", cell_pixels),
                            number(type, "bound_height", cell_pixels)};
    const Bounds bounds = by_numbers.is_large()
                              ? by_numbers
                              : parse_bounds(value_of(type, "bounds").text).value_or(by_numbers);
    if (bounds.is_large()) own.bounds = bounds;

    const Constant& state = value_of(type, "icon_state");
    const bool has_one_dir = read_sprite(type, state, own);
    own.is_named_and_fixed =
        has_one_dir && facts.role != Role::item && (names_an_axis(path) || names_a_diagonal(path));
    if (is_a(path, any_mob)) own.is_wide_and_fixed = false;
    if (facts.sizes_itself) own.size = door_size(type, own);

    if (facts.turning == Turning::cable || (facts.is(Role::pipe) && state.text == "pipe-c") ||
        fits_a_rule(state.text, *facts.states) ||
        (!has_one_dir && names_a_corner(state.text) && !contains(path, "corner")) ||
        (has_one_dir && state_names_a_direction(state.text))) {
      keep_var(type, "icon_state", own);
    }
    for (const std::string_view var : *facts.dir_vars) keep_direction(type, var, own);
    for (const std::string_view pattern : *facts.side_vars) {
      for (const int side : {1, 2, 4, 8}) keep_var(type, name_for_side(pattern, side), own);
    }
    if (!facts.hand_var->empty() && tree_.declaration(type, *facts.hand_var) != nullptr)
      keep_var(type, *facts.hand_var, own);
    if (contains(path, "/window") && tree_.declaration(type, full_window_var) != nullptr &&
        value_of(type, full_window_var).is_true() != is_named_as_full_window(path))
      keep_var(type, full_window_var, own);
    if (is_a(path, module_root)) own.vars.value.merge(vars_of_root(codebase_, type));
    if (is_a(path, any_turf)) own.base_turfs = base_turfs_.of(type);
    return own;
  }

  void add_direction_vars(TypeId type, std::string_view path, const TypeFacts& facts,
                          const Inherited& parent, Inherited& own) const {
    own.dir_vars = parent.dir_vars;
    own.still_vars = parent.still_vars;
    own.vague_vars = parent.vague_vars;
    own.turned_defaults = parent.turned_defaults;
    // What every atom has, such as the way that its light shines, is the state of the running game.
    // So is what a mob or a tool has. Only a value that a map gives it means anything.
    const bool is_state = is_a(path, any_atom) || is_a(path, any_mob) || facts.role == Role::item ||
                          path == any_object || path == any_turf;
    for (const dm::VarEntry& entry : tree_.own_vars(type)) {
      const auto found = direction_vars_.find(&entry);
      const std::string_view name = tree_.names.text(entry.name);
      if (found == direction_vars_.end() || !is_identifier(name)) continue;
      if (found->second == VarHolds::other || found->second == VarHolds::vague) {
        (found->second == VarHolds::other ? own.still_vars.value : own.vague_vars.value)
            .emplace_back(name);
        continue;
      }
      if (!is_state) own.turned_defaults.push_back(name);
      if (!is_named_as_direction(name)) own.dir_vars.value.emplace_back(name);
    }
    for (const std::string_view var : own.turned_defaults) {
      if (!facts.still_vars->contains(var)) keep_direction(type, var, own);
    }
  }

  void keep_direction(TypeId type, std::string_view var, Inherited& own) const {
    // The game works this one out from dir, unless the map sets it.
    if (var != "initialize_directions" && number(type, var, 0) != 0) keep_var(type, var, own);
  }

  void keep_var(TypeId type, std::string_view var, Inherited& own) const {
    const std::string text = value_of(type, var).notation();
    if (is_plain_value(text)) own.vars.value[std::string(var)] = text;
  }

  // Returns whether the sprite is known to have one direction.
  bool read_sprite(TypeId type, const Constant& state, Inherited& own) {
    const Constant& resource = value_of(type, "icon");
    if (!resource.is(Constant::Kind::resource)) return false;
    const Icon& icon = codebase_.icon(files_, resource.text);
    if (icon.error) warnings_.add(icon.error->where, icon.error->cause);
    if (!icon.description) return false;
    const IconDescription& sheet = *icon.description;
    own.sprite = Pair{std::clamp(sheet.width, cell_pixels, limits::pixels),
                      std::clamp(sheet.height, cell_pixels, limits::pixels)};
    const IconState* drawn = sheet.drawn_for(state.text);
    const bool has_one_dir = drawn != nullptr && drawn->dirs == 1;
    // A tall sprite, or a square one of two cells, is mostly of something that stands upright.
    const int least_width = (sheet.width > sheet.height ? 2 : 3) * cell_pixels;
    own.is_wide_and_fixed =
        has_one_dir && sheet.width >= sheet.height && sheet.width >= least_width;
    return has_one_dir;
  }

  // A long door sets its bounds from its dir as the game starts. Paradise's and Aurora's have a
  // `width`, and lie along their dir. /tg/'s are as long as their sprite and lie across it, as do
  // Baystation's double airlocks.
  Pair door_size(TypeId type, const Inherited& own) const {
    const bool is_as_long_as_sprite = number(type, "multi_tile", 0) != 0;
    const int length = is_as_long_as_sprite
                           ? std::max(own.sprite.value[0], own.sprite.value[1]) / cell_pixels
                           : std::clamp(number(type, "width", 1), 1, limits::board_side);
    const bool lies_across =
        is_as_long_as_sprite || value_of(type, "airlock_type").text == "double";
    const bool faces_sideways = own.dir == 4 || own.dir == 8;
    return faces_sideways != lies_across ? Pair{length, 1} : Pair{1, length};
  }

  const Codebase& codebase_;
  const dm::TypeTree& tree_;
  const Files& files_;
  const TypeRules& rules_;
  Warnings& warnings_;
  std::vector<std::vector<TypeId>> children_;
  std::map<TypeId, TypeId> twins_;
  std::map<const dm::VarEntry*, VarHolds> direction_vars_;
  BaseTurfFinder base_turfs_;
  mutable std::unordered_map<const dm::VarEntry*, Constant> folded_;
  TypesFile file_;
};

}  // namespace

TypesFile summarise_for_modules(const Codebase& codebase) {
  const dm::TypeTree& tree = codebase.types();
  const std::optional<TypeId> root = tree.find(module_root);
  const std::optional<TypeId> turf = tree.find(any_turf);
  BaseTurfFinder base_turfs(codebase);
  TypesFile file;
  file.family = codebase.family();
  for (TypeId type = 1; type < tree.size(); ++type) {
    if (root && tree.is_a(type, *root)) {
      file.add(tree.path(type), {.vars = vars_of_root(codebase, type)});
    } else if (turf && tree.is_a(type, *turf)) {
      file.add(tree.path(type), {.base_turfs = base_turfs.of(type)});
    }
  }
  return file;
}

TypesFile summarise(const Codebase& codebase, const Files& files, const TypeRules& rules,
                    Warnings& warnings) {
  return Summariser(codebase, files, rules, warnings).run();
}

}  // namespace mapgraft
