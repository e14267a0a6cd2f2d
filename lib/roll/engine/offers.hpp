// The options of one draw, each with its weight.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/lists.hpp"

namespace mapgraft {

struct Offer {
  size_t
      id;  // the index of a variant, a site or a branch, a turn's number, or 1 to run and 0 to skip
  uint32_t weight;  // 0 takes it out of the draw

  bool operator<(const Offer& other) const {
    return std::pair(id, weight) < std::pair(other.id, other.weight);
  }
};

// Takes out the unwanted offers, unless that would leave none.
template <class Test>
void avoid_if_possible(std::vector<Offer>& offers, Test is_unwanted) {
  if (!std::ranges::all_of(offers, is_unwanted)) std::erase_if(offers, is_unwanted);
}

// Leaves only this offer, if it is there.
inline void keep_only(size_t id, std::vector<Offer>& offers) {
  if (is_among(id, offers, &Offer::id)) offers = {{id, 1}};
}

// A draw and a change of weight each take logarithmic time, so a large pool can serve many sites.
class Offers {
 public:
  Offers() = default;
  explicit Offers(std::vector<Offer> items);

  const std::vector<Offer>& items() const { return items_; }
  void set_weight(size_t position, uint32_t weight);

  // These leave out the offers of weight 0.
  size_t count() const { return count_; }
  bool empty() const { return count_ == 0; }
  std::vector<Offer> open() const;

  // Lay the offers end to end, in order, each as long as its weight. `total` is the whole length,
  // and `id_at` gives the offer that covers a point below it.
  uint64_t total() const { return total_; }
  size_t id_at(uint64_t point) const;

 private:
  std::vector<Offer> items_;
  std::vector<uint64_t> sums_;  // a Fenwick tree over the weights, counted from 1
  size_t count_ = 0;
  uint64_t total_ = 0;
};

}  // namespace mapgraft
