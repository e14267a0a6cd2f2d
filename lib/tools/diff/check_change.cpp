#include "tools/diff/check_change.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "roll/run/config_files.hpp"
#include "tools/check/baseline.hpp"
#include "tools/diff/map_version.hpp"
#include "tools/diff/sides.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

// The shortest, from the working folder, unless the side is given by an absolute path.
std::string path_in(const DiffSide& side, const std::string& name) {
  const std::string file = side.files.absolute(side.path_of(name));
  return path::is_absolute(side.top) ? file : path::relative(file, side.files.absolute(""));
}

class ChangeChecker {
 public:
  ChangeChecker(Sides& sides, const CheckOptions& options)
      : sides_(sides), options_(options), exclusions_(sides.after.files, options.run) {}

  void check(MapVersion& before, MapVersion& after) {
    if (!after.open && !after.error) return;  // it is gone
    const CheckedWith others = options_.wants_all ? CheckedWith::all_maps : CheckedWith::other_maps;
    CheckResult& result = results.emplace_back(findings_of(after, others, before.as_other(false)));
    if (after.open && !before.as_other(false))
      result.rule_sets.push_back({"play against the old map", "that cannot be read"});
    if (std::ranges::all_of(result.findings, &Finding::is_of_change)) return;
    keep_own_findings(result, after, findings_of(before, others, std::nullopt), before, false);
    // The fault is not new, but the change must not seem to have passed.
    if (!after.open && after.error && result.findings.empty()) {
      result.add_warning(
          lint::run_warning.name,
          {"unreadable", after.error->where,
           "this map was not checked, since it cannot be read, as before the change: " +
               after.error->cause});
    }
  }

  void check_checkouts() {
    options_.run.progress.tell("finding the maps");
    std::vector<NotCompared> not_compared;
    Names changed = sides_.find_changed_files(not_compared);
    Names maps = changed;
    std::erase_if(maps, [](const std::string& name) { return !path::has_extension(name, ".dmm"); });
    find_renames(sides_.before, sides_.after, maps);
    Warnings left_out;
    Names seen;  // the maps with variants, and all that they read
    // New code can break a map that has not changed.
    const bool wants_all = options_.wants_all && !sides_.have_same_code;
    // To find the maps that load modules is to read every map.
    Options search = options_.run;
    if (sides_.have_same_code && sides_.has_no_change_out_of_scope() && !may_be_rooms(changed) &&
        std::ranges::all_of(changed,
                            [&](const std::string& it) { return is_a_map_and_no_module(it); }))
      search.modules = false;
    for (const std::string& map : sides_.find_maps_with_variants(search, wants_all, left_out)) {
      MapVersion before = open(sides_.before, map), after = open(sides_.after, map);
      if (after.open || after.error) seen.insert(map);
      for (const auto& [name, hash] : after.inputs) seen.insert(name);
      // New code cannot break a map that could not be read anyway.
      const bool is_as_unreadable = !before.open && !after.open && !changed.contains(map);
      if (!is_as_unreadable && is_touched(map, changed_inputs(before, after), changed) &&
          !is_excluded(map))
        check(before, after);
    }
    for (const std::string& name : changed) {
      if (!seen.contains(name) && !is_excluded(name)) check_lone_file(name);
    }
    for (const NotCompared& it : not_compared) {
      const std::string file = path_in(sides_.after, it.file);
      if (!is_excluded(it.file))
        results.push_back({.path = file,
                           .note = fmt::format("{} was not checked: {}", file, it.reason),
                           .is_passed_over = true});
    }
    add_left_out(left_out, results);
  }

  std::vector<CheckResult> results;

 private:
  MapVersion open(DiffSide& side, const std::string& name) const {
    return {side, path_in(side, name), options_.run};
  }

  bool is_excluded(const std::string& name) {
    return !sides_.is_named_outright(name) && exclusions_.has(sides_.after.path_of(name));
  }

  // The rooms of other families have no connector to tell them by.
  bool may_be_rooms(const Names& changed) const {
    if (changed.empty()) return false;
    try {
      Options options = options_.run;
      options.is_confined = true;
      Request request(sides_.after.files, path_in(sides_.after, *changed.begin()), options);
      const FoundCodebase found =
          find_codebase(request, load_rules(request), *sides_.after.codebases);
      return !found.codebase || may_have_room_files(*found.codebase);
    } catch (const Error&) {
      return true;
    }
  }

  bool is_a_map_and_no_module(const std::string& name) const {
    // A zero byte is of UTF-16, in which this search would find nothing.
    const auto may_have_connector = [&](const DiffSide& side) {
      const std::optional<Buffer> bytes = side.files.read(side.path_of(name));
      return bytes && (contains(bytes->view(), module_connector) ||
                       contains(bytes->view(), std::string_view("\0", 1)));
    };
    return path::has_extension(name, ".dmm") && !may_have_connector(sides_.before) &&
           !may_have_connector(sides_.after);
  }

  bool is_touched(const std::string& map, const Names& inputs, const Names& changed) const {
    const auto is_in_scope = [&](const std::string& name) { return sides_.is_in_scope(name); };
    if (!is_in_scope(map) && !is_in_scope(path::with_extension(map, ".jsonc")))
      return std::ranges::any_of(inputs, is_in_scope);
    // A config with a wrong extension is among no map's inputs.
    const auto is_beside = [&](const std::string& name) {
      return name.starts_with(path::with_extension(map, "."));
    };
    return !inputs.empty() || !sides_.have_same_code || std::ranges::any_of(changed, is_beside);
  }

  // A plain map, or a config or a rules file that no map with variants reads.
  void check_lone_file(const std::string& name) {
    const Files& files = sides_.after.files;
    const std::string file = path_in(sides_.after, name);
    if (files.kind(file) == FileKind::missing) {
      const std::string config = path::with_extension(file, ".jsonc");
      if (path::has_extension(name, ".dmm") && files.kind(config) == FileKind::file)
        results.push_back(check_config(files, config, options_, *sides_.after.codebases));
      return;
    }
    if (path::has_extension(name, ".dmm")) {
      MapVersion before = open(sides_.before, name), after = open(sides_.after, name);
      check(before, after);
    } else if (path::name_of(name) == rules_file_name) {
      check_rules(file);
    } else if (path::has_extension(name, ".jsonc") &&
               sides_.before.files.kind(sides_.before.path_of(name)) == FileKind::missing) {
      results.push_back(check_config(files, file, options_, *sides_.after.codebases));
    }
  }

  void check_rules(const std::string& file) {
    try {
      Warnings unused;
      read_rules(sides_.after.files, file, unused);
    } catch (const Error& error) {
      results.emplace_back(CheckResult{file}).add(Finding::of(error));
    }
  }

  Sides& sides_;
  const CheckOptions& options_;
  Exclusions exclusions_;
};

}  // namespace

std::vector<CheckResult> check_change(const DiffInput& before, const DiffInput& after,
                                      const ChangeCheckOptions& options, CodebaseCache& cache) {
  options.run.refuse_picks("a check covers");
  if (!options.new_baseline.empty())
    throw Error(ErrorCode::argument, {},
                "a baseline is written from a whole check, and not from that of a change");
  std::optional<Baseline> baseline = options.read_baseline(after.files, after.path);
  Sides sides(before, after, options.run, options.scope, cache);
  ChangeChecker checker(sides, options);
  if (sides.are_two_maps()) {
    MapVersion old_map(sides.before, before.path, options.run),
        new_map(sides.after, after.path, options.run);
    checker.check(old_map, new_map);
  } else {
    checker.check_checkouts();
  }
  for (size_t i = 0; baseline && i < checker.results.size(); ++i)
    baseline->apply(checker.results[i]);
  return std::move(checker.results);
}

}  // namespace mapgraft
