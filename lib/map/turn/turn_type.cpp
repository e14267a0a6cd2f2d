// Which type a turned atom has, and what its path alone gives reason to doubt.
#include "map/compass.hpp"
#include "map/turn/atom_turn.hpp"
#include "map/turn/icon_states.hpp"

namespace mapgraft {
namespace {

// Swaps the "left" or "right" that stands next to a compass word. False if there is none.
bool swap_hand(std::string& path, size_t word, size_t word_end) {
  for (const auto& [hand, other] :
       {std::pair<std::string_view, std::string_view>{"left", "right"}, {"right", "left"}}) {
    const size_t before = word - std::min(word, hand.size() + 1);
    for (const size_t at : {word_end, word_end + 1, before}) {
      if (at > path.size() || path.compare(at, hand.size(), hand) != 0) continue;
      if (at == before && is_letter(path[at - 1])) continue;
      if (at + hand.size() < path.size() && is_letter(path[at + hand.size()])) continue;
      path.replace(at, hand.size(), other);
      return true;
    }
  }
  return false;
}

// Such as /airlock/w_to_e.
bool names_a_way_through(std::string_view path) {
  constexpr std::string_view initials = "nsew";
  const size_t to = path.find("_to_");
  return to != nowhere && to >= 2 && to + 4 < path.size() && path[to - 2] == '/' &&
         initials.find(path[to - 1]) != nowhere && initials.find(path[to + 4]) != nowhere &&
         (to + 5 == path.size() || path[to + 5] == '/');
}

bool follows_path(const TypeFacts& facts) {
  return facts.turning == Turning::path || facts.turning == Turning::bend;
}

bool has_siblings(std::string_view path, const CompassWord& word, const TypeFacts& facts) {
  if (is_directional(path, word)) return facts.has_siblings.value_or(true);
  if (!word.alone || (facts.has_turning_rule && facts.turning == Turning::dir)) return false;
  return facts.has_siblings.value_or(follows_path(facts));
}

// A bend needs its twin only while it is bent.
bool is_straight_bend(const AtomTurn& atom, const std::optional<CompassWord>& word) {
  const int by_default = word && !atom.facts.is_from_code ? word->dir : *atom.facts.dir;
  return atom.facts.turning == Turning::bend &&
         !is_diagonal(parse_dir(atom.var("dir").value_or("")).value_or(by_default));
}

// A var gives the hand if the map sets it, or if the type has it and has no twin. False if it does
// not.
bool swap_hand_var(AtomTurn& atom, bool has_twin) {
  const std::string_view var = atom.facts.hand_var;
  const std::optional<std::string_view> value = has_twin ? atom.var(var) : atom.var_or_default(var);
  if (var.empty() || !value) return false;
  const bool is_set = value == "1" || value == "TRUE";
  if (!is_set && value != "0" && value != "FALSE" && value != "null") {
    atom.doubt(fmt::format("has a {} that is neither 0 nor 1", var));
  }
  const std::string other = is_set ? "0" : "1";
  atom.facts.default_of(var) == other ? atom.draft.erase(var) : atom.draft.set(var, other);
  return true;
}

void doubt_compass_word(AtomTurn& atom, const std::optional<CompassWord>& word) {
  const TypeFacts& facts = atom.facts;
  if (facts.has_turning_rule && !follows_path(facts)) return;
  // If the codebase gives the type that very direction, then its dir or its offset is all there is.
  const bool is_explained =
      word && facts.is_from_code && (facts.dir == word->dir || facts.offset != Pair{});
  if ((word && !atom.path_dir && !is_explained) || names_a_way_through(atom.before.path)) {
    atom.doubt("names a direction, and has no known siblings for the others",
               R"("turn": "path", if it has them,)");
  }
}

void doubt_flip(AtomTurn& atom) {
  constexpr std::string_view twin_rule = R"(a twin in "mirror_pairs")";
  const std::string_view path = atom.before.path;
  const bool names_a_hand =
      path.ends_with("/ccw") || path.ends_with("/left") || path.ends_with("/right");
  if (atom.facts.turning == Turning::bend) {
    atom.doubt("is a bend with no twin, so after a flip it would run backwards", twin_rule);
  } else if (atom.facts.is_handed.value_or(names_a_hand)) {
    atom.doubt("has a left and a right hand, but no twin", twin_rule);
  } else if (!atom.facts.has_turning_rule && !contains(path, "fourcorners") &&
             (contains(path, "corner") ||
              (atom.facts.is_from_code &&
               names_a_corner(atom.var_or_default("icon_state").value_or(""))))) {
    atom.doubt("may be a corner", R"("turn": "corner" or "turn": "dir")");
  }
}

}  // namespace

void turn_type(AtomTurn& atom) {
  std::string& path = atom.draft.path;
  const std::optional<CompassWord> old_word = find_compass_word(path);
  const bool needs_twin = atom.turn.mirror && !is_straight_bend(atom, old_word);
  std::string twin = needs_twin ? atom.rules.twin_of(path) : "";
  const bool swaps_hand_var = needs_twin && swap_hand_var(atom, !twin.empty());
  if (swaps_hand_var) twin = path;
  atom.has_twin = swaps_hand_var || (!twin.empty() && twin != path);
  if (atom.has_twin) path = std::move(twin);

  const std::optional<CompassWord> word = atom.has_twin ? find_compass_word(path) : old_word;
  if (word &&
      has_siblings(path, *word, atom.has_twin ? atom.rules.facts(path, &atom.memo) : atom.facts)) {
    const std::string_view turned = compass_word(turn_dir(word->dir, atom.turn_of_facing()));
    path.replace(word->offset, word->length, turned);
    atom.path_dir = word->dir;
    // With a types file, only a twin that is known to exist is taken.
    if (needs_twin && !atom.has_twin && !atom.facts.is_from_code) {
      atom.has_twin = swap_hand(path, word->offset, word->offset + turned.size());
    }
  }
  std::string partner = atom.turn.swaps_axes() ? atom.rules.turn_partner_of(path) : "";
  if (!partner.empty()) path = std::move(partner);
  if (path != atom.before.path) atom.new_facts = atom.rules.facts(path, &atom.memo);

  doubt_compass_word(atom, old_word);
  if (atom.facts.is_named_and_fixed && path == atom.before.path && !atom.is_accepted() &&
      (!names_an_axis(path) || atom.turn.swaps_axes())) {
    atom.doubt("names a direction, but its sprite has only one", R"(a partner in "turn_pairs")");
  }
  if (needs_twin && !atom.has_twin) doubt_flip(atom);
  // What the map sets would outrank what makes the twin a mirror image.
  for (const char* var : {"icon_state", "flipped", "mirrored", "clockwise"}) {
    if (atom.has_twin && !swaps_hand_var && atom.var(var))
      atom.doubt(fmt::format("has a twin, but the map sets its {}", var));
  }
  if (!atom.facts.is_from_code && !atom.facts.size.is_set() && contains(path, "multi_tile")) {
    atom.doubt("may cover several cells", R"(a "size")");
  }
}

}  // namespace mapgraft
