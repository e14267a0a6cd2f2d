#include "game/user_rules.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/type_path.hpp"

namespace mapgraft {
namespace {

UserRules::Pairs read_pairs(const std::vector<Setting>& list) {
  UserRules::Pairs pairs;
  for (const Setting& pair : list) {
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

Words UserRules::read_words(const Setting& list) {
  const std::string& key = list.key();
  const bool are_patterns = key == "side_vars";
  std::string& text = texts_.emplace_back();
  for (const Setting& item : list.list()) {
    const std::string name = key == "spawns" || key == "needs" || key == "joins_with"
                                 ? read_type_path(item)
                             : key == "overlays" ? read_state_name(item)
                                                 : item.text();
    const auto others = std::ranges::count_if(name, [](char c) { return !is_word(c); });
    if (key.ends_with("_vars") &&
        (name.empty() || is_digit(name[0]) || others != (are_patterns ? 1 : 0) ||
         contains(name, "*") != are_patterns)) {
      item.must_be(are_patterns ? "a var's name with one * for the side" : "a var's name");
    }
    if (contains(name, " ")) item.must_be("a name with no space");
    if (!Words(text).contains(name)) text.append(text.empty() ? "" : " ").append(name);
  }
  return Words(text);
}

template <class Value>
Value UserRules::read_trait(const Setting& setting) {
  if constexpr (std::is_enum_v<Value>) {
    return static_cast<Value>(setting.one_of(words_for(Value{}).list()));
  } else if constexpr (std::is_same_v<Value, bool>) {
    return setting.boolean();
  } else if constexpr (std::is_same_v<Value, int>) {
    const int dir = setting.integer(1, 10);
    if (dir == 3 || dir == 7) setting.must_be("a direction: 1, 2, 4, 8, 5, 6, 9 or 10");
    return dir;
  } else if constexpr (std::is_same_v<Value, uint16_t>) {
    unsigned layers = 0;
    for (const Setting& layer : setting.one_or_more()) layers |= 1U << layer.integer(1, 15);
    return static_cast<uint16_t>(layers);
  } else if constexpr (std::is_same_v<Value, Pair>) {
    const std::string_view form = setting.key() == "size" ? "[width, height]" : "[x, y]";
    const std::vector<int> two = setting.integers(2, 1, limits::board_side, form);
    return {two[0], two[1]};
  } else if constexpr (std::is_same_v<Value, std::string_view>) {
    if (!is_identifier(setting.text()))
      setting.must_be(setting.key() == "colour" ? "one word" : "a var's name");
    return texts_.emplace_back(setting.text());
  } else if constexpr (std::is_same_v<Value, Words>) {
    return read_words(setting);
  } else {
    std::vector<StateRule>& list = state_lists_.emplace_back();
    for (const Setting& item : setting.list()) list.push_back(read_state_rule(item));
    return list;
  }
}

UserRules::UserRules(Fields& fields, Warnings& warnings) {
  if (const auto name = fields.find("family")) family = &read_family(*name);
  const std::optional<Setting> all = fields.find("types");
  for (const Setting& member : all ? all->members() : std::vector<Setting>()) {
    Fields rule(member);
    for_each_trait(
        [&]<class Value>(std::string_view key, Trait<Value>& trait) {
          if (const auto setting = rule.find(key))
            trait = {read_trait<Value>(*setting), Trait<Value>::Source::user};
        },
        types[read_type_path(member.key(), member)] = {});
    rule.warn_of_unknown_keys(warnings);
  }
  mirror_pairs = read_pairs(fields.list_or_none("mirror_pairs"));
  turn_pairs = read_pairs(fields.list_or_none("turn_pairs"));
}

}  // namespace mapgraft
