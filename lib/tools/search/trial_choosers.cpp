#include "tools/search/trial_choosers.hpp"

#include <algorithm>

#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

constexpr size_t goes_ahead = 1;  // the offer of a `chance`

}  // namespace

size_t TrialChooser::draw(const Decision& decision, Purpose purpose, const Offers& offers) {
  if (purpose == Purpose::order) return SeededChooser::draw(decision, purpose, offers);
  if (purpose == Purpose::chance && !decision.site && !tracker.holder_of(decision.label))
    return skipped_.contains(decision.op) ? 1 - goes_ahead : goes_ahead;
  std::vector<Offer> open = offers.open();
  for (Offer& offer : open) offer.weight = 1;
  const auto fails = [&](const Offer& offer) {
    return risks_.failing_variants.contains({decision.op, decision.local, offer.id});
  };
  if (purpose == Purpose::variant) avoid_if_possible(open, fails);
  choose(decision, purpose, open);
  return open.size() == 1 ? open[0].id
                          : SeededChooser::draw(decision, purpose, Offers(std::move(open)));
}

void TrialChooser::keep_only(size_t id, std::vector<Offer>& offers) {
  if (std::ranges::find(offers, id, &Offer::id) != offers.end()) offers = {{id, 1}};
}

Untried::Slot Untried::slot_of(const Operation* op, const SiteOrigin& origin,
                               const std::vector<Placed>& placed) {
  return {op, origin.parent ? placed[*origin.parent].choice.variant : nullptr, origin.at};
}

Untried::Record& Untried::record_of(const Slot& slot) {
  const auto [known, is_new] = records_.try_emplace(slot);
  if (is_new) {
    known->second.was_offered.resize(insertion_of(std::get<0>(slot)).pool.variants().size());
    inside_[std::get<1>(slot)].emplace_back(std::get<0>(slot), &known->second);
  }
  return known->second;
}

void Untried::offer(const Slot& slot, const Variant& variant, const std::vector<Turn>& turns) {
  Record& record = record_of(slot);
  record.was_offered[variant.index] = true;
  for (const Turn turn : turns) {
    record.options.emplace(variant.index, turn.number());
    ++counts_[&variant];
    ++count_;
  }
  largest_site = std::max(largest_site, record.options.size());
}

bool Untried::strike(const TrackedRoll& roll) {
  leads_.clear();
  const size_t before = count_;
  for (const Placed& placed : roll.placed) {
    const Choice& choice = placed.choice;
    Record& record = record_of(slot_of(choice.op, placed.origin, roll.placed));
    if (record.options.erase({choice.variant->index, choice.turn.value_or(Turn{}).number()}) == 0)
      continue;
    --counts_[choice.variant];
    --count_;
  }
  return count_ < before;
}

size_t Untried::count_of(const Variant& variant) const {
  const auto found = counts_.find(&variant);
  return found == counts_.end() ? 0 : found->second;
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

void NoveltyChooser::choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) {
  if (purpose == Purpose::chance) keep_only(goes_ahead, offers);
  if (!decision.site) return;
  if (purpose == Purpose::turn && wanted_turn_) keep_only(*wanted_turn_, offers);
  if (purpose != Purpose::variant) return;
  const SiteOrigin origin = tracker.origin_of(*decision.op, decision.label, *decision.site);
  choose_variant(Untried::slot_of(decision.op, origin, tracker.placed()), offers);
}

uint64_t NoveltyChooser::dice_state(const Decision& decision, Purpose purpose) {
  const uint64_t first = SeededChooser::dice_state(decision, purpose);
  if (purpose != Purpose::when) return first;
  if (!decision.site)
    return is_second_ ? first : load_dice(decision.op->info.when, 0, values, first, effort);
  const SiteOrigin origin = tracker.origin_of(*decision.op, decision.label, *decision.site);
  const Untried::Record& record =
      untried_.record_of(Untried::slot_of(decision.op, origin, tracker.placed()));
  for (const Variant& variant : insertion_of(decision.op).pool.variants()) {
    const auto next = record.options.lower_bound({variant.index, 0});
    const bool is_untried = !record.was_offered[variant.index] ||
                            (next != record.options.end() && next->first == variant.index);
    if (is_untried && variant.when && variant.when->has_dice())
      return load_dice(variant.when, variant.index + 1, values, first, effort);
  }
  return first;
}

void NoveltyChooser::choose_variant(const Untried::Slot& slot, std::vector<Offer>& offers) {
  const Insertion& insertion = insertion_of(std::get<0>(slot));
  const std::vector<Variant>& pool = insertion.pool.variants();
  Untried::Record& record = untried_.record_of(slot);
  for (const Offer& offer : offers) {
    if (record.was_offered[offer.id]) continue;
    untried_.offer(slot, pool[offer.id],
                   tracker.analysis.editor.exact_turns(insertion, pool[offer.id]));
  }
  wanted_turn_.reset();
  for (const Untried::Option& option : record.options) {
    const bool is_offered = std::ranges::binary_search(offers, option.first, {}, &Offer::id);
    if (!is_offered || !taken_.emplace(slot, option).second) continue;
    wanted_turn_ = option.second;
    return keep_only(option.first, offers);
  }
  for (size_t i = 0; i < offers.size(); ++i) {
    const size_t id = offers[record.cursor++ % offers.size()].id;
    if (untried_.leads_to_any(pool[id])) return keep_only(id, offers);
  }
  // This site is done. It leaves to the others what they still need, and may set a tag for them.
  const auto prefer = [&](auto is_good) {
    avoid_if_possible(offers, [&](const Offer& offer) { return !is_good(pool[offer.id]); });
  };
  if (is_second_) prefer([](const Variant& it) { return !it.tags.empty(); });
  prefer([&](const Variant& it) { return insertion.can_repeat || untried_.count_of(it) == 0; });
  prefer([](const Variant& it) { return !it.singleton; });
}

void NeighbourChooser::choose(const Decision& decision, Purpose purpose,
                              std::vector<Offer>& offers) {
  const std::optional<size_t> parent =
      decision.site ? tracker.origin_of(*decision.op, decision.label, *decision.site).parent
                    : tracker.holder_of(decision.label);
  if (!parent && !decision.site) return;
  const std::vector<Placed>& placed = tracker.placed();
  const auto odometer = odometers_.find(parent ? placed[placed[*parent].root].site()
                                               : decision.site.value_or(Coord{}));
  if (odometer != odometers_.end())
    keep_only(odometer->second->answer(decision, purpose, offers), offers);
}

RepeatChooser::RepeatChooser(const Setting& setting, const std::vector<const Placed*>& wanted)
    : TrialChooser(setting) {
  for (const Placed* placed : wanted)
    wanted_[{placed->choice.op, placed->choice.site}] = &placed->choice;
}

void RepeatChooser::choose(const Decision& decision, Purpose purpose, std::vector<Offer>& offers) {
  if (purpose == Purpose::chance) return keep_only(goes_ahead, offers);
  const auto found = wanted_.find({decision.op, decision.site});
  if (found == wanted_.end()) return;
  const Choice& choice = *found->second;
  keep_only(
      purpose == Purpose::variant ? choice.variant->index : choice.turn.value_or(Turn{}).number(),
      offers);
}

}  // namespace mapgraft
