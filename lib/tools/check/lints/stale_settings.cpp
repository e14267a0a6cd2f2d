// matches-nothing and unknown-name: what a config, the rules or the options name in vain.
#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/check/check_context.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft::lint {

constexpr Lint matches_nothing{"matches-nothing", Topic::mistakes,
                               "A `Replace` changes nothing in any roll. Or a pattern, a count or "
                               "a waiver in the rules file matches nothing.",
                               "Update it, or remove it."};
constexpr Lint unknown_name{
    "unknown-name", Topic::mistakes,
    "A `when` reads a name that looks like a misspelt tag, or that is missing from [`values` in "
    "the rules file](rules.md#maps). Or you gave `--set` a name that no `when` reads.",
    "Correct the spelling, or add the name to `values`."};

namespace {

// Whether a file of the project holds such an atom, or a trial has made one, or an operation can.
bool can_occur(const CheckContext& context, std::string_view type, bool with_subtypes) {
  const auto fits = [&](std::string_view path) {
    return with_subtypes ? is_a(path, type) : path == type;
  };
  if (std::ranges::any_of(context.project.plan.painted_paths, fits)) return true;
  const TileTable& tiles = context.analysis.editor.tiles;
  bool found = false;
  for (TileId id = 0; id < tiles.size() && !found; ++id) {
    if (tiles.pile(id) != nullptr || !contains(tiles.text(id), type)) continue;
    for_each_atom(tiles.text(id), [&](const Atom& atom) { found = found || fits(atom.path); });
  }
  return found;
}

void check_targets(const CheckContext& context) {
  // Past this many, the search of all tiles for each would take too long.
  constexpr int most_checked = 200;
  int checked = 0;
  const bool has_dice = std::ranges::any_of(context.project.plan.uses_own_dice, is_generator);
  for (const Operation* op : context.project.plan.all) {
    const Paints* paints = std::get_if<Paints>(&op->effect);
    if (paints == nullptr || !paints->targets) continue;
    const auto trial = context.has_met_targets.find(op);
    const bool has_run = trial != context.has_met_targets.end();
    if ((has_run && trial->second) || ++checked > most_checked) continue;
    const auto& [path, with_subtypes, area, box, weights, rewrite] = *paints->targets;
    // `unknown-type` has said that.
    if (context.codebase != nullptr && !context.codebase->types().find(path)) continue;
    std::string why;
    if (!can_occur(context, path, with_subtypes)) {
      why = fmt::format("no roll has {}", path);
      if (!with_subtypes && can_occur(context, path, true)) why += ", only subtypes of it";
    } else if (!area.empty() && !can_occur(context, area, true)) {
      why = fmt::format("no roll has the area {}", area);
    } else if (has_run && context.has_tried_each_variant && !has_dice &&
               !context.project.plan.painted_paths.contains(path)) {
      why = fmt::format("when it runs, there is no {} where it looks", path);
    }
    if (!why.empty())
      context.warn(matches_nothing, op,
                   {"targets", op->info.where, "this operation changes nothing: " + why});
  }
}

// Counts the maps under the rules' folder that fit a pattern, up to two.
class MapCounter {
 public:
  MapCounter(const CheckContext& context, const MapPattern& pattern)
      : files_(context.analysis.request.files),
        base_(path::folder_of(context.project.rules.path)),
        pattern_(pattern) {
    visit(std::string(path::folder_of(pattern.text.substr(0, pattern.text.find('*')))), 0);
  }

  int count = 0;

 private:
  void visit(const std::string& name, size_t depth) {
    const std::string whole = path::join(base_, name);
    // Where it cannot look, any number of maps may be.
    constexpr size_t most_files = 100'000;
    if (!files_.may_read(whole) || ++visited_ > most_files || depth > limits::nesting) count = 2;
    if (count > 1) return;
    if (path::has_extension(name, ".dmm")) {
      count += pattern_.fits(name) ? 1 : 0;
    } else if (files_.kind(whole) == FileKind::folder) {
      for (const std::string& entry : files_.list(whole)) {
        if (!entry.starts_with('.')) visit(path::join(name, entry), depth + 1);
      }
    }
  }

  const Files& files_;
  std::string base_;
  const MapPattern& pattern_;
  size_t visited_ = 0;
};

int count_maps(const CheckContext& context, const MapPattern& pattern) {
  try {
    return MapCounter(context, pattern).count;
  } catch (const Error&) {
    return 2;  // a folder that cannot be listed
  }
}

bool was_looked_for(const CheckContext& context, std::string_view name) {
  return std::ranges::any_of(all_lints(), [&](const Lint* lint) {
    return lint->name == name && context.is_on(*lint) && lint != &matches_nothing &&
           lint != &unknown_name && (context.codebase != nullptr || lint->topic != Topic::code);
  });
}

// Among all the maps of a folder, those with no config would each say the same of the rules.
bool looks_at_rules(const CheckContext& context) {
  return context.is_on(matches_nothing) &&
         (context.others == CheckedWith::nothing || !context.project.plan.operations.empty());
}

void check_patterns(const CheckContext& context) {
  for (const MapPattern* pattern : context.policy.patterns()) {
    if (pattern->fits(context.name_in_rules) || count_maps(context, *pattern) > 0) continue;
    context.warn(matches_nothing, nullptr,
                 {"pattern " + in_quotes(pattern->text), pattern->where,
                  fmt::format("the pattern {} fits no map", in_quotes(pattern->text))});
  }
}

void find_unused_waivers(CheckContext& context) {
  if (!looks_at_rules(context) || context.result().faults() != 0 || !context.has_tried_each_variant)
    return;
  // A waiver that covers other maps too may be there for one of them.
  for (const Waiver& waiver : context.policy.waivers) {
    if (context.has_used(waiver) || !waiver.map.fits(context.name_in_rules) ||
        !was_looked_for(context, waiver.name) || count_maps(context, waiver.map) > 1) {
      continue;
    }
    context.warn(matches_nothing, nullptr,
                 {"waiver " + waiver.name, waiver.map.where,
                  fmt::format("this waiver is not needed: {} has no {} warning{}",
                              path::name_of(context.name_in_rules), waiver.name,
                              waiver.op.empty() ? "" : " in operation " + waiver.op)});
  }
}

// Short names differ by a letter on purpose, and so do numbered ones.
std::string_view near_miss_of(const std::string& name, const std::set<std::string>& known) {
  const std::string_view close =
      nearest(name, {known.begin(), known.end()}, std::min<size_t>(name.size() / 3, 2));
  return without_digits(close) == without_digits(name) ? "" : close;
}

void check_value_names(const CheckContext& context) {
  std::set<std::string> tags;
  for (const auto& [name, values] : config_values(context.project.plan)) tags.insert(name);
  const std::optional<std::set<std::string>>& listed = context.policy.host_values;
  const Values& given = context.analysis.request.options.values;
  const auto is_listed = [&](const std::string& name) { return listed && listed->contains(name); };
  const auto advice = [](std::string_view close) {
    return close.empty() ? "" : fmt::format("\n  did you mean @{}?", close);
  };
  std::set<std::string> read;
  for (const Expression* when : conditions_of(context.project.plan)) {
    for (const std::string& name : when->names()) {
      if (!read.insert(name).second || tags.contains(name) || is_listed(name)) continue;
      std::string_view close = given.contains(name) ? "" : near_miss_of(name, tags);
      if (close.empty() && !listed) continue;
      if (close.empty()) close = near_miss_of(name, *listed);
      context.warn(unknown_name, nullptr,
                   {"@" + name, when->where(),
                    fmt::format("this \"when\" reads @{}, which no variant sets as a tag{}{}", name,
                                listed ? " and the rules' \"values\" lack" : "", advice(close))});
    }
  }
  for (const auto& [name, value] : given) {
    if (read.contains(name)) continue;
    // Among many maps, a value may be meant for another.
    const std::string_view close = near_miss_of(name, read);
    if (context.others != CheckedWith::nothing && close.empty() && (!listed || is_listed(name)))
      continue;
    context.warn(unknown_name, nullptr,
                 {"value " + in_quotes(name),
                  {context.project.map_path, 1, 1},
                  fmt::format("the value {} is set, but no \"when\" reads it{}", in_quotes(name),
                              advice(close))});
  }
}

void find_stale_settings(const CheckContext& context) {
  check_value_names(context);
  if (context.is_on(matches_nothing)) check_targets(context);
  if (looks_at_rules(context)) check_patterns(context);
}

}  // namespace

extern const Detector stale_settings_detector{.lints = {&matches_nothing, &unknown_name},
                                              .find = find_stale_settings,
                                              .review = find_unused_waivers};

}  // namespace mapgraft::lint
