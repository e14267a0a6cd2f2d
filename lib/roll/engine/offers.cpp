#include "roll/engine/offers.hpp"

#include <bit>

namespace mapgraft {
namespace {

size_t lowest_bit(size_t number) { return number & (0 - number); }

}  // namespace

Offers::Offers(std::vector<Offer> items) : items_(std::move(items)), sums_(items_.size() + 1) {
  for (size_t node = 1; node < sums_.size(); ++node) {
    const uint32_t weight = items_[node - 1].weight;
    count_ += weight != 0 ? 1 : 0;
    total_ += weight;
    sums_[node] += weight;
    if (const size_t parent = node + lowest_bit(node); parent < sums_.size())
      sums_[parent] += sums_[node];
  }
}

void Offers::set_weight(size_t position, uint32_t weight) {
  const uint32_t before = std::exchange(items_[position].weight, weight);
  if (before == weight) return;
  if (before == 0) ++count_;
  if (weight == 0) --count_;
  total_ = total_ - before + weight;
  for (size_t node = position + 1; node < sums_.size(); node += lowest_bit(node)) {
    sums_[node] = sums_[node] - before + weight;
  }
}

std::vector<Offer> Offers::open() const {
  std::vector<Offer> open = items_;
  std::erase_if(open, [](const Offer& offer) { return offer.weight == 0; });
  return open;
}

size_t Offers::id_at(uint64_t point) const {
  size_t passed = 0;
  for (size_t stride = std::bit_floor(items_.size()); stride != 0; stride /= 2) {
    if (passed + stride >= sums_.size() || sums_[passed + stride] > point) continue;
    passed += stride;
    point -= sums_[passed];
  }
  return items_[passed].id;
}

}  // namespace mapgraft
