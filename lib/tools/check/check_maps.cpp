#include "base/path.hpp"
#include "base/text.hpp"
#include "roll/run/command_line.hpp"
#include "roll/run/config_files.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/check.hpp"
#include "tools/check/families.hpp"

namespace mapgraft {
namespace {

CheckResult check_map(const Files& files, const std::string& path, const CheckOptions& options,
                      CodebaseCache& cache) {
  Options run = options.run;
  if (!run.seed) run.seed = "1";
  Request request(files, path, std::move(run));
  try {
    const Project project(request, Lines::keep);
    const FoundCodebase found = find_codebase(request, project.rules, cache);
    Roller roller(project);
    Analysis analysis(request, project, roller);
    const CheckedWith others = options.wants_all        ? CheckedWith::all_maps
                               : options.is_one_of_many ? CheckedWith::other_maps
                                                        : CheckedWith::nothing;
    return check_project(analysis, request.warnings(), found, others);
  } catch (const Error& error) {
    Finding fault = Finding::of(error);
    fault.command = run_command_for(request, "", request.options.values, {});
    CheckResult result{path};
    result.add(std::move(fault));
    return result;
  }
}

CheckResult check_config(const Files& files, const std::string& config, const CheckOptions& options,
                         CodebaseCache& cache) {
  const std::string map = path::with_extension(config, ".dmm");
  if (files.kind(map) != FileKind::missing) return check_map(files, map, options, cache);
  CheckResult result{config};
  Request request(files, map, options.run);
  try {
    request.inputs.read(config);
    const Rules rules = load_rules(request);
    const WarningPolicy::Level level = rules.policy.level_of(lint::config_without_map);
    if (level == WarningPolicy::Level::off ||
        !rules.policy.waivers_of(lint::config_without_map, map_name_in(rules, request), "")
             .empty()) {
      return result;
    }
    result.add_warning(
        lint::config_without_map,
        {.where = {config, 1, 1},
         .message =
             fmt::format("this config is never read: there is no {} beside it", path::name_of(map)),
         .is_error = level == WarningPolicy::Level::error,
         .help = fmt::format("docs/check.md#{}", lint::config_without_map)});
  } catch (const Error& error) {
    result.add(Finding::of(error));
  }
  return result;
}

// By itself a submap file has no rolls, so it would pass whatever its variants do.
void warn_if_submap(CheckContext& context) {
  const std::string& path = context.project.map_path;
  if (!context.project.plan.operations.empty()) return;
  if (const auto map = find_map_that_uses(context.analysis.request.files, path)) {
    context.warn(
        lint::submap_alone, nullptr,
        {{path, 1, 1},
         fmt::format("this file's variants were not tried in place: check {}, which uses them",
                     *map)});
  }
}

// Says what was not checked for want of the code.
void note_unread_code(CheckContext& context, const FoundCodebase& found) {
  if (found.error)
    context.warn(lint::unread_code, nullptr,
                 {found.error->where, Finding::of(*found.error).message});
  context.note_rules("types and sprites", found.codebase ? "" : "there is no codebase");
  if (!found.codebase) {
    context.result.note = "types, vars and sprites were not checked, since " + found.why_none;
    return;
  }
  const std::vector<Warnings::Warning>& gaps = found.codebase->gaps().warnings.all();
  if (gaps.empty()) return;
  context.result.note =
      fmt::format("reading the codebase gave {}, which `mapgraft types` lists; the first is {}",
                  count_of(gaps.size(), "warning"), gaps[0].text());
}

std::vector<CheckResult> check_maps(const Files& files, const std::string& path,
                                    CheckOptions options, CodebaseCache& cache) {
  options.run.refuse_picks("a check covers");
  options.is_one_of_many = options.is_one_of_many || files.kind(path) == FileKind::folder;
  if (files.kind(path) == FileKind::folder) options.run.found_in = path;
  options.run = reading_code(std::move(options.run), cache);
  const RootedFiles rooted(files, options.run.permission_for(files, path));
  Warnings left_out;
  std::vector<CheckResult> results;
  for (const std::string& file :
       files.kind(path) == FileKind::folder
           ? find_maps(rooted, path, options.run, options.wants_all, left_out)
           : std::vector{path}) {
    results.push_back(path::has_extension(file, ".jsonc")
                          ? check_config(files, file, options, cache)
                          : check_map(files, file, options, cache));
  }
  add_left_out(left_out, results);
  return results;
}

}  // namespace

void add_left_out(const Warnings& left_out, std::vector<CheckResult>& results) {
  for (const Warnings::Warning& warning : left_out.all()) {
    results.push_back({warning.where.file});
    results.back().add_warning(lint::run_warning, {warning.where, warning.cause});
  }
}

CheckOptions::CheckOptions(Fields& fields)
    : run(fields),

      format(read_finding_format(fields)),
      wants_all(fields.boolean_or("all", false)),
      is_one_of_many(fields.boolean_or("one_of_many", false)),
      baseline(path::from_host(fields.text_or("baseline"))),
      new_baseline(path::from_host(fields.text_or("new_baseline"))) {}

CheckResult check_project(Analysis& analysis, Warnings& run_warnings, const FoundCodebase& found,
                          CheckedWith others) {
  CheckContext context(analysis, run_warnings, found.codebase.get());
  context.is_one_of_many = others != CheckedWith::nothing;
  const Progress& progress = analysis.request.options.progress;
  progress.tell("looking for rolls that fail");
  find_faults(context);
  context.note_rules("mistakes");
  find_play_problems(context);
  progress.tell("looking for mistakes");
  find_run_warnings(context);
  find_mistakes(context);
  if (others == CheckedWith::nothing) warn_if_submap(context);
  find_box_mistakes(context);
  find_bare_names(context);
  find_guideline_breaches(context);
  note_unread_code(context, found);
  // Among all the maps of a folder, those with no config would each say the same of the types file.
  if (others != CheckedWith::all_maps || !context.project.plan.operations.empty())
    find_stale_types(context, found.codebase.get());
  if (found.codebase) find_unknown_names(context, *found.codebase);
  find_stale_settings(context);
  context.result.recipes = std::move(context.commands.recipes);
  return std::move(context.result);
}

Output report_check(const Files& files, const std::string& path, const CheckOptions& options,
                    CodebaseCache& cache) {
  std::optional<Baseline> old;
  if (!options.baseline.empty()) old.emplace(Baseline::read(files, options.baseline));
  std::vector<CheckResult> results = check_maps(files, path, options, cache);
  Baseline today(files, options.new_baseline);
  for (CheckResult& result : results) {
    if (!options.new_baseline.empty()) today.add(result);
    if (old) old->apply(result);
  }
  JsonWriter report;
  write_results(report.begin_object(), results);
  if (!options.new_baseline.empty()) today.write(report.key("baseline"));
  return {write_results(results, options.format), report.end_object().take()};
}

}  // namespace mapgraft
