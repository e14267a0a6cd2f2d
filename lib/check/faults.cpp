// Finds the rolls that fail. The analysis says where one might, and test rolls settle it: a fault
// is reported only when a real roll has failed.
#include <algorithm>

#include "analysis/effort.hpp"
#include "analysis/host_values.hpp"
#include "base/text.hpp"
#include "check/choosers.hpp"
#include "check/families.hpp"
#include "run/command_line.hpp"
#include "run/pick_chooser.hpp"

namespace mapgraft {
namespace {

class FaultFinder {
 public:
  FaultFinder(Analysis& analysis, CheckResult& result)
      : analysis_(analysis),
        plan_(analysis.project.plan),
        result_(result),
        risks_(find_risks(analysis)),
        value_sets_(value_sets_to_try(plan_, analysis.request.options.values)) {}

  void run() {
    sample(1);
    bool all_happened = true;
    for (const Risk& risk : risks_.all) all_happened = aim_at(risk) && all_happened;
    std::string why_unproved = analysis_.why_incomplete;
    if (why_unproved.empty() && !all_happened) why_unproved = try_every_roll();
    if (why_unproved.empty()) return;
    constexpr uint64_t samples = 200;
    effort_.reset();
    for (uint64_t seed = 2; seed <= samples && effort_.has_budget(); ++seed) sample(seed);
    result_.why_sampled = why_unproved;
  }

 private:
  SeededChooser dice(uint64_t seed) const {
    return {std::to_string(seed), analysis_.request.map_file_name()};
  }

  // Makes one roll, and reports its fault if that is new. Returns the place of the operation that
  // failed, or nothing if the roll went well.
  std::optional<Location> test_roll(Chooser& chooser, uint64_t seed, const Values& values,
                                    const Route& route) {
    ++result_.rolls;
    const Roll made = effort_.roll(chooser, values);
    if (!made.error) return std::nullopt;
    const Error& error = *made.error;
    std::string name = error.where.text() + error.cause;
    if (seen_.size() == limits::faults) {
      if (!seen_.contains(name)) result_.has_more = true;
    } else if (seen_.insert(std::move(name)).second) {
      Finding finding = Finding::of(error);
      finding.command = run_command_for(analysis_.request, std::to_string(seed), values,
                                        picks_that_show(error, made.choices, seed, values, route));
      result_.add(std::move(finding));
    }
    return error.op_where;
  }

  // The picks on the route, if a roll shows that they are enough, and else all that the roll made.
  std::vector<Pick> picks_that_show(const Error& error, const std::vector<Choice>& choices,
                                    uint64_t seed, const Values& values, const Route& route) {
    std::vector<Pick> on_route;
    std::vector<Pick> all;
    for (const Choice& choice : choices) {
      const std::optional<Pick> pick = pick_for(choice);
      if (!pick) continue;
      all.push_back(*pick);
      const auto is_this = [&](const RoutePick& step) { return step.variant == choice.variant; };
      if (std::any_of(route.begin(), route.end(), is_this)) on_route.push_back(*pick);
    }
    const auto shows_it = [&](const std::vector<Pick>& picks) {
      PickChooser chooser(dice(seed), picks, nullptr, plan_);
      const std::optional<Error> again = effort_.roll(chooser, values).error;
      return again && again->cause == error.cause && again->op == error.op;
    };
    if (shows_it(on_route)) return on_route;
    // A site that fails before its pick has no choice recorded, and its chance may need forcing
    // too.
    if (const auto& site = error.site; site && !shows_it(all)) {
      all.push_back({error.op, Coord{(*site)[0], (*site)[1], (*site)[2]}, "run"});
    }
    return all;
  }

  void sample(uint64_t seed) {
    SeededChooser chooser = dice(seed);
    test_roll(chooser, seed, value_sets_[static_cast<size_t>((seed - 1) % value_sets_.size())], {});
  }

  // Whether a roll could be made to fail at the risk's operation.
  bool aim_at(const Risk& risk) {
    constexpr uint64_t seeds = 6;
    for (uint64_t seed = 1; seed <= seeds; ++seed) {
      for (const Values& values : value_sets_) {
        if (!effort_.has_budget()) return false;
        SteeringChooser chooser(dice(seed), risk.route, risks_);
        const std::optional<Location> failed = test_roll(chooser, seed, values, risk.route);
        if (failed && failed->text() == risk.op->info.where.text()) return true;
      }
    }
    return false;
  }

  // Returns why this falls short of a proof, or "".
  std::string try_every_roll() {
    effort_.reset();
    for (const Values& values : value_sets_) {
      ExhaustiveChooser chooser(dice(1), risks_);
      do {
        if (!effort_.has_budget()) return "there are too many rolls to try them all";
        test_roll(chooser, 1, values, {});
      } while (chooser.advance());
    }
    if (value_sets_.size() > 1)
      return "its \"when\"s read values that the host may set to anything";
    for (const Expression* when : conditions_of(plan_)) {
      if (when->has_dice()) return "its \"when\"s throw dice";
    }
    return plan_.uses_own_dice.empty() ? "" : why_unproved(*plan_.uses_own_dice[0]);
  }

  Analysis& analysis_;
  const Plan& plan_;
  CheckResult& result_;
  Risks risks_;
  std::vector<Values> value_sets_;
  std::set<std::string> seen_;       // the faults that are reported
  Effort effort_{analysis_.roller};  // each phase of a check gets a budget of its own
};

}  // namespace

void find_faults(CheckContext& context) {
  context.result.placements = context.analysis.placements;
  FaultFinder(context.analysis, context.result).run();
}

}  // namespace mapgraft
