// Finds the rolls that fail. The analysis says where one might, and test rolls settle it: a fault
// is reported only when a real roll has failed.
#include <algorithm>

#include "base/text.hpp"
#include "tools/check/check_context.hpp"
#include "tools/search/host_values.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {
namespace {

class FaultFinder {
 public:
  explicit FaultFinder(CheckContext& context)
      : context_(context),
        result_(context.result()),
        proof_(result_.of_faults),
        search_(context.open),
        risks_(context.open.risks()),
        value_sets_(context.open.value_sets()) {}

  void run() {
    sample(1);
    std::map<const Operation*, uint64_t> spent;
    for (const Risk& risk : risks_.all) spent[risk.op] = 0;
    bool all_happened = true;
    for (const Risk& risk : risks_.all) {
      // Each operation has its share, so that one with many risks cannot hide another's.
      search_.renew(budgets::search / spent.size());
      search_.spent = spent[risk.op];
      all_happened = aim_at(risk) && all_happened;
      spent[risk.op] = search_.spent;
    }
    proof_.doubt(context_.analysis.why_incomplete);
    if (proof_.is_proved() && !all_happened) proof_.doubt(try_every_roll());
    if (proof_.is_proved()) return;
    search_.renew();
    search_.sample(2, budgets::check_samples, [&](uint64_t seed) { return sample(seed); });
  }

 private:
  // Reports the roll's fault, if it has one that is new.
  void examine(const Roll& roll, const RollRecipe& recipe, const Route& route = {}) {
    ++proof_.rolls;
    if (!roll.error) return;
    const Error& error = *roll.error;
    std::string name = error.where.text() + error.cause;
    if (seen_.size() == limits::faults) {
      if (!seen_.contains(name)) result_.has_more = true;
    } else if (seen_.insert(std::move(name)).second) {
      Finding finding = Finding::of(error);
      finding.command = context_.commands.for_fault(search_, roll, error, recipe, route);
      finding.help = "docs/check.md#faults";
      result_.add(std::move(finding));
    }
  }

  bool sample(uint64_t seed) {
    const RollRecipe recipe{std::to_string(seed),
                            value_sets_[static_cast<size_t>((seed - 1) % value_sets_.size())]};
    examine(search_.roll(recipe.seed, recipe.values), recipe);
    return true;
  }

  // Whether a roll could be made to fail at the risk's operation.
  bool aim_at(const Risk& risk) {
    for (uint64_t seed = 1; seed <= budgets::aimed_seeds; ++seed) {
      for (const Values& values : value_sets_) {
        if (!search_.has_budget()) return false;
        const RollRecipe recipe{std::to_string(seed), values};
        const Roll roll =
            search_.roll(recipe.seed, values, search_.aim(risk.route, values, seed % 2 == 1));
        examine(roll, recipe, risk.route);
        if (roll.error &&
            (risk.op == nullptr ? roll.error->code == ErrorCode::limit
                                : roll.error->op_where.text() == risk.op->info.where.text()))
          return true;
      }
    }
    return false;
  }

  // Returns why this falls short of a proof, or "".
  std::string try_every_roll() {
    search_.renew();
    const SiteGroups one_group;
    for (const Values& values : value_sets_) {
      Combinations all(one_group, &risks_);
      const auto visit = [&](const Roll& roll) {
        examine(roll, {"1", values});
        return true;
      };
      if (!search_.enumerate(all, "1", values, visit))
        return "there are too many rolls to try them all";
    }
    if (value_sets_.size() > 1)
      return "its \"when\"s read values that the host may set to anything";
    const Plan& plan = context_.project.plan;
    if (std::ranges::any_of(conditions_of(plan), &Expression::has_dice))
      return "its \"when\"s throw dice";
    return plan.uses_own_dice.empty() ? "" : why_unproved(*plan.uses_own_dice[0]);
  }

  const CheckContext& context_;
  CheckResult& result_;
  Proof& proof_;
  Search search_;
  const Risks& risks_;
  const std::vector<Values>& value_sets_;
  std::set<std::string> seen_;  // the faults that are reported
};

}  // namespace

void find_faults(CheckContext& context) {
  context.result().placements = context.analysis.placements;
  FaultFinder(context).run();
}

}  // namespace mapgraft
