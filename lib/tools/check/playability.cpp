// Finds the rolls that run, but would play badly. Every finding is seen in a real roll.
#include <algorithm>

#include "map/dmm/writer.hpp"
#include "tools/check/check_context.hpp"
#include "tools/check/inspector.hpp"
#include "tools/check/lints/counts.hpp"
#include "tools/check/lints/erased_sites.hpp"
#include "tools/check/related_sites.hpp"
#include "tools/search/trials.hpp"

namespace mapgraft {
namespace {

class PlayChecker {
 public:
  explicit PlayChecker(CheckContext& context)
      : context_(context),
        inspector_(context),
        counts_(context, inspector_.cells),
        erased_sites_(context, inspector_.cells) {}

  void run() {
    if (inspector_.has_placeholders()) {
      Trials first(context_.open, [&](const TrackedRoll& roll) { inspector_.learn_from(roll); });
      first.try_each_variant();
    }
    Trials trials(context_.open,
                  [&](const TrackedRoll& roll) { trials.search.spent += inspect(roll); });
    trials.try_each_variant();
    is_combining_ = true;
    trials.search.renew();
    if (trials.proof.rolls > 0) try_related_sites(trials);
    trials.search.renew();
    const std::string why_loops_sampled = WeakSpots(weak_spots_).try_together(trials);
    report_joint_problems();
    const std::string why_counts_sampled = trials.proof.rolls > 0 ? counts_.finish() : "";

    Proof& proof = context_.result().of_play = trials.proof;
    context_.has_tried_each_variant = trials.has_tried_each;
    context_.note_rules("play", trials.proof.rolls > 0 ? "" : "no roll was found that succeeds");
    context_.note_what_the_game_lacks();
    if (std::ranges::any_of(context_.project.plan.uses_own_dice, is_generator))
      context_.note_rules("air, power and ways in mazes and layouts", "dice draw those");
    if (has_passed_over_any_) {
      proof.why_sampled = "a roll changes too many cells";
      context_.note_rules("air, power and ways in some rolls", "they change too many cells");
    }
    proof.doubt(why_loops_sampled);
    proof.doubt(why_counts_sampled);
  }

 private:
  // A problem that takes several variants. It is told only if none of them has it alone.
  struct JointProblem {
    const Lint* lint;
    const Operation* op;
    Finding finding;
    std::set<const Variant*> variants;
  };

  // Larger groups may prove too large, so the sites that touch have their turn first. Combinations
  // can show more sites to be related, but the sets only grow.
  void try_related_sites(Trials& trials) {
    std::vector<std::set<Coord>> tried;
    trials.try_neighbours(tried);
    while (tried != related_.sets()) {
      trials.search.renew();
      trials.try_neighbours(tried = related_.sets());
    }
  }

  // Returns its effort.
  uint64_t inspect(const TrackedRoll& roll) {
    context_.analysis.request.options.progress.tell("trying rolls for play", ++inspected_);
    for (const Choice& choice : roll.roll.choices) {
      if (!choice.site && choice.skipped.empty())
        context_.has_met_targets[choice.op] |= choice.has_met_targets;
    }
    count_tiles(roll);
    counts_.inspect(roll);
    erased_sites_.inspect(roll);
    if (roll.changed.size() > budgets::inspected_cells) {
      has_passed_over_any_ = true;
      return 0;
    }
    Comparison maps = inspector_.inspect(roll);
    weak_spots_.note(roll, maps);
    related_.note(maps);

    Culprits culprits(context_.analysis, inspector_.cells, roll);
    // Those of one variant come together, so that they can share a command.
    std::vector<std::pair<Culprit, const Problem*>> blamed;
    for (const Problem& problem : maps.problems)
      blamed.emplace_back(culprits.of_any(problem.causes), &problem);
    std::ranges::stable_sort(blamed, {}, [](const auto& it) { return it.first.order; });
    for (const auto& [culprit, problem] : blamed) report(*problem, culprit, roll, culprits);

    uint64_t effort = maps.effort + 300 * roll.changed.size() + 1000 * maps.problems.size();
    for (const Graph& graph : maps.rolled.graphs) effort += 50 * graph.nodes_followed();
    for (const auto& [access, graph] : maps.rolled.ways_by_access)
      effort += 50 * graph.nodes_followed();
    for (const Patch& patch : maps.patches) effort += 200 * patch.box.widened(1).size.cells();
    return effort;
  }

  // A run warns of a map with too many.
  void count_tiles(const TrackedRoll& roll) {
    GridEditor& editor = context_.analysis.editor;
    if (has_too_many_tiles_ || editor.tiles.size() <= compiler_tiles) return;
    std::vector<TileId> tiles = roll.roll.grid.cells();
    for (TileId& tile : tiles) tile = editor.finished(tile);
    std::vector<bool> is_used(editor.tiles.size());
    for (const TileId tile : tiles) is_used[tile] = true;
    const auto count = static_cast<size_t>(std::ranges::count(is_used, true));
    has_too_many_tiles_ = count > compiler_tiles;
    warn_of_too_many_tiles(count, context_.run_warnings);
  }

  static const Variant* variant_of(const Culprit& culprit, const TrackedRoll& roll) {
    return culprit.placed ? roll.placed[*culprit.placed].choice.variant : nullptr;
  }

  // Where dice put a site, only what is wrong on a variant's own cells is the variant's fault.
  static bool is_by_dice(const Problem& problem, const Culprit& culprit, const TrackedRoll& roll) {
    if (!culprit.placed) return is_generator(culprit.op);
    return roll.placed[*culprit.placed].origin.is_generated &&
           problem.lint->reach != Lint::Reach::cell;
  }

  void report(const Problem& problem, const Culprit& culprit, const TrackedRoll& roll,
              Culprits& culprits) {
    if (culprit.op == nullptr || !context_.is_on(*problem.lint) ||
        is_by_dice(problem, culprit, roll))
      return;
    const Variant* variant = variant_of(culprit, roll);
    const Coord source =
        culprit.placed ? roll.placed[*culprit.placed].source_of(culprit.cell) : culprit.cell;
    std::vector<size_t> needed;
    if (culprit.placed) needed.push_back(*culprit.placed);
    std::set<const Variant*> variants = {variant};
    std::vector<std::string> allies;
    std::set<std::string> painters;
    for (const Coord at : problem.allies) {
      const Culprit ally = culprits.of(at);
      if (ally.op != nullptr && !ally.placed && ally.op != culprit.op)
        painters.insert(culprits.name_of(ally));
      if (!ally.placed || is_among(*ally.placed, needed)) continue;
      needed.push_back(*ally.placed);
      variants.insert(variant_of(ally, roll));
      allies.push_back(fmt::format("{} at ({})", culprits.name_of(ally),
                                   roll.placed[*ally.placed].site().text()));
    }
    if (!seen_
             .emplace(problem.lint, culprit.op, variants, problem.subject, allies.empty(),
                      allies.empty() ? source : Coord{})
             .second)
      return;

    Finding finding = culprits.finding_for(culprit, problem.what, problem.at, problem.subject);
    finding.is_of_combinations = is_combining_ || !allies.empty();
    if (!painters.empty()) finding.message += ", after what " + *painters.begin() + " does";
    const auto shows_it = [&](const TrackedRoll& other) {
      return inspector_.has_problem(other, problem);
    };
    const auto find_command = [&] { return context_.commands.for_roll(roll, needed, shows_it); };
    if (allies.empty()) {
      fail_alone_.emplace(problem.lint, variant);
      return context_.warn(*problem.lint, culprit.op, std::move(finding), find_command);
    }
    if (joint_.size() == limits::findings) return;
    constexpr size_t most_named = 3;
    if (allies.size() > most_named) allies.resize(most_named);
    finding.message += ", together with " + joined(allies, " and ");
    finding.command = find_command();
    joint_.push_back({problem.lint, culprit.op, std::move(finding), std::move(variants)});
  }

  void report_joint_problems() {
    std::set<std::pair<const Lint*, std::set<const Variant*>>> told;
    for (JointProblem& joint : joint_) {
      const auto has_it_alone = [&](const Variant* it) {
        return fail_alone_.contains({joint.lint, it});
      };
      if (std::ranges::none_of(joint.variants, has_it_alone) &&
          told.emplace(joint.lint, joint.variants).second)
        context_.warn(*joint.lint, joint.op, std::move(joint.finding));
    }
  }

  CheckContext& context_;
  Inspector inspector_;
  lint::CountChecker counts_;
  lint::ErasedSites erased_sites_;
  WeakSpots weak_spots_;
  RelatedSites related_;
  uint64_t inspected_ = 0;
  bool is_combining_ = false;
  bool has_too_many_tiles_ = false;
  bool has_passed_over_any_ = false;
  std::set<std::tuple<const Lint*, const Operation*, std::set<const Variant*>, std::string_view,
                      bool, Coord>>
      seen_;
  std::set<std::pair<const Lint*, const Variant*>> fail_alone_;
  std::vector<JointProblem> joint_;
};

}  // namespace

void find_play_problems(CheckContext& context) {
  const auto is_for_this_map = [&](const CountRule& rule) {
    return rule.map.fits(context.name_in_rules);
  };
  if (context.project.plan.operations.empty() &&
      std::ranges::none_of(context.policy.counts, is_for_this_map))
    return context.note_rules("play", "nothing is rolled; --base checks a change to such a map");
  PlayChecker(context).run();
}

}  // namespace mapgraft
