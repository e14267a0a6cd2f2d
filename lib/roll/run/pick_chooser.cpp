#include "roll/run/pick_chooser.hpp"

#include "base/text.hpp"
#include "roll/engine/context.hpp"

namespace mapgraft {
namespace {

std::string describe(const DecisionName& name) {
  const std::string op = "operation " + name.first;
  return name.second ? fmt::format("the site ({}) of {}", name.second->text(), op) : op;
}

}  // namespace

std::string without_passes(std::string_view label) {
  std::vector<std::string_view> parts = split(label, '/');
  for (std::string_view& part : parts) part = part.substr(0, part.find('#'));
  return joined(parts, "/");
}

PickChooser::PickChooser(SeededChooser dice, const std::vector<Pick>& picks, const Replay* replay,
                         const Plan& plan)
    : SeededChooser(std::move(dice)), replay_(replay) {
  if (picks.empty()) return;
  std::set<std::string, std::less<>> names;
  for (const Operation* op : plan.all) {
    names.insert({op->info.name(), std::to_string(op->info.number)});
  }
  for (const auto& op : plan.operations) outermost_ids_.insert(op->info.id);
  for (const Pick& pick : picks) {
    const ForcedChoice forced{ForcedChoice::Source::pick, pick.choice, !pick.site};
    const std::string plain = without_passes(pick.op);
    for (const std::string_view part : split(plain, '/')) {
      if (!names.contains(part)) {
        forced.fail("there is no operation " + in_quotes(pick.op),
                    suggest(part, {names.begin(), names.end()}));
      }
    }
    picks_.insert_or_assign({pick.op, pick.site}, forced);
  }
}

const ForcedChoice* PickChooser::find(const std::map<DecisionName, ForcedChoice>& choices,
                                      const DecisionName& name) {
  const auto found = choices.find(name);
  return found == choices.end() ? nullptr : *used_.insert(&found->second).first;
}

// A pick can name an operation in several ways, and the most exact pick wins.
const ForcedChoice* PickChooser::find_pick(const Decision& decision) {
  const OperationInfo& info = decision.op->info;
  const std::string_view outer = decision.label.substr(0, decision.label.rfind('/') + 1);
  std::vector<std::string> names;
  for (const std::string_view start : {outer, decision.outer_positions}) {
    names.push_back(fmt::format("{}{}", start, info.name()));
    names.push_back(fmt::format("{}{}", start, info.number));
  }
  for (size_t i = 0, exact = names.size(); i < exact; ++i) {
    names.push_back(without_passes(names[i]));
  }
  // A bare id reaches an inner operation too, unless an outermost one has the same id.
  if (!info.id.empty() && !outermost_ids_.contains(info.id)) names.push_back(info.id);

  // Every pick that fits is looked up, so that those that lose still count as used.
  const ForcedChoice* best = nullptr;
  for (const std::optional<Coord>& site : {decision.site, std::optional<Coord>()}) {
    for (const std::string& name : names) {
      const ForcedChoice* pick = find(picks_, {name, site});
      if (best == nullptr) best = pick;
    }
    // With a site, the name of a ModularMaps stands for whichever of its keys is there.
    const Inserts* inserts = std::get_if<Inserts>(&decision.op->effect);
    if (!site || inserts == nullptr || inserts->insertion->module_key.empty()) continue;
    for (const std::string_view start : {outer, decision.outer_positions}) {
      const ForcedChoice* pick =
          find(picks_, {std::string(start.substr(0, start.size() - 1)), site});
      if (best == nullptr) best = pick;
    }
  }
  return best;
}

const ForcedChoice* PickChooser::forced(const Decision& decision) {
  if (const ForcedChoice* pick = picks_.empty() ? nullptr : find_pick(decision)) return pick;
  if (replay_ == nullptr) return nullptr;
  const DecisionName name{std::string(decision.label), decision.site};
  if (const ForcedChoice* earlier = find(replay_->choices, name)) return earlier;
  if (is_left_out_of_reports(*decision.op) || replay_->is_of_a_failure || !picks_.empty())
    return nullptr;
  ForcedChoice{ForcedChoice::Source::report}.fail("the report has no choice for " + describe(name));
}

const ForcedChoice* PickChooser::replayed(const Choice& choice) const {
  if (replay_ == nullptr) return nullptr;
  const auto found = replay_->choices.find({choice.label, choice.site});
  return found != replay_->choices.end() && used_.contains(&found->second) ? &found->second
                                                                           : nullptr;
}

void PickChooser::require_all_used(Warnings& warnings) const {
  for (const auto& [name, forced] : picks_) {
    if (used_.contains(&forced) || excused_.contains(&forced)) continue;
    if (name.second) {
      forced.fail("this roll does not have " + describe(name),
                  "a report lists the sites of its roll");
    }
    warnings.add({}, fmt::format("the pick for {} was not used: it has no site in this roll",
                                 describe(name)));
  }
  if (replay_ == nullptr || !picks_.empty()) return;
  for (const auto& [name, forced] : replay_->choices) {
    if (!used_.contains(&forced) && forced.skipped != skipped_as_failed) {
      forced.fail("the report has a choice for " + describe(name) +
                  ", which this run does not have");
    }
  }
}

}  // namespace mapgraft
