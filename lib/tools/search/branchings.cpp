#include "tools/search/branchings.hpp"

#include <algorithm>

#include "tools/search/budgets.hpp"
#include "tools/search/combinations.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

using Answer = std::function<size_t(const Decision&, const std::vector<Offer>&)>;

// Goes through the map's operations once.
class BranchWalk {
 public:
  // `unknown` are the names that no walk can tell the value of.
  BranchWalk(const std::set<const Operation*>& skipped, std::set<std::string> unknown,
             const Answer& answer)
      : skipped_(skipped), unknown_(std::move(unknown)), answer_(answer) {}

  // `is_sure` is false where a `when` may have skipped these.
  void walk(const Operation& op, bool is_sure) {
    ++steps;
    if (op.info.chance == 0 || skipped_.contains(&op)) return;
    if (const std::optional<Expression>& when = op.info.when) {
      if (!when->may_be_true(values_, unknown_)) return;
      const auto is_unknown = [&](const std::string& name) { return unknown_.contains(name); };
      if (when->has_dice() || std::ranges::any_of(when->names(), is_unknown)) {
        is_sure = false;
        note_values(*when);
      }
    }
    if (const Sets* sets = std::get_if<Sets>(&op.effect)) {
      set(*sets, is_sure);
    } else if (const Repeats* repeats = std::get_if<Repeats>(&op.effect)) {
      go_inside(op, *repeats, is_sure);
    } else {
      found.may_run.push_back(&op);
      if (std::holds_alternative<Inserts>(op.effect)) note_values(insertion_of(&op));
    }
  }

  Branching found;
  bool is_exact = true;
  uint64_t steps = 0;

 private:
  void set(const Sets& sets, bool is_sure) {
    is_exact = is_exact && is_sure;
    for (const auto& [name, value] : sets.values) {
      values_[name] = value;
      if (!is_sure) unknown_.insert(name);
    }
  }

  void go_inside(const Operation& op, const Repeats& repeats, bool is_sure) {
    // A branching has one answer for each Choose, though each pass of a repeat draws for itself.
    for (int pass = 0; repeats.draws == 0 && pass < repeats.times; ++pass) {
      for (const auto& inner : *repeats.what) walk(*inner, is_sure);
    }
    if (repeats.draws == 0) return;
    const auto [chosen, is_new] = found.chosen.try_emplace(&op);
    is_exact = is_exact && is_new;
    if (is_new) chosen->second = draw(op, repeats);
    for (const size_t i : chosen->second) walk(*(*repeats.what)[i], is_sure);
  }

  std::vector<size_t> draw(const Operation& op, const Repeats& repeats) {
    std::vector<Offer> left;
    for (const auto& inner : *repeats.what) {
      if (inner->info.weight != 0) left.push_back({inner->info.number - 1, 1});
    }
    const std::string key = std::to_string(found.chosen.size());
    std::vector<size_t> chosen;
    for (Decision decision{&op, key, key, ""}; chosen.size() < repeats.draws; ++decision.retry) {
      steps += left.size();
      left.erase(std::ranges::find(left, chosen.emplace_back(answer_(decision, left)), &Offer::id));
    }
    return chosen;
  }

  void note_values(const Expression& when) {
    for (const std::string& name : when.names()) found.values_in_use.push_back(values_[name]);
  }

  void note_values(const Insertion& insertion) {
    steps += insertion.pool.variants().size();
    for (const Variant& variant : insertion.pool.variants()) {
      if (variant.when) note_values(*variant.when);
    }
    if (std::ranges::none_of(insertion.pool.variants(), &Variant::nested)) return;
    for (const auto& [name, value] : values_) {
      if (value != Value()) found.values_in_use.insert(found.values_in_use.end(), {name, value});
    }
  }

  const std::set<const Operation*>& skipped_;
  std::set<std::string> unknown_;
  const Answer& answer_;
  Values values_;
};

std::set<std::string> names_unknown_to_a_walk(const Plan& plan) {
  std::set<std::string> unknown = tags_of(plan);
  const ConfigValues own = config_values(plan);
  for (const Expression* when : conditions_of(plan)) {
    for (std::string& name : when->names()) {
      if (!own.contains(name)) unknown.insert(std::move(name));
    }
  }
  return unknown;
}

void put_the_newest_first(std::vector<Branching>& all) {
  std::set<const Operation*> seen;
  const auto gain = [&](const Branching& it) {
    return std::ranges::count_if(it.may_run, [&](auto* op) { return !seen.contains(op); });
  };
  for (auto next = all.begin(); next != all.end(); ++next) {
    const auto best = std::ranges::max_element(next, all.end(), {}, gain);
    if (gain(*best) == 0) return;
    std::rotate(next, best, best + 1);
    seen.insert(next->may_run.begin(), next->may_run.end());
  }
}

}  // namespace

std::vector<Offer> Branching::answer(const Decision& decision) const {
  const auto found = chosen.find(decision.op);
  if (found == chosen.end()) return {};
  return {{found->second.at(decision.retry), 1}};
}

const Branching& Branchings::best_for(
    const std::function<bool(const Operation*)>& is_wanted) const {
  return *std::ranges::max_element(
      all, {}, [&](const Branching& it) { return std::ranges::count_if(it.may_run, is_wanted); });
}

bool has_branches(const Plan& plan) {
  return std::ranges::any_of(plan.all, [](const Operation* op) {
    return as_choice(op) != nullptr || std::holds_alternative<Sets>(op->effect);
  });
}

Branchings find_branchings(const Plan& plan, const std::set<const Operation*>& skipped) {
  if (!has_branches(plan)) return {std::vector<Branching>(1)};
  const std::set<std::string> unknown = names_unknown_to_a_walk(plan);
  Branchings found;
  std::set<std::pair<std::vector<const Operation*>, std::vector<Value>>> seen;
  uint64_t steps = 0;
  const auto walk = [&](const Answer& answer) {
    BranchWalk once(skipped, unknown, answer);
    for (const auto& op : plan.operations) once.walk(*op, true);
    steps += once.steps;
    found.is_complete = found.is_complete && once.is_exact;
    if (seen.emplace(once.found.may_run, once.found.values_in_use).second)
      found.all.push_back(std::move(once.found));
  };
  const auto has_budget = [&](size_t walks) {
    return walks < budgets::branchings && steps < budgets::branch_steps;
  };

  Odometer odometer;
  bool has_more = true;
  for (size_t walks = 0; has_more && has_budget(walks); ++walks) {
    walk([&](const Decision& decision, const std::vector<Offer>& offers) {
      return odometer.answer(decision, Purpose::branch, offers);
    });
    has_more = odometer.advance();
  }
  // The odometer has hardly moved its first choices, so dice take over.
  found.is_complete = found.is_complete && !has_more;
  steps = 0;
  Dice dice(1);
  for (size_t walks = 0; has_more && has_budget(walks); ++walks) {
    walk([&](const Decision&, const std::vector<Offer>& offers) {
      return offers[dice.index(offers.size())].id;
    });
  }
  put_the_newest_first(found.all);
  return found;
}

}  // namespace mapgraft
