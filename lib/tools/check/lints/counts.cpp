#include "tools/check/lints/counts.hpp"

#include <algorithm>
#include <utility>

#include "base/path.hpp"
#include "tools/check/culprits.hpp"

namespace mapgraft::lint {

constexpr Lint required_missing{"required-missing", Topic::play,
                                "Some roll has no atom of [a required type](rules.md#counts), or "
                                "loses every spawn landmark of a kind that the drawn map has.",
                                "Put one in every variant, or put one outside the sites."};
constexpr Lint loot_range{"loot-range", Topic::play,
                          "In some roll, the number of atoms of a type is outside [the range that "
                          "you set](rules.md#counts).",
                          "Even out the variants, or make the richest variant a singleton."};

namespace {

bool may_be_painted_over(const Plan& plan, std::string_view path) {
  return std::ranges::any_of(plan.all, [&](const Operation* op) {
    const Paints* paints = std::get_if<Paints>(&op->effect);
    return paints != nullptr && (!paints->targets || is_a(path, paints->targets->path));
  });
}

// The kinds of spawn point that are drawn, but for those that have one out of every operation's
// reach. Older games tell kinds apart by their `name`.
std::vector<CountedType> spawn_points_at_risk(const CheckContext& context) {
  const Analysis& analysis = context.analysis;
  const auto is_spawn_point = [&](const Atom& atom) {
    return context.classifier.role(atom.path) == Role::spawn_point;
  };
  const Map& map = analysis.project.map;
  std::vector<bool> has_landmark(map.tiles.size());
  for (TileId tile = 0; tile < has_landmark.size(); ++tile)
    has_landmark[tile] = has_atom(map.tiles.text(tile), is_spawn_point);
  if (!is_among(true, has_landmark)) return {};

  const Grid<uint8_t> is_in_reach = analysis.map.cells_in_reach();
  std::map<std::pair<std::string_view, std::string_view>, bool> is_safe;
  for (size_t i = 0; i < map.grid.cells().size(); ++i) {
    if (!has_landmark[map.grid.cells()[i]]) continue;
    for_each_atom(map.tiles.text(map.grid.cells()[i]), [&](const Atom& atom) {
      if (!is_spawn_point(atom)) return;
      bool& known = is_safe[{atom.path, atom.var("name").value_or("")}];
      known = known || is_in_reach.cells()[i] == 0;
    });
  }
  constexpr size_t most_kinds = 500;
  std::vector<CountedType> at_risk;
  for (const auto& [kind, has_safe_one] : is_safe) {
    if (at_risk.size() < most_kinds &&
        (!has_safe_one || may_be_painted_over(analysis.project.plan, kind.first)))
      at_risk.push_back({std::string(kind.first), std::string(kind.second)});
  }
  return at_risk;
}

std::string text_of(const CountedType& type) {
  return type.name.value_or("").empty()
             ? type.path
             : fmt::format("{} named {}", type.path, type.name.value_or(""));
}

std::string range_of(const CountRule& rule) {
  if (rule.most == INT32_MAX) return fmt::format("at least {}", rule.least);
  return rule.least == rule.most ? std::to_string(rule.least)
                                 : fmt::format("{} to {}", rule.least, rule.most);
}

}  // namespace

std::vector<CountChecker::Rule> CountChecker::rules_for(const CheckContext& context) {
  std::vector<Rule> rules;
  for (const CountRule& rule : context.policy.counts) {
    if (rule.map.fits(context.name_in_rules) &&
        context.is_on(rule.is_loot ? loot_range : required_missing))
      rules.push_back({{rule.type}, &rule});
  }
  if (context.project.plan.operations.empty() || !context.is_on(required_missing)) return rules;
  for (CountedType& type : spawn_points_at_risk(context)) {
    const auto is_given = [&](const Rule& it) {
      return it.given != nullptr && !it.given->is_loot && it.type.path == type.path &&
             type.name == "";
    };
    if (std::ranges::none_of(rules, is_given)) rules.push_back({std::move(type), nullptr});
  }
  return rules;
}

CountChecker::CountChecker(const CheckContext& context, Cells& cells)
    : context_(context),
      cells_(cells),
      rules_(rules_for(context)),
      counter_(context.analysis.editor, list_of(rules_, &Rule::type)) {}

void CountChecker::inspect(const TrackedRoll& roll) {
  if (rules_.empty() || roll.roll.error) return;
  const Counts counts = counter_.count(roll.roll.grid, roll.roll.turn);
  std::shared_ptr<const TrackedRoll> copy;
  const auto keep = [&](std::optional<Extreme>& extreme, uint64_t found) {
    if (!copy) copy = std::make_shared<TrackedRoll>(roll);
    extreme = {found, copy};
  };
  for (size_t i = 0; i < rules_.size(); ++i) {
    Rule& rule = rules_[i];
    if (!rule.least || counts[i] < rule.least->count) keep(rule.least, counts[i]);
    if (!rule.most || counts[i] > rule.most->count) keep(rule.most, counts[i]);
  }
}

std::string CountChecker::finish() {
  if (rules_.empty()) return "";
  constexpr size_t most_value_sets = 4;
  const std::vector<Values>& value_sets = context_.open.value_sets();
  std::string why_sampled =
      value_sets.size() > 1 ? "its \"when\"s read values that the host may set to anything" : "";
  Search search(context_.open);
  for (size_t set = 0; set < std::min(value_sets.size(), most_value_sets); ++set) {
    // The last sets have the most values in them.
    const Values& values = value_sets[set == 0 ? 0 : value_sets.size() - set];
    const Odds odds = find_odds(context_.open, {counter_.types, values, {}, true});
    if (why_sampled.empty()) why_sampled = odds.proof.why_sampled;
    for (size_t i = 0; i < rules_.size() && search.has_budget(); ++i) {
      const auto look_at = [&](const Odds::Example& example) {
        inspect(search.track({example.seed, values, example.picks}));
      };
      const Rule& rule = rules_[i];
      if (!rule.least || odds.counts[i].least < rule.least->count) look_at(odds.examples[i].least);
      if (!rule.most || odds.counts[i].most > rule.most->count) look_at(odds.examples[i].most);
    }
    if (!odds.proof.is_proved()) break;
  }
  const Counts drawn = counter_.count(context_.analysis.map.drawn, {});
  for (size_t i = 0; i < rules_.size(); ++i) judge(i, drawn[i]);
  return why_sampled;
}

void CountChecker::judge(size_t index, uint64_t drawn) {
  const auto& [type, given, least, most] = rules_[index];
  if (!least || !most) return;
  // A rule that names no map is for those that have its type.
  if (given != nullptr && drawn == 0 && most->count == 0 &&
      (given->map.where.file.empty() || given->least == 0)) {
    const bool is_stale = context_.codebase != nullptr ? !context_.codebase->types().find(type.path)
                                                       : context_.others == CheckedWith::nothing;
    if (is_stale || !given->map.where.file.empty()) {
      context_.warn(matches_nothing, nullptr,
                    {type.path, given->where,
                     fmt::format("no roll of {} has any {}", path::name_of(context_.name_in_rules),
                                 type.path)});
    }
    return;
  }
  if (given == nullptr || !given->is_loot) {
    if (least->count == 0)
      report(index, *least, fmt::format("leaves the map with no {}", text_of(type)));
    return;
  }
  const bool has_too_few = std::cmp_less(least->count, given->least);
  if (!has_too_few && std::cmp_less_equal(most->count, given->most)) return;
  const Extreme& extreme = has_too_few ? *least : *most;
  report(index, extreme,
         fmt::format("leaves the map with {} of {}; rolls have {} to {}, and the rules ask for {}",
                     extreme.count, type.path, least->count, most->count, range_of(*given)));
}

// It is put on the first cell whose count is off in that direction, or else on the rule.
void CountChecker::report(size_t index, const Extreme& extreme, const std::string& what) {
  const Rule& rule = rules_[index];
  const TrackedRoll& roll = *extreme.roll;
  const auto count_on = [&](TileId tile) {
    Counts counts(rules_.size());
    counter_.add(tile, {}, counts);
    return counts[index];
  };
  const bool has_too_few = rule.given == nullptr || std::cmp_less(extreme.count, rule.given->least);
  Culprits culprits(context_.analysis, cells_, roll);
  std::optional<Culprit> first;
  std::vector<size_t> needed;
  for (const Coord at : roll.changed) {
    const uint64_t before = count_on(context_.analysis.map.drawn[at]);
    const uint64_t after = count_on(roll.roll.grid[at]);
    if (before == after) continue;
    const Culprit culprit = culprits.of(at);
    if (culprit.placed) needed.push_back(*culprit.placed);
    if (!first && culprit.op != nullptr && (after < before) == has_too_few) first = culprit;
  }
  const Location rule_place =
      rule.given != nullptr ? rule.given->where : Location(context_.project.map_path, 1, 1);
  Finding finding{
      .cause = "", .where = rule_place, .message = "a roll " + what, .cells = {Coord{}}};
  if (first) {
    finding = culprits.finding_for(*first, what, first->cell, "");
    std::ranges::sort(needed);
    if (!needed.empty() && needed.front() != needed.back())
      finding.message += "\n  other sites have a part in it";
  }
  finding.cause = fmt::format("{} of {}", extreme.count, text_of(rule.type));
  const auto shows_it = [&](const TrackedRoll& other) {
    return counter_.count(other.roll.grid, other.roll.turn)[index] == extreme.count;
  };
  context_.warn(rule.given != nullptr && rule.given->is_loot ? loot_range : required_missing,
                first ? first->op : nullptr, std::move(finding),
                [&] { return context_.commands.for_roll(roll, needed, shows_it); });
}

// The check of play shows it each trial roll.
extern const Detector counts_detector{.lints = {&required_missing, &loot_range}};

}  // namespace mapgraft::lint
