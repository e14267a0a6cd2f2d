// What a rules file says of types: its keys `types`, `mirror_pairs` and `turn_pairs`.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "game/type_rule.hpp"

namespace mapgraft {

class UserRules {
 public:
  // Each type of a pair, with the other.
  using Pairs = std::map<std::string, std::string, std::less<>>;

  UserRules(Fields& fields, Warnings& warnings);
  UserRules(const UserRules&) = delete;
  UserRules& operator=(const UserRules&) = delete;

  std::map<std::string, TypeRule, std::less<>> types;
  Pairs mirror_pairs;
  Pairs turn_pairs;

 private:
  TypeRule read_rule(Fields& fields);
  StateRule read_state_rule(const Setting& setting);
  std::span<const std::string_view> read_var_names(const Setting& list, bool are_patterns);

  // The rules hold views of these.
  std::deque<std::string> texts_;
  std::deque<std::vector<std::string_view>> lists_;
  std::deque<std::vector<StateRule>> state_lists_;
};

}  // namespace mapgraft
