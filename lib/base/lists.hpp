// Three things that are done with lists and tables everywhere, and that C++20 has no call for.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace mapgraft {

// What `make` gives for each item, in order.
template <class Items, class Make>
auto list_of(const Items& items, Make make) {
  std::vector<std::decay_t<decltype(std::invoke(make, *std::begin(items)))>> list;
  list.reserve(std::size(items));
  for (const auto& item : items) list.push_back(std::invoke(make, item));
  return list;
}

template <class Wanted, class Items, class Key = std::identity>
constexpr bool is_among(const Wanted& wanted, const Items& items, Key key = {}) {
  return std::ranges::find(items, wanted, key) != std::end(items);
}

// The table's value for this key, which `make` gives the first time. It may use the table too.
template <class Table, class Make, class Key = typename Table::key_type>
auto& cached(Table& table, const Key& key, Make make) {
  const auto known = table.find(key);
  return known != table.end() ? known->second : table.emplace(key, make()).first->second;
}

}  // namespace mapgraft
