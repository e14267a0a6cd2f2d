// A bipartite matching of sites to items, each of which can serve one site. Sites that accept the
// same items form a group, and are not told apart.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/limits.hpp"

namespace mapgraft {

class Matching {
 public:
  // Its searches are charged to `budget`.
  explicit Matching(Budget& budget) : budget_(budget) {}

  // Groups are numbered from 0. A new one has no sites.
  size_t add_group(std::vector<size_t> items);

  // Adds a site and finds it an item, moving other sites to other items if need be. If that cannot
  // be done, it adds nothing and returns false.
  bool add_site(size_t start);
  void remove_site(size_t group);

  // After `add_site` has failed: groups that together accept too few items for one more site.
  const std::vector<size_t>& competing_groups() const { return visited_; }

  // Removes an item for good, and with it one site of `group`, if that is given. If the sites that
  // remain could then not all be served, it removes nothing and returns false.
  bool take(size_t item, std::optional<size_t> group);

 private:
  static constexpr size_t unowned = SIZE_MAX;
  static constexpr size_t removed = SIZE_MAX - 1;

  struct Group {
    std::vector<size_t> items;
    std::set<size_t> held{};  // one item for each of its sites
    size_t next = 0;          // where the next search of `items` starts
    size_t last_search = 0;

    // In that search, the group that wanted one of this group's items, and that item.
    size_t asker = 0;
    size_t asked_item = 0;
  };

  void assign(size_t item, size_t owner);

  Budget& budget_;
  std::vector<Group> groups_;
  std::vector<size_t> owners_;   // by item: a group, `unowned` or `removed`
  std::vector<size_t> visited_;  // the groups that the last search reached
  size_t searches_ = 0;

  // Groups that are known to be unable to spare an item for `taker_`.
  std::set<size_t> tight_;
  std::optional<size_t> taker_;
};

}  // namespace mapgraft
