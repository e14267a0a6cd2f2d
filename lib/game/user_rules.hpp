// What a rules file says of types: its keys `family`, `types`, `mirror_pairs` and `turn_pairs`.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "game/families.hpp"

namespace mapgraft {

class UserRules {
 public:
  // Each type of a pair, with the other.
  using Pairs = std::map<std::string, std::string, std::less<>>;

  UserRules(Fields& fields, Warnings& warnings);
  UserRules(const UserRules&) = delete;
  UserRules& operator=(const UserRules&) = delete;

  const Family* family = nullptr;
  std::map<std::string, Traits, std::less<>> types;
  Pairs mirror_pairs;
  Pairs turn_pairs;

 private:
  template <class Value>
  Value read_trait(const Setting& setting);
  StateRule read_state_rule(const Setting& setting);
  Words read_words(const Setting& list);

  // The rules hold views of these.
  std::deque<std::string> texts_;

  std::deque<std::vector<StateRule>> state_lists_;
};

}  // namespace mapgraft
