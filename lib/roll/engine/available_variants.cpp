#include "roll/engine/available_variants.hpp"

#include <algorithm>

namespace mapgraft {
namespace {

uint32_t preferred_weight(const Variant& variant) {
  return static_cast<uint32_t>(std::max(variant.weight, 0));
}

}  // namespace

AvailableVariants::AvailableVariants(const Pool& pool)
    : variants_(pool.variants()), blocks_(variants_.size()) {
  std::vector<Offer> offers;
  offers.reserve(variants_.size());
  for (const Variant& variant : variants_) {
    offers.push_back({variant.index, preferred_weight(variant)});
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
  if (const uint32_t weight = preferred_weight(variants_[variant]); weight != 0) {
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
                               std::span<const std::string_view> tags_set,
                               const std::function<bool(const Variant&)>& when_is_true) {
  for (; !by_singleton_.empty() && singletons_seen_ < singletons.in_order.size();
       ++singletons_seen_) {
    for_each_with(singletons.in_order[singletons_seen_],
                  [&](size_t variant) { set(variant, taken, true); });
  }
  for (; !by_name_read_.empty() && tags_seen_ < tags_set.size(); ++tags_seen_) {
    for (auto [at, end] = by_name_read_.equal_range(tags_set[tags_seen_]); at != end; ++at) {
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
