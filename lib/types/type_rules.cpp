#include "types/type_rules.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "types/built_in_rules.hpp"
#include "types/type_path.hpp"

namespace mapgraft {
namespace {

TypeRule read_type_rule(Fields& fields) {
  TypeRule rule;
  if (const auto role = fields.find("is")) {
    rule.role = static_cast<Role>(role->one_of(
        {"other", "wall", "window", "space", "door", "maintenance_door", "cable", "pipe",
         "atmospherics", "power", "ai_camera", "marker", "maintenance", "hazard"}));
  }
  if (const auto turning = fields.find("turn")) {
    rule.turning =
        static_cast<Turning>(turning->one_of({"dir", "path", "cable", "never", "corner"}));
  }
  if (const auto handed = fields.find("handed")) rule.is_handed = handed->boolean();
  if (const auto dir = fields.find("dir")) {
    const int number = dir->integer(1, 10);
    if (number == 3 || number == 7) dir->must_be("a direction: 1, 2, 4, 8, 5, 6, 9 or 10");
    rule.dir = number;
  }
  if (const auto size = fields.find("size")) {
    const std::vector<Setting> sides = size->list();
    if (sides.size() != 2) size->must_be("[width, height]");
    rule.size = {sides[0].integer(1, limits::board_side), sides[1].integer(1, limits::board_side)};
  }
  return rule;
}

}  // namespace

void TypeRule::apply_to(TypeFacts& facts) const {
  facts.role = role.value_or(facts.role);
  facts.turning = turning.value_or(facts.turning);
  if (turning.has_value() || dir.has_value()) facts.has_turning_rule = true;
  if (is_handed) facts.is_handed = is_handed;
  facts.dir = dir.value_or(facts.dir);
  if (size) {
    facts.has_size_rule = true;
    facts.width = (*size)[0];
    facts.height = (*size)[1];
  }
}

TypeRules::TypeRules(Fields& fields, Warnings& warnings) {
  if (const auto types = fields.find("types")) {
    for (const Setting& member : types->members()) {
      Fields rule(member);
      types_[read_type_path(member.key(), member)] = read_type_rule(rule);
      rule.warn_of_unknown_keys(warnings);
    }
  }
  if (const auto pairs = fields.find("mirror_pairs")) {
    for (const Setting& pair : pairs->list()) {
      const std::vector<Setting> hands = pair.list();
      if (hands.size() != 2) pair.must_be("a pair of type paths");
      const std::string left = read_type_path(hands[0]);
      const std::string right = read_type_path(hands[1]);
      if (mirrors_.contains(left) || mirrors_.contains(right)) {
        pair.fail("a type of this pair is in an earlier pair too");
      }
      mirrors_[left] = right;
      mirrors_[right] = left;
    }
  }
}

TypeFacts TypeRules::facts(std::string_view path) const {
  TypeFacts facts;
  for (size_t end = 0; end < path.size();) {
    end = std::min(path.find('/', end + 1), path.size());
    const std::string_view type = path.substr(0, end);
    if (const TypeRule* rule = built_in_rule(type)) rule->apply_to(facts);
    if (const auto own = types_.find(type); own != types_.end()) own->second.apply_to(facts);
  }
  return facts;
}

std::string TypeRules::mirrored(std::string_view path) const {
  for (std::string_view type = path; !type.empty(); type = type.substr(0, type.rfind('/'))) {
    if (const auto own = mirrors_.find(type); own != mirrors_.end()) {
      return own->second + std::string(path.substr(type.size()));
    }
  }
  // Built-in pairs are exact, since nothing says that a subtype has a twin.
  const std::string_view twin = built_in_mirror(path);
  return std::string(twin.empty() ? path : twin);
}

}  // namespace mapgraft
