#include "map/turn_atom.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "map/compass.hpp"
#include "map/value.hpp"

namespace mapgraft {
namespace {

// The opposite of a number, by its text, so that no digit can change.
std::string negated(const std::string& number) {
  if (number.starts_with('-')) return number.substr(1);
  return number.find_first_not_of("0.") == nowhere ? number : "-" + number;
}

bool is_plain_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const size_t e = std::min(text.find_first_of("eE"), text.size());
  const std::string_view exponent =
      text.substr(std::min(e + (text.substr(e).find('+') == 1 ? 2 : 1), text.size()));
  return e > 0 && text.substr(0, e).find_first_not_of("0123456789.") == nowhere &&
         (e == text.size() || parse_integer(exponent));
}

// Only the offsets that the mapper set move, since a type's own are not known.
void turn_pixels(AtomDraft& atom, Turn turn) {
  const std::optional<std::string> x = atom.get("pixel_x");
  const std::optional<std::string> y = atom.get("pixel_y");
  if ((x && !is_plain_number(*x)) || (y && !is_plain_number(*y))) return;
  for (const auto& [value, axis] : {std::pair(x, Step{1, 0}), std::pair(y, Step{0, 1})}) {
    const Step step = turn.of(axis);
    const std::string_view name = step.x != 0 ? "pixel_x" : "pixel_y";
    if (value) {
      atom.set(name, step.x + step.y > 0 ? *value : negated(*value));
    } else {
      atom.erase(name);
    }
  }
}

// A `dir` that changes is always written out, even if it becomes the default. The type's real
// default may differ from the one that the rules give.
void turn_facing(AtomDraft& atom, Turn turn, std::optional<int> default_dir) {
  if (const std::optional<std::string> dir = atom.get("dir")) {
    atom.set("dir", turn_dir_value(*dir, turn));
  } else if (default_dir && turn_dir(*default_dir, turn) != *default_dir) {
    atom.set("dir", std::to_string(turn_dir(*default_dir, turn)));
  }
}

// A cable's ends, turned and sorted, or nothing if they are not all small numbers.
std::optional<std::vector<int>> turn_ends(const std::vector<std::string_view>& ends, Turn turn) {
  std::vector<int> turned;
  for (const std::string_view end : ends) {
    const std::optional<int64_t> number = parse_integer(end);
    if (!number || *number < 0 || *number > 255) return std::nullopt;
    turned.push_back(turn_dir(static_cast<int>(*number), turn));
  }
  std::sort(turned.begin(), turned.end());
  return turned;
}

void turn_cable(AtomDraft& cable, Turn turn, bool cables_have_states) {
  const std::optional<std::string> state = cable.get("icon_state");
  if (state || cables_have_states) {
    const std::string ends = state ? string_content(*state).value_or("") : "0-1";
    const auto turned = turn_ends(split(ends, '-'), turn);
    const std::string text = turned ? joined(*turned, "-") : ends;
    if (text != ends) cable.set("icon_state", '"' + text + '"');
  }
  const std::optional<std::string> d1 = cable.get("d1");
  const std::optional<std::string> d2 = cable.get("d2");
  if (!d1 && !d2) return;
  if (const auto turned = turn_ends({d1.value_or("0"), d2.value_or("1")}, turn)) {
    if (d1 || turned->front() != 0) cable.set("d1", std::to_string(turned->front()));
    cable.set("d2", std::to_string(turned->back()));
  }
}

// Swaps the "left" or "right" that stands next to a compass word.
void swap_hand(std::string& path, size_t word, size_t word_end) {
  for (const auto& [hand, other] :
       {std::pair<std::string_view, std::string_view>{"left", "right"}, {"right", "left"}}) {
    const size_t before = word - std::min(word, hand.size() + 1);
    for (const size_t at : {word_end, word_end + 1, before}) {
      if (at > path.size() || path.compare(at, hand.size(), hand) != 0) continue;
      if (at == before && is_letter(path[at - 1])) continue;
      if (at + hand.size() < path.size() && is_letter(path[at + hand.size()])) continue;
      path.replace(at, hand.size(), other);
      return;
    }
  }
}

// Such as /light/directional/north, but not /directional/north_east, whose last name has two words.
bool is_directional(std::string_view path, const CompassWord& word) {
  if (word.offset + word.length != path.size()) return false;
  if (!contains(path, "/directional/") && !contains(path, "/offset/")) return false;
  const size_t last_name = path.rfind('/');
  return !find_compass_word(path.substr(last_name, word.offset - last_name));
}

void turn_path(std::string& path, const CompassWord& word, Turn turn) {
  const std::string_view turned = compass_word(turn_dir(word.dir, turn));
  path.replace(word.offset, word.length, turned);
  if (turn.mirror) swap_hand(path, word.offset, word.offset + turned.size());
}

Size covered_by(const Atom& atom, const TypeFacts& facts, const std::optional<CompassWord>& word) {
  const int dir = parse_dir(atom.var("dir").value_or("")).value_or(word ? word->dir : facts.dir);
  const auto faces_sideways = [](int facing) { return facing == 4 || facing == 8; };
  const Size size{facts.width, facts.height, 1};
  return faces_sideways(dir) == faces_sideways(facts.dir) ? size : Turn{1}.of(size);
}

// Such as /airlock/w_to_e.
bool names_a_way_through(std::string_view path) {
  constexpr std::string_view initials = "nsew";
  const size_t to = path.find("_to_");
  return to != nowhere && to >= 2 && to + 4 < path.size() && path[to - 2] == '/' &&
         initials.find(path[to - 1]) != nowhere && initials.find(path[to + 4]) != nowhere &&
         (to + 5 == path.size() || path[to + 5] == '/');
}

// A warning if the type's name suggests something that its rules do not cover, or "". `unturned` is
// the part of the path before a compass word that stays as it is, or "".
std::string warning_for(std::string_view path, std::string_view unturned, const TypeFacts& facts,
                        bool flips_without_twin) {
  const bool name_may_count = facts.turning == Turning::path || !facts.has_turning_rule;
  if (name_may_count && (!unturned.empty() || names_a_way_through(path))) {
    return fmt::format("{} names a direction, but only its dir was turned",
                       unturned.empty() ? std::string(path) : std::string(unturned) + "...");
  }
  if (contains(path, "multi_tile") && !facts.has_size_rule) {
    return fmt::format("{} may cover several cells, but was turned as if it covered one", path);
  }
  if (!flips_without_twin) return "";
  if (facts.is_handed.value_or(path.ends_with("/ccw") || path.ends_with("/left") ||
                               path.ends_with("/right"))) {
    return fmt::format("{} has a left and a right hand, but was flipped without a twin", path);
  }
  if (contains(path, "corner") && !contains(path, "fourcorners") && !facts.has_turning_rule) {
    return fmt::format("{} may be a corner, but was flipped as if it faced one side", path);
  }
  return "";
}

}  // namespace

TurnedAtom turn_atom(const Atom& atom, Turn turn, const TypeRules& rules, bool cables_have_states) {
  const TypeFacts facts = rules.facts(atom.path);
  if (turn.is_none() || atom.layer() == Layer::area || facts.turning == Turning::never) {
    return {std::string(atom.text)};
  }

  AtomDraft draft(atom);
  if (facts.turning == Turning::cable) {
    turn_cable(draft, turn, cables_have_states);
    return {draft.text()};
  }

  if (turn.mirror) draft.path = rules.mirrored(atom.path);
  const std::optional<CompassWord> word = find_compass_word(draft.path);
  const bool in_path = word && (is_directional(draft.path, *word) ||
                                (word->alone && facts.turning == Turning::path));
  if (in_path) turn_path(draft.path, *word, turn);
  // A corner joins the side that its dir names to the next side clockwise. After a flip those two
  // are in the other order, so the dir must step back by a quarter.
  const bool is_corner = facts.turning == Turning::corner ||
                         (facts.role == Role::pipe && atom.var("icon_state") == "\"pipe-c\"");
  turn_facing(draft, is_corner && turn.mirror ? turn.then({3}) : turn,
              in_path ? std::nullopt : std::optional(facts.dir));
  turn_pixels(draft, turn);

  const std::string unturned = word && !in_path ? draft.path.substr(0, word->offset) : "";
  const bool flips_without_twin = turn.mirror && rules.mirrored(atom.path) == atom.path;
  return {draft.text(), covered_by(atom, facts, in_path ? word : std::nullopt),
          warning_for(atom.path, unturned, facts, flips_without_twin)};
}

}  // namespace mapgraft
