// The vars that hold a direction: dir, a cable's ends, an icon_state, and those that rules name.
#include <algorithm>

#include "map/compass.hpp"
#include "map/turn/atom_turn.hpp"
#include "map/turn/icon_states.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// A map editor leaves out a var that has its type's default, and so does this.
void set_unless_default(AtomTurn& atom, std::string_view var, std::string value) {
  if (atom.var(var) == value) return;
  if (atom.new_facts.default_of(var) == value) return atom.draft.erase(var);
  atom.draft.set(var, std::move(value));
}

// A cable's ends, turned; or nothing if they are not all small numbers. An end that goes up or down
// keeps its place, and flat ends are sorted.
std::optional<std::vector<int>> turn_ends(const std::vector<std::string_view>& ends, Turn turn) {
  std::vector<int> turned;
  bool are_flat = true;
  for (const std::string_view end : ends) {
    const std::optional<int64_t> number = parse_integer(end);
    if (!number || *number < 0 || *number > 255) return std::nullopt;
    are_flat = are_flat && (*number == 0 || parse_dir(end));
    turned.push_back(turn_dir(static_cast<int>(*number), turn));
  }
  if (are_flat) std::ranges::sort(turned);
  return turned;
}

// `is_certain` is false if it may hold something else too, such as a folder's name or an angle.
void turn_dir_var(AtomTurn& atom, std::string_view var, bool is_certain) {
  // A sibling for another direction has defaults of its own.
  const std::optional<std::string_view> value =
      atom.path_dir ? atom.var(var) : atom.var_or_default(var);
  if (!value) return;
  const std::optional<int64_t> mask = parse_integer(*value);
  const std::string text = lower_case(*value);
  const bool may_hide_one = text.starts_with("list") || find_compass_word("/" + text);
  if (mask && *mask >= 0 && *mask <= (is_certain ? 255 : 63)) {
    set_unless_default(atom, var, std::to_string(turn_sides(static_cast<int>(*mask), atom.turn)));
  } else if (parse_dir(*value)) {
    atom.draft.set(var, turn_dir_value(*value, atom.turn));
  } else if (*value != "null" && (is_certain || may_hide_one)) {
    atom.doubt(fmt::format("has a {} that is no direction", var), R"("still_vars")");
  }
}

bool is_named_as_angle(std::string_view var) {
  return var == "angle" || var == "rotation" || var.ends_with("_angle");
}

// For a var that no rule lists. The code tells whether it holds a direction, or else its name does.
void turn_unlisted_var(AtomTurn& atom, std::string_view var) {
  const TypeFacts& facts = atom.facts;
  if (facts.still_vars->contains(var) || facts.dir_vars->contains(var)) return;
  if (facts.unturnable_vars->contains(var))
    return atom.doubt(fmt::format("has a {} that cannot turn", var));
  if (is_among(var, facts.code_vague_vars)) {
    atom.doubt(fmt::format("has a {} that may be a direction", var),
               R"("dir_vars" or "still_vars")");
  } else if (is_among(var, facts.code_dir_vars) ||
             (is_named_as_direction(var) && !is_among(var, facts.code_still_vars))) {
    turn_dir_var(atom, var, false);
  } else if (is_named_as_angle(var)) {
    atom.doubt(fmt::format("has a {} that may be an angle", var), R"("still_vars")");
  }
}

void turn_side_vars(AtomTurn& atom, std::string_view pattern) {
  for (const int side : {1, 2, 4, 8}) {
    const std::string from = name_for_side(pattern, side);
    const std::string_view to = atom.draft.keep(name_for_side(pattern, turn_dir(side, atom.turn)));
    if (const auto value = atom.path_dir ? atom.var(from) : atom.var_or_default(from)) {
      set_unless_default(atom, to, std::string(*value));
    } else {
      atom.draft.erase(to);
    }
  }
}

// The turn that an atom's dir makes. In a flip, a corner or a bend needs more than its mirror
// image.
Turn turn_of_dir(const AtomTurn& atom, int dir) {
  if (atom.has_twin && atom.facts.twin_faces_back) return atom.turn.then({2});
  if (!atom.turn.mirror || atom.facts.turning != Turning::bend) return atom.turn_of_facing();
  // A bend with the dir north-east joins south to east. Its mirror image joins south to west, and
  // has the dir south-east. But a twin that is named for running anticlockwise keeps the plain
  // image.
  const auto runs_anticlockwise = [](std::string_view path) {
    return path.ends_with("/ccw") || path.ends_with("/counterclockwise");
  };
  const bool keeps_image = atom.has_twin && (runs_anticlockwise(atom.before.path) ||
                                             runs_anticlockwise(atom.draft.path));
  return is_diagonal(dir) && !keeps_image ? atom.turn.then({2}) : atom.turn;
}

}  // namespace

void turn_cable(AtomTurn& atom, bool cables_have_states) {
  std::optional<std::string_view> state = atom.var_or_default("icon_state");
  if (!state && cables_have_states) state = "\"0-1\"";
  if (state) {
    const std::string ends = string_content(*state).value_or("");
    const auto turned = turn_ends(split(ends, '-'), atom.turn);
    const std::string text = turned ? joined(*turned, "-") : ends;
    if (text != ends) set_unless_default(atom, "icon_state", '"' + text + '"');
  }
  const std::optional<std::string_view> d1 = atom.var("d1");
  const std::optional<std::string_view> d2 = atom.var("d2");
  if (!d1 && !d2) return;
  if (const auto turned = turn_ends({d1.value_or("0"), d2.value_or("1")}, atom.turn)) {
    if (d1 || turned->front() != 0) atom.draft.set("d1", std::to_string(turned->front()));
    atom.draft.set("d2", std::to_string(turned->back()));
  }
}

void turn_icon_state(AtomTurn& atom) {
  const bool is_swapped = atom.draft.path != atom.before.path;
  const std::optional<std::string_view> value =
      is_swapped ? atom.var("icon_state") : atom.var_or_default("icon_state");
  const std::optional<std::string> state = value ? string_content(*value) : std::nullopt;
  if (!state) return;
  for (const StateRule& rule : *atom.facts.states) {
    const std::optional<std::string> turned = turn_state(rule, *state, atom.turn);
    if (!turned) continue;
    if (turned->empty()) break;
    set_unless_default(atom, "icon_state", string_literal(*turned));
    atom.is_state_turned = true;
    return;
  }
  if ((state_names_a_direction(*state) && !atom.is_accepted()) ||
      fits_a_rule(*state, *atom.facts.states)) {
    atom.doubt(fmt::format("has the icon_state {}, which names a direction", in_quotes(*state)),
               R"("states")");
  }
}

// Without a types file, a dir that changes is always written out, since the type's real default may
// not be the one that the rules give.
void turn_facing(AtomTurn& atom) {
  const TypeFacts& facts = atom.facts;
  const std::optional<std::string_view> own = atom.var("dir");
  // BYOND draws a dir of 0 as south, and to a turf it is no more than that. To the code of an
  // object it may mean no direction at all.
  const bool is_zero = own == "0";
  if (is_zero && atom.before.layer() != Layer::turf) return atom.doubt("has the dir 0");
  const std::optional<int> dir = is_zero ? 2 : own ? parse_dir(*own) : *facts.dir;
  if (!dir || turn_dir(*dir, {1}) == *dir)
    return atom.doubt("has a dir that is not one of the eight directions", own ? "" : R"(a "dir")");

  const Turn turn = turn_of_dir(atom, *dir);
  const int turned = turn_dir(*dir, turn);

  // Its default dir has no part to play if its icon_state has turned it, or its path has and its
  // siblings all share one dir.
  const bool is_turned_otherwise = atom.path_dir
                                       ? !facts.is_from_code || *atom.new_facts.dir == *facts.dir
                                       : atom.is_state_turned;
  const bool is_default = turned == atom.new_facts.dir;
  if (!own) {
    if (!is_turned_otherwise && !is_default) atom.draft.set("dir", std::to_string(turned));
  } else if (is_default && turned != *dir && facts.is_from_code && !is_turned_otherwise &&
             facts.turning != Turning::window) {
    atom.draft.erase("dir");
  } else {
    atom.draft.set("dir", turn_dir_value(is_zero ? "2" : *own, turn));
  }
}

void turn_other_vars(AtomTurn& atom) {
  const TypeFacts& facts = atom.facts;
  for (const std::string_view var : *facts.dir_vars) {
    if (!facts.still_vars->contains(var)) turn_dir_var(atom, var, true);
  }
  for (const Var& var : atom.vars) turn_unlisted_var(atom, var.name);
  if (facts.defaults != nullptr) {
    for (const auto& [name, value] : *facts.defaults) {
      if (!atom.var(name)) turn_unlisted_var(atom, name);
    }
  }
  for (const std::string_view pattern : *atom.facts.side_vars) turn_side_vars(atom, pattern);
}

}  // namespace mapgraft
