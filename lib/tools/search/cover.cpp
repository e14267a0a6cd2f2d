// Greedy rolls find nearly every variant. For the rest it goes through the combinations, and if
// that proves nothing, it tries seeds.
#include "tools/search/cover.hpp"

#include <algorithm>

#include "tools/search/combinations.hpp"
#include "tools/search/host_values.hpp"
#include "tools/search/risks.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

using VariantSet = std::set<const Variant*>;

// How much is still to be found behind each variant.
class Prospects {
 public:
  explicit Prospects(const Analysis& analysis) { note_scope(analysis.map); }

  // The variants that some site can take without a fault.
  VariantSet placeable;

  void forget() { behind_.clear(); }

  // About how many rolls the pools that this variant leads to still need.
  double behind(const Variant& variant, const VariantSet& missing, size_t depth = 0) {
    const auto leads = leads_to_.find(&variant);
    if (leads == leads_to_.end() || depth == limits::nesting) return 0;
    double most = 0;
    for (const Insertion* insertion : leads->second) {
      // A pool that leads back to itself counts as 0 there.
      const auto [known, is_new] = behind_.try_emplace(insertion, 0);
      double sum = known->second;
      for (size_t i = 0; is_new && i < insertion->pool.variants().size(); ++i) {
        const Variant& next = insertion->pool.variants()[i];
        sum += std::max(missing.contains(&next) ? 1.0 : 0.0, behind(next, missing, depth + 1));
      }
      most = std::max(most, known->second = sum);
    }
    return most;
  }

 private:
  void note_scope(const ScopeAnalysis& scope) {
    std::vector<std::set<const Insertion*>> servers(scope.sites.size());
    for (auto step = scope.steps.rbegin(); step != scope.steps.rend(); ++step) {
      for (const ServedSite& served : step->sites) {
        for (const SiteOption& option : served.options) note_option(option, servers);
      }
      for (const ServedSite& served : step->sites) servers[served.site].insert(step->insertion);
    }
  }

  void note_option(const SiteOption& option,
                   const std::vector<std::set<const Insertion*>>& servers) {
    if (option.fault.empty()) placeable.insert(option.variant);
    for (const size_t site : option.brings)
      leads_to_[option.variant].insert(servers[site].begin(), servers[site].end());
    if (option.inner == nullptr || !noted_.insert(option.inner).second) return;
    note_scope(*option.inner);
    for (const PlanStep& step : option.inner->steps) {
      if (!step.sites.empty()) leads_to_[option.variant].insert(step.insertion);
    }
  }

  std::map<const Variant*, std::set<const Insertion*>> leads_to_;
  std::map<const Insertion*, double> behind_;
  std::set<const ScopeAnalysis*> noted_;
};

class CoverFinder {
 public:
  explicit CoverFinder(OpenProject& open)
      : analysis_(open.analysis()),
        plan_(open.project.plan),
        prospects_(analysis_),
        risks_(open.risks()),
        value_sets_(open.value_sets()),
        search_(open) {
    for (const Insertion* insertion : plan_.insertions) {
      for (const Variant& variant : insertion->pool.variants()) {
        const bool has_place =
            !analysis_.why_incomplete.empty() || prospects_.placeable.contains(&variant);
        if (has_place && why_never_picked(*insertion, variant, UINT64_MAX).empty())
          missing_.insert(&variant);
      }
    }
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
    for (const Insertion* insertion : plan_.insertions) {
      for (const Variant& variant : insertion->pool.variants()) {
        if (!uses_.contains(&variant))
          cover_.missed.push_back({insertion, &variant, is_proved || !missing_.contains(&variant)});
      }
    }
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

  // Takes the variant with the most still to be found. Dice settle ties.
  std::vector<Offer> most_promising(const Decision& decision, const Offers& offers) {
    const auto& pool = insertion_of(decision.op).pool.variants();
    std::vector<Offer> best;
    double best_worth = -1;
    for (const Offer& offer : offers.open()) {
      const Variant& variant = pool[offer.id];
      const bool is_new = missing_.contains(&variant) && !taken_.contains(&variant);
      const double worth = risks_.failing_variants.contains({decision.op, decision.local, offer.id})
                               ? -1
                               : (is_new ? 1 : 0) + prospects_.behind(variant, missing_);
      if (worth > best_worth) best.clear();
      best_worth = std::max(best_worth, worth);
      if (worth == best_worth) best.push_back({offer.id, 1});
    }
    return best;
  }

  void roll_greedily(const Values& values, int patience) {
    const Steering steering{
        .narrow = [&](const Decision& decision, Purpose purpose,
                      const Offers& offers) -> std::vector<Offer> {
          if (purpose == Purpose::chance) return {goes_ahead};
          return purpose == Purpose::variant ? most_promising(decision, offers)
                                             : std::vector<Offer>();
        },
        .restart = [&] { taken_.clear(); },
        .note_variant = [&](const Variant& variant) { taken_.insert(&variant); }};
    search_.cover(patience, [&] {
      prospects_.forget();
      return !is_done() && keep_if_new(search_.roll(next_seed(), values, steering), values);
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
  Prospects prospects_;
  const Risks& risks_;
  const std::vector<Values>& value_sets_;
  Search search_;
  std::optional<SiteGroups> groups_;
  VariantSet taken_;  // in this attempt at a roll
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
