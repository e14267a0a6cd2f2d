#include "game/user_rules.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/type_path.hpp"

namespace mapgraft {
namespace {

Pair read_pair(const Setting& setting, std::string_view form) {
  const std::vector<Setting> two = setting.list();
  if (two.size() != 2) setting.must_be(form);
  return {two[0].integer(1, limits::board_side), two[1].integer(1, limits::board_side)};
}

UserRules::Pairs read_pairs(const std::optional<Setting>& list) {
  UserRules::Pairs pairs;
  if (!list) return pairs;
  for (const Setting& pair : list->list()) {
    const std::vector<Setting> two = pair.list();
    if (two.size() != 2) pair.must_be("a pair of type paths");
    const std::string first = read_type_path(two[0]);
    const std::string second = read_type_path(two[1]);
    if (pairs.contains(first) || pairs.contains(second)) {
      pair.fail("a type of this pair is in an earlier pair too");
    }
    pairs[first] = second;
    pairs[second] = first;
  }
  return pairs;
}

// It goes into a map between quotes.
const std::string& read_state_name(const Setting& setting) {
  const auto is_plain = [](char c) {
    return static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\' && c != '[';
  };
  if (setting.text().empty() || !std::ranges::all_of(setting.text(), is_plain)) {
    setting.must_be("an icon state with no quote, backslash or [");
  }
  return setting.text();
}

}  // namespace

StateRule UserRules::read_state_rule(const Setting& setting) {
  StateRule rule;
  if (!setting.is(Json::Kind::object)) {
    rule.pattern = texts_.emplace_back(read_state_name(setting));
    if (std::ranges::count(rule.pattern, '*') != 1) {
      setting.must_be("a pattern with one *, or an object from compass words to states");
    }
    return rule;
  }
  // In the order of StateRule::dirs.
  constexpr std::array<std::string_view, 8> words = {
      "north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"};
  Fields fields(setting);
  for (size_t i = 0; i < words.size(); ++i) {
    if (const auto state = fields.find(words.at(i))) {
      rule.table.at(i) = texts_.emplace_back(read_state_name(*state));
    }
  }
  fields.refuse_unknown_keys();
  return rule;
}

std::span<const std::string_view> UserRules::read_var_names(const Setting& list,
                                                            bool are_patterns) {
  std::vector<std::string_view>& names = lists_.emplace_back();
  for (const Setting& item : list.list()) {
    const std::string& name = item.text();
    const auto others = std::ranges::count_if(name, [](char c) { return !is_word(c); });
    if (name.empty() || is_digit(name[0]) || others != (are_patterns ? 1 : 0) ||
        contains(name, "*") != are_patterns) {
      item.must_be(are_patterns ? "a var's name with one * for the side" : "a var's name");
    }
    if (std::ranges::find(names, name) == names.end())
      names.emplace_back(texts_.emplace_back(name));
  }
  return names;
}

TypeRule UserRules::read_rule(Fields& fields) {
  TypeRule rule;
  if (const auto role = fields.find("is")) {
    rule.role = static_cast<Role>(role->one_of(
        {"other", "wall", "window", "space", "door", "maintenance_door", "cable", "pipe",
         "atmospherics", "power", "ai_camera", "marker", "maintenance", "hazard"}));
  }
  if (const auto turning = fields.find("turn")) {
    rule.turning =
        static_cast<Turning>(turning->one_of({"dir", "path", "cable", "never", "corner", "bend"}));
  }
  if (const auto handed = fields.find("handed")) rule.is_handed = handed->boolean();
  if (const auto dir = fields.find("dir")) {
    const int number = dir->integer(1, 10);
    if (number == 3 || number == 7) dir->must_be("a direction: 1, 2, 4, 8, 5, 6, 9 or 10");
    rule.dir = number;
  }
  if (const auto size = fields.find("size")) rule.size = read_pair(*size, "[width, height]");
  if (const auto anchor = fields.find("anchor")) rule.anchor = read_pair(*anchor, "[x, y]");
  if (const auto states = fields.find("states")) {
    std::vector<StateRule>& list = state_lists_.emplace_back();
    for (const Setting& item : states->list()) list.push_back(read_state_rule(item));
    rule.states = list;
  }
  if (const auto vars = fields.find("dir_vars")) rule.dir_vars = read_var_names(*vars, false);
  if (const auto vars = fields.find("side_vars")) rule.side_vars = read_var_names(*vars, true);
  if (const auto vars = fields.find("still_vars")) rule.still_vars = read_var_names(*vars, false);
  if (const auto var = fields.find("hand_var")) {
    if (!is_identifier(var->text())) var->must_be("a var's name");
    rule.hand_var = texts_.emplace_back(var->text());
  }
  if (const auto back = fields.find("twin_faces_back")) rule.twin_faces_back = back->boolean();
  if (const auto exact = fields.find("exact")) rule.is_exact = exact->boolean();
  return rule;
}

UserRules::UserRules(Fields& fields, Warnings& warnings) {
  if (const auto all = fields.find("types")) {
    for (const Setting& member : all->members()) {
      Fields rule(member);
      types[read_type_path(member.key(), member)] = read_rule(rule);
      rule.warn_of_unknown_keys(warnings);
    }
  }
  mirror_pairs = read_pairs(fields.find("mirror_pairs"));
  turn_pairs = read_pairs(fields.find("turn_pairs"));
}

}  // namespace mapgraft
