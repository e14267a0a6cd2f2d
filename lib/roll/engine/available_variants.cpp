#include "roll/engine/available_variants.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

// Weights that fall are scaled up first, so that whole numbers can follow them a long way down.
std::vector<uint32_t> starting_weights(const std::vector<Variant>& variants) {
  auto weights = list_of(
      variants, [](const Variant& it) { return static_cast<uint32_t>(std::max(it.weight, 0)); });
  if (std::ranges::all_of(variants, [](const Variant& it) { return it.falloff == 0; }))
    return weights;
  const uint32_t scale = std::min(UINT32_MAX / std::max(std::ranges::max(weights), 1U), 1U << 20);
  for (uint32_t& weight : weights) weight *= scale;
  return weights;
}

}  // namespace

AvailableVariants::AvailableVariants(const Pool& pool)
    : variants_(pool.variants()), blocks_(variants_.size()), weights_(starting_weights(variants_)) {
  std::vector<Offer> offers;
  offers.reserve(variants_.size());
  for (const Variant& variant : variants_) {
    offers.push_back({variant.index, weights_[variant.index]});
    if (variant.counter) by_counter_.emplace(*variant.counter, variant.index);
    if (variant.singleton) by_singleton_.emplace(*variant.singleton, variant.index);
    if (!variant.when) continue;
    stale_.insert(variant.index);
    if (variant.when->has_dice()) with_dice_.push_back(variant.index);
    for (std::string& name : variant.when->names())
      by_name_read_.emplace(std::move(name), variant.index);
  }
  preferred_ = Offers(std::move(offers));
  if (preferred_.count() == variants_.size()) return;
  offers = preferred_.items();
  for (Offer& offer : offers) offer.weight = offer.weight == 0 ? 1 : 0;
  last_resorts_ = Offers(std::move(offers));
}

void AvailableVariants::set(size_t variant, Block block, bool is_on) {
  uint8_t& blocks = blocks_[variant];
  blocks = static_cast<uint8_t>(is_on ? blocks | block : blocks & ~block);
  if (const uint32_t weight = weights_[variant]; weight != 0) {
    preferred_.set_weight(variant, blocks == 0 ? weight : 0);
  } else {
    last_resorts_.set_weight(variant, blocks == 0 ? 1 : 0);
  }
}

template <class Visit>
void AvailableVariants::for_each_with(size_t singleton, Visit visit) const {
  for (auto [at, end] = by_singleton_.equal_range(singleton); at != end; ++at) visit(at->second);
}

void AvailableVariants::update(const TakenSingletons& singletons,
                               std::span<const std::string_view> names_changed,
                               const std::function<bool(const Variant&)>& when_is_true) {
  for (; !by_singleton_.empty() && singletons_seen_ < singletons.in_order.size();
       ++singletons_seen_) {
    for_each_with(singletons.in_order[singletons_seen_],
                  [&](size_t variant) { set(variant, taken, true); });
  }
  for (; !by_name_read_.empty() && names_seen_ < names_changed.size(); ++names_seen_) {
    for (auto [at, end] = by_name_read_.equal_range(names_changed[names_seen_]); at != end; ++at) {
      stale_.insert(at->second);
    }
  }
  stale_.insert(with_dice_.begin(), with_dice_.end());
  for (const size_t index : std::exchange(stale_, {})) {
    // A `when` can fail, so that of a used variant is left alone until the pool refills.
    const Variant& variant = variants_[index];
    if (is_used(variant) || when_is_true(variant) != is_ruled_out(variant)) continue;
    set(index, ruled_out, !is_ruled_out(variant));
    ++version_;
  }
}

size_t AvailableVariants::count_uses(std::span<const size_t> counted_uses) {
  if (by_counter_.empty()) return 0;
  const auto fresh = counted_uses.subspan(std::exchange(uses_seen_, counted_uses.size()));
  for (const size_t counter : fresh) {
    auto [at, end] = by_counter_.equal_range(counter);
    const int uses = at != end ? ++uses_[counter] : 0;
    for (; at != end; ++at) {
      const Variant& variant = variants_[at->second];
      uint32_t& weight = weights_[variant.index];
      const uint64_t fallen = uint64_t{weight} * static_cast<uint64_t>(100 - variant.falloff) / 100;
      if (weight != 0) weight = std::max(static_cast<uint32_t>(fallen), 1U);
      const bool is_out = variant.stock && uses >= *variant.stock;
      is_any_out_of_stock_ = is_any_out_of_stock_ || is_out;
      set(variant.index, sold_out, is_out);
    }
  }
  return fresh.size();
}

void AvailableVariants::use(const Variant& variant) {
  set(variant.index, used, true);
  used_.push_back(variant.index);
}

void AvailableVariants::refill() {
  for (const size_t variant : used_) {
    set(variant, used, false);
    if (variants_[variant].when) stale_.insert(variant);
  }
  used_.clear();
  lift_bans();
  ++version_;
}

void AvailableVariants::ban(const Variant& variant, bool with_its_singleton) {
  if (variant.singleton && with_its_singleton) return ban_singleton(*variant.singleton);
  set(variant.index, banned, true);
  banned_.push_back(variant.index);
}

void AvailableVariants::ban_singleton(size_t singleton) {
  for_each_with(singleton, [&](size_t variant) {
    set(variant, banned, true);
    banned_.push_back(variant);
  });
}

void AvailableVariants::lift_bans() {
  for (const size_t variant : banned_) set(variant, banned, false);
  banned_.clear();
}

}  // namespace mapgraft
