#include "roll/engine/singletons/matching_search.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"

namespace mapgraft {
namespace {

// The first few, and how many more there are.
std::string shortened(std::vector<std::string> words, std::string_view separator) {
  constexpr size_t most = 12;
  if (words.size() <= most) return joined(words, separator);
  const size_t more = words.size() - most;
  words.resize(most);
  return fmt::format("{} and {} more", joined(words, separator), more);
}

}  // namespace

MatchingSearch::MatchingSearch(const Plan& plan, std::set<const Insertion*> left_empty,
                               Budget& budget)
    : plan_(plan),
      left_empty_(std::move(left_empty)),
      budget_(budget),
      item_count_(plan.singletons.size()) {}

bool MatchingSearch::match() {
  Matching& matching = matching_.emplace(budget_);
  for (const Items* list : lists_) matching.add_group(*list);
  competing_lists_.clear();
  std::vector<bool> is_full(lists_.size());
  for (Need& need : needs_) {
    need.group.reset();
    if (need.is_forgotten || is_full[need.accepts]) continue;
    if (matching.add_site(need.accepts)) {
      need.group = need.accepts;
      continue;
    }
    is_full[need.accepts] = true;
    if (competing_lists_.empty()) competing_lists_ = matching.competing_groups();
  }
  left_empty_.clear();
  cached_version_ = {};
  has_met_dead_end_ = has_learnt_ = false;
  return competing_lists_.empty();
}

void MatchingSearch::forget_absent_sites() {
  for (Need& need : needs_) need.is_forgotten = need.last_attempt != attempt_;
}

std::optional<size_t> MatchingSearch::item_of(const Variant& variant) const {
  if (variant.singleton || !first_item_) return variant.singleton;
  return *first_item_ + variant.index;
}

size_t MatchingSearch::intern(Items items) {
  constexpr uint64_t cost_of_keeping_an_item = 100;
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  const auto [known, is_new] = list_numbers_.try_emplace(std::move(items), lists_.size());
  if (is_new) {
    budget_.charge(known->first.size() * cost_of_keeping_an_item);
    lists_.push_back(&known->first);
  }
  return known->second;
}

// The list of items that a pick accepts, whoever has them now. Nothing if it can do without one.
std::optional<size_t> MatchingSearch::accepted_items(const PendingDraw& pick) {
  if (pick.forced != nullptr) {
    const std::optional<size_t> item = item_of(*pick.forced);
    return item ? std::optional(intern({*item})) : std::nullopt;
  }
  const std::pair version(&pick.available, pick.available.version());
  if (std::exchange(cached_version_, version) == version) return cached_list_;

  constexpr uint64_t cost_of_a_variant = 16;
  budget_.charge(pick.insertion.pool.variants().size() * cost_of_a_variant);
  Items items;
  for (const Variant& variant : pick.insertion.pool.variants()) {
    if (pick.available.is_ruled_out(variant) || pick.reserved.contains(variant.index)) continue;
    const std::optional<size_t> item = item_of(variant);
    if (!item) return cached_list_ = std::nullopt;
    items.push_back(*item);
  }
  return cached_list_ = intern(std::move(items));
}

bool MatchingSearch::has_plain_variant(const PendingDraw& pick) {
  const std::vector<Variant>& variants = pick.insertion.pool.variants();
  budget_.charge(variants.size());
  return pick.insertion.can_repeat && std::ranges::any_of(variants, [&](const Variant& variant) {
           return !variant.singleton && !pick.available.is_ruled_out(variant) &&
                  !avoided->contains(&variant);
         });
}

std::vector<size_t> MatchingSearch::begin_pick(const PendingDraw& pick) {
  const Decision& decision = pick.decision;
  was_refused_ = false;
  can_avoid_ = avoided != nullptr && has_plain_variant(pick);
  first_item_.reset();
  if (!pick.insertion.can_repeat) {
    const auto [first, is_new] =
        first_items_.try_emplace({decision.op, std::string(decision.key)}, item_count_);
    if (is_new) item_count_ += pick.insertion.pool.variants().size();
    first_item_ = first->second;
  }

  group_.reset();
  const std::optional<size_t> accepts = accepted_items(pick);
  auto known = need_at_.find({decision.op, std::string(decision.key), decision.local});
  if (known == need_at_.end()) {
    if (!accepts) return {};
    known = need_at_
                .emplace(std::tuple(decision.op, std::string(decision.key), decision.local),
                         needs_.size())
                .first;
    needs_.push_back({std::string(decision.label), {}, *accepts, std::nullopt, 0, true});
  }
  Need& need = needs_[known->second];
  group_ = std::exchange(need.group, std::nullopt);
  if (!accepts) return {};

  // Tags may make a site accept other items in each attempt. Only those that it always accepted
  // are safe to keep for it.
  size_t safe = *accepts;
  if (!need.is_forgotten && need.accepts != safe) {
    Items common;
    std::ranges::set_intersection(*lists_[safe], *lists_[need.accepts], back_inserter(common));
    safe = intern(std::move(common));
  }
  has_learnt_ = has_learnt_ || need.is_forgotten || need.accepts != safe;
  need = {std::string(decision.label), decision.site.value_or(decision.local), safe, std::nullopt,
          attempt_};
  return {};
}

bool MatchingSearch::take(const Variant& variant) {
  if (!matching_) return true;
  if (const std::optional<size_t> item = item_of(variant)) return matching_->take(*item, group_);
  if (group_) matching_->remove_site(*group_);
  return true;
}

bool MatchingSearch::try_take(const Variant& variant) {
  const bool avoids =
      can_avoid_ && (variant.singleton || was_refused_) && avoided->contains(&variant);
  if (!avoids && take(variant)) return true;
  was_refused_ = true;
  ++refusals_;
  return false;
}

bool MatchingSearch::may_pass_dead_end(const std::vector<const Variant*>& /*blocked*/) {
  has_met_dead_end_ = true;
  return !is_last_attempt;
}

// Each site starts with no bans, so that it makes the same draws as in the stepwise search. For
// very large pools that costs the square of their size. But the stepwise search needs an attempt
// for each refusal, and could never make this many within the limit on work. So past this number
// there is no roll to keep, and the bans can stay.
bool MatchingSearch::keeps_bans() const {
  constexpr uint64_t most_stepwise_attempts = 100'000;
  return are_sites_fixed && refusals_ > most_stepwise_attempts;
}

std::string MatchingSearch::describe_shortage() const {
  constexpr std::string_view not_found = "no choice of singletons was found that serves every site";
  if (competing_lists_.empty()) return std::string(are_sites_fixed ? "" : not_found);
  const std::set<size_t> lists(competing_lists_.begin(), competing_lists_.end());
  std::set<size_t> items;
  for (const size_t list : lists) items.insert(lists_[list]->begin(), lists_[list]->end());
  std::vector<std::string> singletons;
  for (const auto& [id, number] : plan_.singletons) {
    if (items.contains(number)) singletons.push_back(id);
  }

  std::map<std::string_view, std::vector<std::string>> sites;  // by operation
  size_t site_count = 0;
  for (const Need& need : needs_) {
    if (need.is_forgotten || !lists.contains(need.accepts)) continue;
    sites[need.label].push_back("(" + need.site.text() + ")");
    ++site_count;
  }
  const std::vector<std::string> operations = list_of(sites, [](const auto& it) {
    return fmt::format("operation {} at {}", it.first, shortened(it.second, " "));
  });

  const size_t others = items.size() - singletons.size();
  return fmt::format(
      "{}: {} compete for {}{}\n  the singletons: {}\n  the sites: {}",
      are_sites_fixed ? "no choice of singletons serves every site" : not_found,
      count_of(site_count, "site"), count_of(singletons.size(), "singleton"),
      others == 0 ? ""
                  : fmt::format(" and {} that cannot repeat", count_of(others, "other variant")),
      shortened(singletons, ", "), shortened(operations, "; "));
}

}  // namespace mapgraft
