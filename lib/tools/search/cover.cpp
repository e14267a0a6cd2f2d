// Greedy rolls find nearly every variant. For the rest it goes through the combinations, and if
// that proves nothing, it tries seeds.
#include "tools/search/cover.hpp"

#include <algorithm>

#include "tools/search/combinations.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/trials.hpp"

namespace mapgraft {
namespace {

using VariantSet = std::set<const Variant*>;

class CoverFinder {
 public:
  explicit CoverFinder(OpenProject& open)
      : analysis_(open.analysis()),
        plan_(open.project.plan),

        risks_(open.risks()),
        value_sets_(open.value_sets()),
        search_(open) {
    VariantSet placeable;  // those that some site can take without a fault
    analysis_.map.for_each_option([&](const PlanStep&, const SiteOption& option) {
      if (option.fault.empty()) placeable.insert(option.variant);
    });
    for_each_variant(plan_, [&](const Insertion* insertion, const Variant& variant) {
      const bool has_place = !analysis_.why_incomplete.empty() || placeable.contains(&variant);
      if (has_place && why_never_picked(*insertion, variant, UINT64_MAX).empty())
        missing_.insert(&variant);
    });
  }

  Cover run() {
    for (const Values& values : value_sets_) roll_greedily(values, budgets::cover_patience);
    bool is_proved = value_sets_.size() == 1;
    search_.renew();
    for (const Values& values : value_sets_) is_proved = try_every_roll(values) && is_proved;
    search_.renew();
    search_.sample(0, budgets::cover_samples - 1, [&](uint64_t number) {
      if (is_proved || is_done()) return false;
      const Values& values = value_sets_[static_cast<size_t>(number % value_sets_.size())];
      keep_if_new(search_.roll(next_seed(), values), values);
      roll_greedily(values, 1);
      return true;
    });
    drop_spare_rolls();
    for_each_variant(plan_, [&](const Insertion* insertion, const Variant& variant) {
      if (!uses_.contains(&variant))
        cover_.missed.push_back({insertion, &variant, is_proved || !missing_.contains(&variant)});
    });
    cover_.may_fail = !risks_.failing_variants.empty();
    cover_.variants = uses_.size();
    return std::move(cover_);
  }

 private:
  bool is_done() const { return missing_.empty() && !cover_.rolls.empty(); }

  const std::string& next_seed() {
    const std::optional<std::string>& given = analysis_.request.options.seed;
    return seed_ = (given ? *given + "." : "") + std::to_string(++seeds_used_);
  }

  static VariantSet variants_of(const std::vector<Choice>& choices) {
    VariantSet variants;
    for (const Choice& choice : choices) {
      if (choice.variant != nullptr) variants.insert(choice.variant);
    }
    return variants;
  }

  bool keep_if_new(Roll roll, const Values& values) {
    if (roll.error) {
      if (!cover_.error) cover_.error = std::move(roll.error);
      return false;
    }
    const VariantSet variants = variants_of(roll.choices);
    const size_t before = missing_.size();
    for (const Variant* variant : variants) missing_.erase(variant);
    if (missing_.size() == before && !cover_.rolls.empty()) return false;
    for (const Variant* variant : variants) ++uses_[variant];
    require_within(cover_.rolls.size() + 1, limits::cover_rolls, "rolls in one cover");
    kept_choices_.charge(roll.choices.size());
    cover_.rolls.push_back({seed_, values, std::move(roll.choices)});
    return true;
  }

  void roll_greedily(const Values& values, int patience) {
    Untried untried(search_.open.tracker(), &missing_);
    bool is_second = false;
    const Branching* branching = nullptr;
    const auto has_missing = [&](const Operation* op) {
      return std::holds_alternative<Inserts>(op->effect) &&
             std::ranges::any_of(insertion_of(op).pool.variants(),
                                 [&](const Variant& it) { return missing_.contains(&it); });
    };
    const auto narrow = [&](const Decision& decision, Purpose purpose,
                            const Offers& offers) -> std::vector<Offer> {
      if (purpose == Purpose::chance) return {goes_ahead};
      if (purpose == Purpose::branch) return branching->answer(decision);
      if (purpose != Purpose::variant) return {};
      std::vector<Offer> left = search_.even_offers(decision, purpose, offers);
      untried.narrow(decision, purpose, left);
      return left;
    };
    search_.cover(patience, [&] {
      if (is_done()) return false;
      branching = &search_.open.branchings().best_for(has_missing);
      TrackedRoll made = search_.track(
          next_seed(), values, {.narrow = narrow, .restart = [&] { untried.restart(is_second); }});
      is_second = !is_second;
      const bool has_tried_any = !made.roll.error && untried.strike(made);
      return keep_if_new(std::move(made.roll), values) || has_tried_any;
    });
  }

  // Whether nothing that is still missing can come with these values.
  bool try_every_roll(const Values& values) {
    if (is_done()) return true;
    if (!groups_) {
      TypeCounter nothing(analysis_.editor, {});
      groups_ = find_site_groups(analysis_, nothing);
    }
    Combinations all(*groups_);
    bool is_spoilt = false;
    const bool has_all = search_.enumerate(all, next_seed(), values, [&](Roll roll) {
      is_spoilt = all.has_spoilt_groups(roll);
      keep_if_new(std::move(roll), values);
      return !is_done() && !is_spoilt;
    });
    if (is_done() || !is_spoilt) return is_done() || (has_all && all.why_incomplete.empty());
    groups_ = SiteGroups();
    return try_every_roll(values);
  }

  // A later roll may have all that an earlier one was kept for.
  void drop_spare_rolls() {
    if (uses_.empty()) return;
    std::erase_if(cover_.rolls, [&](const Cover::OneRoll& roll) {
      const VariantSet variants = variants_of(roll.choices);
      if (std::ranges::any_of(variants, [&](const Variant* it) { return uses_[it] == 1; }))
        return false;
      for (const Variant* variant : variants) --uses_[variant];
      return true;
    });
  }

  Analysis& analysis_;
  const Plan& plan_;

  const Risks& risks_;
  const std::vector<Values>& value_sets_;
  Search search_;
  std::optional<SiteGroups> groups_;

  Budget kept_choices_{limits::cover_choices, "choices in the rolls of one cover"};
  VariantSet missing_;                     // and not known to be out of reach
  std::map<const Variant*, size_t> uses_;  // how many of the kept rolls have each
  std::string seed_;                       // of the latest roll
  uint64_t seeds_used_ = 0;
  Cover cover_;
};

}  // namespace

Cover find_cover(OpenProject& open) { return CoverFinder(open).run(); }

}  // namespace mapgraft
