#include "map/turn/icon_states.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "map/compass.hpp"

namespace mapgraft {
namespace {

bool has_word(std::string_view text, std::initializer_list<std::string_view> words) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("/-_ ", start), text.size());
    if (is_among(text.substr(start, end - start), words)) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> turn_state(const StateRule& rule, std::string_view state, Turn turn) {
  if (rule.pattern.empty()) {
    const auto found = std::ranges::find(rule.table, state);
    if (state.empty() || found == rule.table.end()) return std::nullopt;
    const int dir = StateRule::dirs.at(static_cast<size_t>(found - rule.table.begin()));
    const auto turned = std::ranges::find(StateRule::dirs, turn_dir(dir, turn));
    return std::string(rule.table.at(static_cast<size_t>(turned - StateRule::dirs.begin())));
  }
  const std::string_view start = rule.pattern.substr(0, rule.pattern.find('*'));
  const std::string_view end = rule.pattern.substr(start.size() + 1);
  if (!state.starts_with(start) || !state.substr(start.size()).ends_with(end)) return std::nullopt;
  const std::string_view digits =
      state.substr(start.size(), state.size() - start.size() - end.size());
  const int64_t mask = parse_integer(digits).value_or(-1);
  if (mask < 0 || mask > 255 || digits != std::to_string(mask)) return std::nullopt;
  return fmt::format("{}{}{}", start, turn_sides_and_corners(static_cast<int>(mask), turn), end);
}

bool fits_a_rule(std::string_view state, std::span<const StateRule> rules) {
  return std::ranges::any_of(
      rules, [&](const StateRule& rule) { return turn_state(rule, state, {}).has_value(); });
}

bool state_names_a_direction(std::string_view state) {
  if (find_compass_word("/" + std::string(state))) return true;
  // Only capitals count, since "gps-e" and "pipe-s" name no direction.
  return state.find_first_of("-_") != nowhere &&
         has_word(state, {"N", "E", "S", "W", "NE", "NW", "SE", "SW"});
}

bool names_a_corner(std::string_view state) {
  return contains(state, "corner") && !contains(state, "fourcorners");
}

bool names_an_axis(std::string_view path) { return has_word(path, {"horizontal", "vertical"}); }

bool names_a_diagonal(std::string_view path) { return has_word(path, {"ne", "nw", "se", "sw"}); }

}  // namespace mapgraft
