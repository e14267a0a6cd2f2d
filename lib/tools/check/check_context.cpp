#include "tools/check/check_context.hpp"

#include "game/families.hpp"

namespace mapgraft {

namespace {

// Where the family is not known, the map's own types may show that it is another.
bool may_be_paradise(const Project& project, const Family* family) {
  if (family != nullptr) return family->has_submap_guidelines;
  const TileTable& tiles = project.map.tiles;
  for (TileId tile = 0; tile < tiles.size(); ++tile) {
    if (has_atom(tiles.text(tile), [](const Atom& it) { return rules_out_guidelines(it.path); }))
      return false;
  }
  return true;
}

}  // namespace

bool apply_level(const Lint& lint, const WarningPolicy& policy, Finding& finding) {
  const WarningPolicy::Level level = policy.level_of(lint.name).value_or(lint.level);
  finding.name = lint.name;
  finding.is_error = level == WarningPolicy::Level::error;
  finding.help = fmt::format("docs/check.md#{}", lint.name);
  return level != WarningPolicy::Level::off;
}

CheckContext::CheckContext(OpenProject& its_open, CheckedWith its_others)
    : open(its_open),
      codebase(open.codebase().codebase.get()),
      analysis(open.analysis()),
      project(open.project),
      policy(project.rules.policy),
      others(its_others),
      name_in_rules(map_name_in(project.rules, open.request)),
      is_station(policy.is_station(name_in_rules, open.request.files.absolute(project.map_path))),
      types(open.types()),
      follows_guidelines(
          policy.asks_for_guidelines() ||
          (project.game_rooms.system.empty() && may_be_paradise(project, types.family()))),

      classifier(types),
      commands(open),
      run_warnings(open.request.warnings()),
      result_{project.map_path} {
  result_.is_rolled = !project.plan.operations.empty();
  for (const Lint* lint : all_lints()) {
    if (!is_on(*lint)) result_.switched_off.push_back(lint->name);
  }
}

bool CheckContext::is_on(const Lint& lint) const {
  return policy.level_of(lint.name).value_or(lint.level) != WarningPolicy::Level::off;
}

bool CheckContext::admits(const Lint& lint, const Operation* op, Finding& finding) const {
  if (!apply_level(lint, policy, finding)) return false;
  if (op != nullptr) finding.op = op->info.name();
  if (const auto waivers = policy.waivers_of(lint.name, name_in_rules, finding.op);
      !waivers.empty()) {
    used_waivers_.insert(waivers.begin(), waivers.end());
    waived_.insert(fmt::format("{} {} {}", lint.name, finding.where.file,
                               finding.cells.empty() ? finding.message : finding.cause));
    result_.waived = waived_.size();
    return false;
  }
  return true;
}

void CheckContext::warn(const Lint& lint, const Operation* op, Finding finding,
                        const std::function<std::string()>& find_command) const {
  if (!admits(lint, op, finding)) return;
  if (find_command && result_.find_like(finding) == nullptr && result_.has_room_for(finding))
    finding.command = find_command();
  result_.add(std::move(finding));
}

void CheckContext::fail(const Lint& lint, Finding finding) const {
  finding.help = fmt::format("docs/check.md#{}", lint.name);
  result_.add_fault(lint.name, std::move(finding));
}

void CheckContext::note_rules(std::string_view name, std::string_view why_left_out) const {
  result_.rule_sets.push_back({name, std::string(why_left_out)});
}

void CheckContext::note_what_the_game_lacks() const {
  const Family* family = types.family();
  if (family != nullptr && !family->simulates_air)
    note_rules("air", "this game does not simulate it");
  if (family != nullptr && !family->lays_cables) note_rules("cables", "this game needs none");
}

bool CheckContext::is_marker(std::string_view path) const {
  return project.plan.has_marker(path) || classifier.role(path) == Role::marker;
}

}  // namespace mapgraft
