// Steers rolls to the variants that have been offered at a site, and not yet tried there.
#include "tools/search/trials.hpp"

#include <algorithm>

#include "tools/search/host_values.hpp"

namespace mapgraft {
Untried::Slot Untried::slot_of(const Operation* op, const SiteOrigin& origin,
                               const std::vector<Placed>& placed) {
  return {op, origin.parent ? placed[*origin.parent].choice.variant : nullptr, origin.at};
}

Untried::Slot Untried::slot_of(const Decision& decision) const {
  const SiteOrigin origin =
      tracker_.origin_of(*decision.op, decision.label, decision.site.value_or(Coord{}));
  return slot_of(decision.op, origin, tracker_.placed());
}

Untried::Record& Untried::record_of(const Slot& slot) {
  const auto [known, is_new] = records_.try_emplace(key_of(slot));
  if (is_new)
    known->second.was_offered.resize(insertion_of(std::get<0>(slot)).pool.variants().size());
  auto& inside = inside_[std::get<1>(slot)];
  const std::pair<const Operation*, const Record*> entry(std::get<0>(slot), &known->second);
  if (is_new || (wanted_ != nullptr && !is_among(entry, inside))) inside.push_back(entry);
  return known->second;
}

bool Untried::strike(const TrackedRoll& roll) {
  leads_.clear();
  const size_t before = count_;
  for (const Placed& placed : roll.placed) {
    const Choice& choice = placed.choice;
    Record& record = record_of(slot_of(choice.op, placed.origin, roll.placed));
    const Turn turn = wanted_ != nullptr ? Turn{} : choice.turn.value_or(Turn{});
    if (record.options.erase({choice.variant->index, turn.number()}) == 0) continue;
    --counts_[choice.variant];
    --count_;
  }
  return count_ < before;
}

bool Untried::leads_to_any(const Variant& variant) {
  const auto inside = inside_.find(&variant);
  if (inside == inside_.end()) return false;
  // A variant that can bring itself leads to nothing by that way.
  const auto [known, is_new] = leads_.try_emplace(&variant, false);
  if (!is_new) return known->second;
  return known->second = std::ranges::any_of(inside->second, [&](const auto& entry) {
           const auto& [op, record] = entry;
           const auto leads_on = [&, its = record](const Variant& next) {
             return its->was_offered[next.index] && leads_to_any(next);
           };
           return !record->options.empty() ||
                  std::ranges::any_of(insertion_of(op).pool.variants(), leads_on);
         });
}

void Untried::narrow(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) {
  if (purpose == Purpose::chance) keep_only(goes_ahead.id, offers);
  if (!decision.site) return;
  if (purpose == Purpose::turn && wanted_turn_) keep_only(*wanted_turn_, offers);
  if (purpose == Purpose::variant) choose_variant(slot_of(decision), offers);
}

uint64_t Untried::load(const Decision& decision, const Values& values, uint64_t state,
                       uint64_t& effort) {
  if (!decision.site)
    return is_second_ ? state : load_dice(decision.op->info.when, 0, values, state, effort);
  const Record& record = record_of(slot_of(decision));
  for (const Variant& variant : insertion_of(decision.op).pool.variants()) {
    const auto next = record.options.lower_bound({variant.index, 0});
    const bool is_untried = !record.was_offered[variant.index] ||
                            (next != record.options.end() && next->first == variant.index);
    if (is_untried && variant.when && variant.when->has_dice())
      return load_dice(variant.when, variant.index + 1, values, state, effort);
  }
  return state;
}

void Untried::choose_variant(const Slot& slot, std::vector<Offer>& offers) {
  const Insertion& insertion = insertion_of(std::get<0>(slot));
  const std::vector<Variant>& pool = insertion.pool.variants();
  Record& record = record_of(slot);
  for (const Offer& offer : offers) {
    if (record.was_offered[offer.id]) continue;
    record.was_offered[offer.id] = true;
    const std::vector<Turn> turns =
        wanted_ != nullptr ? std::vector<Turn>(wanted_->count(&pool[offer.id]))
                           : tracker_.analysis.editor.exact_turns(insertion, pool[offer.id]);
    for (const Turn turn : turns) {
      record.options.emplace(offer.id, turn.number());
      ++counts_[&pool[offer.id]];
      ++count_;
    }
  }
  largest_site = std::max(largest_site, record.options.size());
  wanted_turn_.reset();
  for (const Option& option : record.options) {
    const bool is_offered = std::ranges::binary_search(offers, option.first, {}, &Offer::id);
    if (!is_offered || !taken_.emplace(key_of(slot), option).second) continue;
    wanted_turn_ = option.second;
    return keep_only(option.first, offers);
  }
  for (size_t i = 0; i < offers.size(); ++i) {
    const size_t id = offers[record.cursor++ % offers.size()].id;
    if (leads_to_any(pool[id])) return keep_only(id, offers);
  }
  // This site is done. It leaves to the others what they still need, and may set a tag for them.
  const auto prefer = [&](auto is_good) {
    avoid_if_possible(offers, [&](const Offer& offer) { return !is_good(pool[offer.id]); });
  };
  if (is_second_) prefer([](const Variant& it) { return !it.tags.empty(); });
  prefer(
      [&](const Variant& it) { return (insertion.can_repeat && !it.stock) || counts_[&it] == 0; });
  prefer([](const Variant& it) { return !it.singleton; });
}

}  // namespace mapgraft
