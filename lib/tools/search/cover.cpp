// Greedy rolls find nearly every variant. For the rest it goes through the combinations, and if
// that proves nothing, it tries seeds.
#include "tools/search/cover.hpp"

#include <algorithm>

#include "tools/search/combinations.hpp"
#include "tools/search/effort.hpp"
#include "tools/search/host_values.hpp"
#include "tools/search/risks.hpp"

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

// Passes every `chance`, and takes the variant with the most still to be found. Dice settle ties.
class GreedyChooser final : public SeededChooser {
 public:
  GreedyChooser(SeededChooser dice, const VariantSet& missing, Prospects& prospects,
                const Risks& risks)
      : SeededChooser(std::move(dice)), missing_(missing), prospects_(prospects), risks_(risks) {
    prospects_.forget();
  }

  void restart() override { taken_.clear(); }

  size_t draw(const Decision& decision, Purpose purpose, const Offers& offers) override {
    if (purpose == Purpose::chance) return 1;
    if (purpose != Purpose::variant) return SeededChooser::draw(decision, purpose, offers);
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
    const size_t id = SeededChooser::draw(decision, purpose, Offers(std::move(best)));
    taken_.insert(&pool[id]);
    return id;
  }

 private:
  const VariantSet& missing_;
  Prospects& prospects_;
  const Risks& risks_;
  VariantSet taken_;  // in this attempt
};

class CoverFinder {
 public:
  explicit CoverFinder(Analysis& analysis)
      : analysis_(analysis),
        plan_(analysis.project.plan),
        prospects_(analysis),
        risks_(find_risks(analysis)),
        value_sets_(value_sets_to_try(plan_, analysis.request.options.values)) {
    for (const Insertion* insertion : plan_.insertions) {
      for (const Variant& variant : insertion->pool.variants()) {
        const bool has_place =
            !analysis.why_incomplete.empty() || prospects_.placeable.contains(&variant);
        if (has_place && why_never_picked(*insertion, variant, UINT64_MAX).empty())
          missing_.insert(&variant);
      }
    }
  }

  Cover run() {
    constexpr int few = 4;
    constexpr int many = 2000;
    for (const Values& values : value_sets_) roll_greedily(values, few);
    bool is_proved = value_sets_.size() == 1;
    effort_.reset();
    for (const Values& values : value_sets_) is_proved = try_every_roll(values) && is_proved;
    effort_.reset();
    for (int i = 0; !is_proved && i < many && !is_done() && effort_.has_budget(); ++i) {
      const Values& values = value_sets_[static_cast<size_t>(i) % value_sets_.size()];
      SeededChooser chooser = next_dice();
      keep_if_new(effort_.roll(chooser, values), values);
      roll_greedily(values, 1);
    }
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

  SeededChooser next_dice() {
    const std::optional<std::string>& given = analysis_.request.options.seed;
    seed_ = (given ? *given + "." : "") + std::to_string(++seeds_used_);
    return {seed_, analysis_.request.map_file_name()};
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

  // Until this many rolls in a row have found nothing.
  void roll_greedily(const Values& values, int patience) {
    for (int idle = 0; idle < patience && !is_done() && effort_.has_memory(); ++idle) {
      GreedyChooser chooser(next_dice(), missing_, prospects_, risks_);
      if (keep_if_new(effort_.roll(chooser, values), values)) idle = -1;
    }
  }

  // Whether nothing that is still missing can come with these values.
  bool try_every_roll(const Values& values) {
    if (is_done()) return true;
    if (!groups_) {
      TypeCounter nothing(analysis_.editor, {});
      groups_ = find_site_groups(analysis_, nothing);
    }
    CombinationChooser chooser(next_dice(), *groups_);
    do {
      do {
        if (!effort_.has_budget()) return false;
        Roll roll = effort_.roll(chooser, values);
        const bool is_spoilt = chooser.has_spoilt_groups(roll);
        keep_if_new(std::move(roll), values);
        if (is_done()) return true;
        if (!is_spoilt) continue;
        groups_ = SiteGroups();
        return try_every_roll(values);
      } while (chooser.advance_groups());
    } while (chooser.advance_map());
    return chooser.why_incomplete.empty();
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
  const Risks risks_;
  const std::vector<Values> value_sets_;
  std::optional<SiteGroups> groups_;
  Effort effort_{analysis_.roller};
  Budget kept_choices_{limits::cover_choices, "choices in the rolls of one cover"};
  VariantSet missing_;                     // and not known to be out of reach
  std::map<const Variant*, size_t> uses_;  // how many of the kept rolls have each
  std::string seed_;                       // of the latest roll
  uint64_t seeds_used_ = 0;
  Cover cover_;
};

}  // namespace

Cover find_cover(Analysis& analysis) { return CoverFinder(analysis).run(); }

}  // namespace mapgraft
