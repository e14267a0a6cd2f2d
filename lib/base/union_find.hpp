// Sets of numbers that can be joined. Each number starts in a set of its own.
#pragma once

#include <cstddef>
#include <vector>

namespace mapgraft {

class UnionFind {
 public:
  // The same number for all in one set.
  size_t leader_of(size_t item) {
    while (leaders_.size() <= item) leaders_.push_back(leaders_.size());
    while (leaders_[item] != item) item = leaders_[item] = leaders_[leaders_[item]];
    return item;
  }

  // False if they were in one set already.
  bool join(size_t a, size_t b) {
    const size_t first = leader_of(a);
    const size_t second = leader_of(b);
    leaders_[first] = second;
    return first != second;
  }

 private:
  std::vector<size_t> leaders_;
};

}  // namespace mapgraft
