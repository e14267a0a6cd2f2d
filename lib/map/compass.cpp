#include "map/compass.hpp"

#include <array>

#include "base/text.hpp"

namespace mapgraft {
namespace {

struct Bearing {
  int dir;
  Step step;
  std::string_view word;
  std::string_view constant;
};

// The longer words come first, so that "northeast" is not read as "north".
constexpr Bearing bearings[] = {{5, {1, 1}, "northeast", "NORTHEAST"},
                                {9, {-1, 1}, "northwest", "NORTHWEST"},
                                {6, {1, -1}, "southeast", "SOUTHEAST"},
                                {10, {-1, -1}, "southwest", "SOUTHWEST"},
                                {1, {0, 1}, "north", "NORTH"},
                                {2, {0, -1}, "south", "SOUTH"},
                                {4, {1, 0}, "east", "EAST"},
                                {8, {-1, 0}, "west", "WEST"}};

template <class Test>
const Bearing* find_bearing(Test test) {
  const Bearing* found = std::find_if(std::begin(bearings), std::end(bearings), test);
  return found == std::end(bearings) ? nullptr : found;
}

const Bearing* bearing_of(int64_t dir) {
  return find_bearing([&](const Bearing& it) { return it.dir == dir; });
}

const Bearing* bearing_at(std::string_view text) {
  return find_bearing([&](const Bearing& it) {
    return text.size() > 3 && text[1] == it.word[1] && text.starts_with(it.word);
  });
}

}  // namespace

int turn_dir(int dir, Turn turn) {
  const Bearing* before = bearing_of(dir);
  if (before == nullptr) return dir;
  const Step step = turn.of(before->step);
  const Bearing* after = find_bearing([&](const Bearing& it) { return it.step == step; });
  return after == nullptr ? dir : after->dir;
}

int turn_sides(int mask, Turn turn) {
  int turned = mask & ~15;
  for (const int side : {1, 2, 4, 8}) turned |= (mask & side) != 0 ? turn_dir(side, turn) : 0;
  return turned;
}

int turn_sides_and_corners(int mask, Turn turn) {
  constexpr std::array<std::pair<int, int>, 4> corners = {{{5, 16}, {6, 32}, {10, 64}, {9, 128}}};
  int turned = turn_sides(mask & 15, turn);
  for (const auto& [dir, bit] : corners) {
    for (const auto& [new_dir, new_bit] : corners) {
      if ((mask & bit) != 0 && turn_dir(dir, turn) == new_dir) turned |= new_bit;
    }
  }
  return turned;
}

std::optional<int> parse_dir(std::string_view value) {
  const std::optional<int64_t> number = parse_integer(value);
  const Bearing* found =
      number ? bearing_of(*number)
             : find_bearing([&](const Bearing& it) { return it.constant == value; });
  return found == nullptr ? std::nullopt : std::optional(found->dir);
}

std::string turn_dir_value(std::string_view value, Turn turn) {
  const std::optional<int> dir = parse_dir(value);
  const Bearing* after = dir ? bearing_of(turn_dir(*dir, turn)) : nullptr;
  if (after == nullptr || after->dir == dir) return std::string(value);
  return is_digit(value[0]) ? std::to_string(after->dir) : std::string(after->constant);
}

std::string_view compass_word(int dir) {
  const Bearing* found = bearing_of(dir);
  return found == nullptr ? "" : found->word;
}

std::optional<CompassWord> find_compass_word(std::string_view path) {
  std::optional<CompassWord> found;
  for (size_t at = 1; at + 3 < path.size(); ++at) {
    // Each has "t" as its fourth letter, which rules out nearly every place at once.
    at = path.find('t', at + 3);
    if (at == nowhere) break;
    at -= 3;
    // A word runs from a separator to another or a known suffix: "beast" and "western" hold none.
    const Bearing* bearing = is_letter(path[at - 1]) ? nullptr : bearing_at(path.substr(at));
    if (bearing == nullptr) continue;
    const std::string_view rest = path.substr(at + bearing->word.size());
    const bool more = bearing_at(rest) != nullptr;
    if (more || rest.empty() || !is_letter(rest[0]) || rest.starts_with("left") ||
        rest.starts_with("right") || rest.starts_with("corner")) {
      found = CompassWord{at, bearing->word.size(), bearing->dir, !found && !more};
    }
  }
  return found;
}

bool is_directional(std::string_view path, const CompassWord& word) {
  if (word.offset + word.length != path.size()) return false;
  if (!contains(path, "/directional/") && !contains(path, "/offset/")) return false;
  const size_t last_name = path.rfind('/');
  return !find_compass_word(path.substr(last_name, word.offset - last_name));
}

bool is_named_as_direction(std::string_view var) {
  if (var == "dir") return false;
  return std::ranges::any_of(
      std::array{"dir", "dirs", "Dir", "direction", "directions", "Direction", "facing", "_sides"},
      [&](std::string_view ending) { return var.ends_with(ending); });
}

std::string name_for_side(std::string_view pattern, int side) {
  return std::string(pattern).replace(pattern.find('*'), 1, compass_word(side));
}

}  // namespace mapgraft
