#include "roll/engine/singletons/matching.hpp"

#include <utility>

namespace mapgraft {

size_t Matching::add_group(std::vector<size_t> items) {
  for (const size_t item : items) {
    if (item >= owners_.size()) owners_.resize(item + 1, unowned);
  }
  groups_.push_back({std::move(items)});
  return groups_.size() - 1;
}

void Matching::assign(size_t item, size_t owner) {
  if (owners_[item] < removed) groups_[owners_[item]].held.erase(item);
  if (owner < removed) groups_[owner].held.insert(item);
  owners_[item] = owner;
}

// A breadth-first search for an augmenting path: a chain of groups, each of which can hand an item
// to the one before, that ends at an item that nobody has.
bool Matching::add_site(size_t start) {
  constexpr uint64_t cost_of_an_item = 4;
  groups_[start].last_search = ++searches_;
  visited_ = {start};
  for (size_t next = 0; next < visited_.size(); ++next) {
    const size_t current = visited_[next];
    Group& group = groups_[current];
    for (size_t tried = 0; tried < group.items.size(); ++tried) {
      budget_.charge(cost_of_an_item);
      const size_t item = group.items[group.next];
      group.next = (group.next + 1) % group.items.size();
      const size_t owner = owners_[item];
      if (owner == unowned) {
        assign(item, current);
        for (size_t giver = current; giver != start; giver = groups_[giver].asker) {
          assign(groups_[giver].asked_item, groups_[giver].asker);
        }
        return true;
      }
      if (owner == removed || groups_[owner].last_search == searches_) continue;
      groups_[owner].last_search = searches_;
      groups_[owner].asker = current;
      groups_[owner].asked_item = item;
      visited_.push_back(owner);
    }
  }
  return false;
}

void Matching::remove_site(size_t group) {
  assign(*groups_[group].held.begin(), unowned);
  tight_.clear();
}

bool Matching::take(size_t item, std::optional<size_t> group) {
  if (item >= owners_.size()) owners_.resize(item + 1, unowned);
  if (std::exchange(taker_, group) != group) tight_.clear();
  const size_t owner = owners_[item];
  if (owner == removed || tight_.contains(owner)) return false;
  assign(item, removed);
  if (owner == group) return true;

  // The site that leaves frees the item that was kept for it.
  const size_t freed = group ? *groups_[*group].held.begin() : 0;
  if (group) assign(freed, unowned);
  if (owner == unowned || add_site(owner)) return true;

  if (group) assign(freed, *group);
  assign(item, owner);
  tight_.insert(visited_.begin(), visited_.end());
  return false;
}

}  // namespace mapgraft
