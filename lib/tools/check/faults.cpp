// Finds the rolls that fail. The analysis says where one might, and test rolls settle it: a fault
// is reported only when a real roll has failed.
#include <algorithm>

#include "base/text.hpp"
#include "roll/run/pick_chooser.hpp"
#include "tools/check/choosers.hpp"
#include "tools/check/families.hpp"
#include "tools/search/effort.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

class FaultFinder {
 public:
  explicit FaultFinder(CheckContext& context)
      : analysis_(context.analysis),
        plan_(analysis_.project.plan),
        result_(context.result),
        commands_(context.commands),
        risks_(context.risks),
        value_sets_(context.value_sets) {}

  void run() {
    sample(1);
    std::map<const Operation*, uint64_t> spent;
    for (const Risk& risk : risks_.all) spent[risk.op] = 0;
    bool all_happened = true;
    for (const Risk& risk : risks_.all) {
      // Each operation has its share, so that one with many risks cannot hide another's.
      effort_.reset();
      effort_.add(Effort::budget - Effort::budget / spent.size() + spent[risk.op]);
      const uint64_t before = effort_.spent();
      all_happened = aim_at(risk) && all_happened;
      spent[risk.op] += effort_.spent() - before;
    }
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

  // Makes one roll, and reports its fault if that is new.
  std::optional<Error> test_roll(Chooser& chooser, uint64_t seed, const Values& values,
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
      finding.command = command_that_shows(error, made.choices, seed, values, route);
      finding.help = "docs/check.md#faults";
      result_.add(std::move(finding));
    }
    return error;
  }

  // It has the picks on the route, if a roll shows that they are enough, and else all that the roll
  // made. It is "" if no command is found that gives this error.
  std::string command_that_shows(const Error& error, const std::vector<Choice>& choices,
                                 uint64_t seed, const Values& values, const Route& route) {
    std::set<const Variant*> wanted;
    for (const RoutePick& step : route) wanted.insert(step.variant);
    std::vector<Choice> on_route;
    std::ranges::copy_if(choices, std::back_inserter(on_route),
                         [&](const Choice& choice) { return wanted.contains(choice.variant); });
    std::vector<std::vector<Pick>> tries = {picks_for(on_route), picks_for(choices)};
    // A site that fails before its pick has no choice recorded, and its chance may need forcing
    // too.
    if (const auto& site = error.site) {
      tries.push_back(tries.back());
      tries.back().push_back({error.op, Coord{(*site)[0], (*site)[1], (*site)[2]}, "run"});
    }
    const auto shows_it = [&](const std::vector<Pick>& picks, uint64_t its_seed) {
      PickChooser chooser(dice(its_seed), picks, nullptr, plan_);
      const std::optional<Error> again = effort_.roll(chooser, values).error;
      return again && again->cause == error.cause && again->op == error.op;
    };
    for (const std::vector<Pick>& picks : tries) {
      if (shows_it(picks, seed))
        return commands_.command_for({std::to_string(seed), values, picks});
    }
    // Picks can change what a search for singletons says, and cannot throw the dice of a `when`.
    constexpr uint64_t most_seeds = 2000;
    for (uint64_t other = 1; other <= most_seeds && effort_.has_budget(); ++other) {
      if (shows_it({}, other)) return commands_.command_for({std::to_string(other), values, {}});
    }
    return "";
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
        SteeringChooser chooser(dice(seed), risk.route, risks_, values);
        chooser.loads_dice = seed % 2 == 1;
        const std::optional<Error> error = test_roll(chooser, seed, values, risk.route);
        effort_.add(chooser.effort);
        if (!error) continue;
        if (risk.op == nullptr ? error->code == ErrorCode::limit
                               : error->op_where.text() == risk.op->info.where.text()) {
          return true;
        }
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
  CommandFinder& commands_;
  const Risks& risks_;
  const std::vector<Values>& value_sets_;
  std::set<std::string> seen_;       // the faults that are reported
  Effort effort_{analysis_.roller};  // each phase of a check gets a budget of its own
};

}  // namespace

void find_faults(CheckContext& context) {
  context.result.placements = context.analysis.placements;
  FaultFinder(context).run();
}

}  // namespace mapgraft
