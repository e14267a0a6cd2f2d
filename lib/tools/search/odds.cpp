#include "tools/search/odds.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "roll/run/log_line.hpp"
#include "tools/search/combinations.hpp"

namespace mapgraft {
namespace {

constexpr const char* too_many = "too many of its sites depend on each other";

using TypeOdds = std::vector<Odds::OfType>;

// Takes in one outcome of several, which has this chance.
void include(Odds::OfType& all, const Odds::OfType& one, double chance) {
  all.least = std::min(all.least, one.least);
  all.mean += one.mean * chance;
  all.most = std::max(all.most, one.most);
}

void include(TypeOdds& all, const Counts& counts, double chance) {
  for (size_t i = 0; i < all.size(); ++i)
    include(all[i], {"", counts[i], static_cast<double>(counts[i]), counts[i]}, chance);
}

using GroupExamples = std::vector<std::vector<Odds::Extremes>>;  // by group, and then by type

// Keeps this roll as the example for each count that is the lowest or the highest so far.
void keep_extremes(const TypeOdds& so_far, const Counts& counts, const Odds::Example& roll,
                   std::vector<Odds::Extremes>& examples) {
  for (size_t i = 0; i < examples.size(); ++i) {
    const bool is_first = so_far[i].least == UINT64_MAX;
    if (counts[i] < so_far[i].least) examples[i].least = roll;
    if (is_first || counts[i] > so_far[i].most) examples[i].most = roll;
  }
}

// Adds up the chances of the choices of many rolls.
class VariantTally {
 public:
  void add(const Choice& choice, double chance) {
    if (!choice.site) return;
    const auto& [label, number] = *labels_->try_emplace(choice.label, labels_->size()).first;
    Place& place = places_[{number, *choice.site}];
    place.label = label;
    const std::vector<Variant>& pool = choice.insertion->pool.variants();
    // Two nested configs can give one label to two pools.
    auto known = std::ranges::find(place.pools, &pool, &PoolChances::pool);
    if (known == place.pools.end())
      known = place.pools.insert(known, {&pool, std::vector<double>(pool.size())});
    (choice.variant == nullptr ? place.skipped : known->chances[choice.variant->index]) += chance;
  }

  void list_in(Odds& odds, double divisor) const {
    odds.labels = labels_;
    std::vector<Odds::OfVariant>& all = odds.variants;
    for (const auto& [key, place] : places_) {
      for (const auto& [pool, chances] : place.pools) {
        for (const Variant& variant : *pool)
          all.push_back({place.label, key.second, &variant, chances[variant.index] / divisor});
      }
      if (place.skipped > 0)
        all.push_back({place.label, key.second, nullptr, place.skipped / divisor});
      require_within(all.size(), limits::variants, "pairs of a site and a variant");
    }
  }

 private:
  struct PoolChances {
    const std::vector<Variant>* pool;
    std::vector<double> chances;
  };
  struct Place {
    std::string_view label;
    std::vector<PoolChances> pools;
    double skipped = 0;
  };

  using Labels = std::unordered_map<std::string, size_t, TextHash>;  // numbered as they first come
  std::shared_ptr<Labels> labels_ = std::make_shared<Labels>();
  std::map<std::pair<size_t, Coord>, Place> places_;
};

class OddsFinder {
 public:
  OddsFinder(OpenProject& open, const OddsQuestion& question)
      : analysis_(open.analysis()),
        search_(open),
        values_(question.values),
        is_for_check_(question.is_for_check),
        counter_(open.editor, question.types) {}

  Odds run(std::optional<int> samples) {
    std::optional<std::string> why = "a number of rolls was asked for";
    if (!samples) why = count_every_roll(find_site_groups(analysis_, counter_));
    if (!why) why = count_every_roll({});
    if (why != "") sample(samples);
    odds_.proof.doubt(why.value_or(""));
    for (size_t i = 0; i < odds_.counts.size(); ++i) odds_.counts[i].type = counter_.types[i].path;
    return std::move(odds_);
  }

 private:
  void start() {
    search_.renew();
    tally_ = {};
    odds_ = {};
    odds_.counts.resize(counter_.types.size());
    odds_.examples.resize(is_for_check_ ? counter_.types.size() : 0);
  }

  // A roll that fails has no variants.
  Roll counted(Roll made) {
    ++odds_.proof.rolls;

    if (!made.error) return made;
    if (!odds_.error) odds_.error = made.error;
    made.choices.clear();
    return made;
  }

  Counts count_all(const Roll& roll) {
    if (counter_.types.empty()) return {};
    if (roll.error) return plain_counts();
    search_.spent += roll.grid.size().cells() * 2;
    return counter_.count(roll.grid, roll.turn);
  }

  const Counts& plain_counts() {
    if (!plain_counts_.empty()) return plain_counts_;
    plain_counts_.resize(counter_.types.size());
    const Map& map = analysis_.project.map;
    for (const TileId tile : map.grid.cells())
      counter_.add_text(map.tiles.text(tile), plain_counts_);
    return plain_counts_;
  }

  // By group.
  std::vector<Counts> count_groups(const SiteGroups& groups, const Roll& roll) {
    if (groups.count == 1) return {count_all(roll)};
    std::vector<Counts> counts(groups.count, Counts(counter_.types.size()));
    for (const auto& [cell, group] : groups.cells)
      counter_.add(roll.grid.cells()[cell], roll.turn, counts[group]);
    return counts;
  }

  // Returns "" if the figures are now exact, or else why not. It returns nothing if the groups turn
  // out to affect each other.
  std::optional<std::string> count_every_roll(const SiteGroups& groups) {
    start();
    Combinations all(groups);
    all.dice_matter = [this](const Operation& op) { return matters(op); };
    std::vector<TypeOdds> by_group;
    std::optional<Counts> rest;  // on the cells of no group
    GroupExamples examples;
    const auto start_groups = [&] {
      by_group.assign(groups.count, TypeOdds(counter_.types.size()));
      rest.reset();
      examples.assign(groups.count + 1, std::vector<Odds::Extremes>(odds_.examples.size()));
    };
    std::optional<std::string> why = too_many;
    const auto visit = [&](Roll roll) {
      const Roll made = counted(std::move(roll));
      why = all.has_spoilt_groups(made) ? std::nullopt : std::optional(why_not_exact(all));
      if (why != "") return false;
      if (made.error) odds_.failure += all.chance_of_group(0);
      const std::vector<Odds::Example> parts = tally(made, groups, all);
      const std::vector<Counts> counts = count_groups(groups, made);
      if (!rest) rest = without(count_all(made), counts);
      for (size_t group = 0; group < groups.count; ++group) {
        if (is_for_check_)
          keep_extremes(by_group[group], counts[group], parts[group], examples[group]);
        include(by_group[group], counts[group], all.chance_of_group(group));
      }
      for (Odds::Extremes& for_map : examples.back()) for_map = {parts.back(), parts.back()};
      return true;
    };
    start_groups();
    const bool has_all = search_.enumerate(all, "1", values_, visit, [&] {
      include_sums(rest.value_or(Counts()), by_group, examples, all.chance_of_map());
      start_groups();
    });
    if (!has_all) return why == "" ? too_many : why;
    tally_.list_in(odds_, 1);
    return "";
  }

  // For a check it gives each group's picks instead, and last those for the whole map.
  std::vector<Odds::Example> tally(const Roll& roll, const SiteGroups& groups, Combinations& all) {
    std::vector<Odds::Example> parts(is_for_check_ ? groups.count + 1 : 0);
    for (const Choice& choice : roll.choices) {
      const size_t group = all.group_of(choice);
      if (!is_for_check_) {
        tally_.add(choice, all.chance_of_map() * all.chance_of_group(group));
      } else if (const std::optional<Pick> pick = pick_for(choice)) {
        const bool is_for_map = !choice.site && groups.outermost.contains(choice.op);
        parts[is_for_map ? groups.count : group].picks.push_back(*pick);
      }
    }
    return parts;
  }

  // With nothing to count, the dice of a Replace matter only if they can bear on a site or a turn.
  bool matters(const Operation& op) const {
    const Plan& plan = analysis_.project.plan;
    const auto* paints = std::get_if<Paints>(&op.effect);
    if (!counter_.types.empty() || plan.first_turner != nullptr || paints == nullptr ||
        !paints->targets || paints->can_fail_by_dice)
      return true;
    const auto is_touched = [&](const std::string& marker) {
      return paints->targets->fits(marker) || is_among(marker, paints->paths);
    };
    // A turf or an area decides what a later variant or Replace does to a cell.
    return std::ranges::any_of(plan.insert_markers, is_touched) ||
           (layer_of(paints->targets->path) != Layer::object && !plan.insertions.empty());
  }

  std::string why_not_exact(const Combinations& all) const {
    if (!all.why_incomplete.empty()) return all.why_incomplete;
    if (!all.has_true_chances()) return "its sites compete for singletons";
    const double per_roll =
        static_cast<double>(search_.spent) / static_cast<double>(odds_.proof.rolls);
    return search_.has_budget() && all.estimated_rolls() * per_roll < double{budgets::hopeless}
               ? ""
               : too_many;
  }

  static Counts without(Counts all, const std::vector<Counts>& parts) {
    for (const Counts& part : parts) {
      for (size_t i = 0; i < all.size(); ++i) all[i] -= part[i];
    }
    return all;
  }

  // The groups are independent, so each of their figures adds up.
  void include_sums(const Counts& rest, const std::vector<TypeOdds>& by_group,
                    const GroupExamples& examples, double chance) {
    for (size_t i = 0; i < rest.size(); ++i) {
      Odds::OfType sum{"", rest[i], static_cast<double>(rest[i]), rest[i]};
      for (const TypeOdds& group : by_group) {
        sum.least += group[i].least;
        sum.mean += group[i].mean;
        sum.most += group[i].most;
      }
      const auto whole_roll = [&](Odds::Example Odds::Extremes::*end) {
        Odds::Example whole;
        for (const auto& group : examples)
          std::ranges::copy((group[i].*end).picks, std::back_inserter(whole.picks));
        return whole;
      };
      if (is_for_check_ && sum.least < odds_.counts[i].least)
        odds_.examples[i].least = whole_roll(&Odds::Extremes::least);
      if (is_for_check_ && sum.most >= odds_.counts[i].most)
        odds_.examples[i].most = whole_roll(&Odds::Extremes::most);
      include(odds_.counts[i], sum, chance);
    }
  }

  void sample(std::optional<int> samples) {
    start();
    const uint64_t plenty = is_for_check_ ? budgets::check_samples : budgets::odds_samples;
    const auto wants_more = [&, &rolls = odds_.proof.rolls] {
      if (rolls > 0 && !search_.has_memory()) return false;
      if (samples) return std::cmp_less(rolls, *samples);
      const bool has_too_few = rolls < budgets::fewest_odds_samples && !is_for_check_;
      return rolls < plenty &&
             search_.spent < (has_too_few ? budgets::first_samples : budgets::search);
    };
    const std::optional<std::string>& seed = analysis_.request.options.seed;
    while (wants_more()) {
      const std::string its_seed =
          fmt::format("{}{}", seed && !is_for_check_ ? *seed + "." : "", odds_.proof.rolls + 1);
      const Roll made = counted(search_.roll(its_seed, values_));
      if (made.error) ++odds_.failure;
      for (const Choice& choice : made.choices) {
        if (!is_for_check_) tally_.add(choice, 1);
      }
      const Counts counts = count_all(made);
      keep_extremes(odds_.counts, counts, {its_seed}, odds_.examples);
      include(odds_.counts, counts, 1);
    }
    const auto rolls = static_cast<double>(odds_.proof.rolls);
    tally_.list_in(odds_, rolls);
    odds_.failure /= rolls;
    for (Odds::OfType& count : odds_.counts) count.mean /= rolls;
  }

  Analysis& analysis_;
  Search search_;
  const Values& values_;
  const bool is_for_check_;
  TypeCounter counter_;
  Counts plain_counts_;

  VariantTally tally_;
  Odds odds_;
};

}  // namespace

Odds find_odds(OpenProject& open, const OddsQuestion& question) {
  return OddsFinder(open, question).run(question.samples);
}

}  // namespace mapgraft
