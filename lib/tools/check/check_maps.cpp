#include "base/lookup.hpp"
#include "base/path.hpp"
#include "roll/run/config_files.hpp"
#include "roll/run/log_line.hpp"
#include "tools/check/check.hpp"
#include "tools/check/check_context.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

CheckResult check_map(const Files& files, const std::string& path, const CheckOptions& options,
                      CodebaseCache& cache) {
  std::string command;
  const auto note_command = [&](const Request& request) {
    command = run_command_for(request, "", request.options.values, {});
  };
  try {
    OpenProject open(files, path, options.run, &cache, note_command);
    note_command(open.request);
    return check_project(open, options.wants_all        ? CheckedWith::all_maps
                               : options.is_one_of_many ? CheckedWith::other_maps
                                                        : CheckedWith::nothing);
  } catch (const Error& error) {
    Finding fault = Finding::of(error);
    fault.command = command;
    CheckResult result{path};
    result.add(std::move(fault));
    return result;
  }
}

// A folder with nothing to check is more often a wrong path or flag than good news.
CheckResult nothing_under(const std::string& folder, const CheckOptions& options) {
  const bool has_modules = options.run.modules.value_or(true);
  const char* why = options.wants_all ? "there is no map under this folder"
                    : has_modules     ? "no map under this folder has a config or loads modules"
                                      : "no map under this folder has a config";
  const char* advice =
      options.wants_all ? ""
      : has_modules
          ? "a submap or a module goes with the map that uses it; for plain maps, pass --all or "
            "--base"
          : "a submap goes with the map that uses it; for plain maps, pass --all or --base";
  CheckResult result{folder};
  result.add(Finding::of(Error(
      ErrorCode::file, {folder},
      fmt::format("nothing was checked: {}, but for any that the rules exclude", why), advice)));
  return result;
}

std::vector<CheckResult> check_maps(const Files& files, const std::string& path,
                                    CheckOptions options, CodebaseCache& cache) {
  options.run.refuse_picks("a check covers");
  options.is_one_of_many = options.is_one_of_many || files.kind(path) == FileKind::folder;
  if (files.kind(path) == FileKind::folder) options.run.found_in = path;
  options.run = reading_game_into(std::move(options.run), cache);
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
  if (results.empty()) results.push_back(nothing_under(path, options));
  add_left_out(left_out, results);
  return results;
}

}  // namespace

CheckResult check_config(const Files& files, const std::string& config, const CheckOptions& options,
                         CodebaseCache& cache) {
  const std::string map = path::with_extension(config, ".dmm");
  if (files.kind(map) != FileKind::missing) return check_map(files, map, options, cache);
  CheckResult result{config};
  Request request(files, map, options.run);
  try {
    request.inputs.read(config);
    const Rules rules = load_rules(request);
    Finding finding{
        "config",
        {config, 1, 1},
        fmt::format("this config is never read: there is no {} beside it", path::name_of(map))};
    if (apply_level(lint::config_without_map, rules.policy, finding) &&
        rules.policy.waivers_of(finding.name, map_name_in(rules, request), "").empty())
      result.add(std::move(finding));
  } catch (const Error& error) {
    result.add(Finding::of(error));
  }
  return result;
}

void add_left_out(const Warnings& left_out, std::vector<CheckResult>& results) {
  for (const Warnings::Warning& warning : left_out.all()) {
    results.push_back({warning.where.file});
    results.back().add_warning(lint::run_warning.name, {warning.key, warning.where, warning.cause});
  }
}

CheckOptions::CheckOptions(Fields& fields)
    : run(fields),
      format(read_finding_format(fields)),
      wants_all(fields.boolean_or("all", false)),
      is_one_of_many(fields.boolean_or("one_of_many", false)),
      new_baseline(path::from_host(fields.text_or("new_baseline"))) {
  run.has_modules_by_default = true;
  const std::optional<Setting> setting = fields.find("baseline");
  if (setting && setting->is(Json::Kind::boolean)) {
    finds_baseline = setting->boolean();
  } else if (setting) {
    baseline = path::from_host(setting->text());
  }
}

std::optional<Baseline> CheckOptions::read_baseline(const Files& files,
                                                    const std::string& path) const {
  std::string file = baseline;
  if (finds_baseline) {
    const std::string folder(files.kind(path) == FileKind::folder ? path : path::folder_of(path));
    file =
        find_above(RootedFiles(files, run.permission_for(files, path)), folder, baseline_file_name);
  }
  return file.empty() ? std::nullopt : std::optional(Baseline::read(files, file));
}

CheckResult check_project(OpenProject& open, CheckedWith others,
                          const std::optional<OtherVersion>& other) {
  CheckContext context(open, others);
  const Progress& progress = open.request.options.progress;
  progress.tell("looking for rolls that fail");
  find_faults(context);
  context.note_rules("mistakes");
  find_play_problems(context);
  if (other) find_problems_of_change(context, *other);
  progress.tell("looking for mistakes");
  for (const Detector* detector : all_detectors()) {
    if (detector->find != nullptr) detector->find(context);
  }
  for (const Detector* detector : all_detectors()) {
    if (detector->review != nullptr) detector->review(context);
  }
  context.result().recipes = std::move(context.commands.recipes);
  return std::move(context.result());
}

std::vector<CheckResult> check_path(const Files& files, const std::string& path,
                                    const CheckOptions& options, CodebaseCache& cache) {
  std::optional<Baseline> old = options.read_baseline(files, path);
  std::vector<CheckResult> results = check_maps(files, path, options, cache);
  for (size_t i = 0; old && i < results.size(); ++i) old->apply(results[i]);
  return results;
}

Output report_check(const Files& files, const std::vector<CheckResult>& results,
                    const CheckOptions& options) {
  JsonWriter report;
  write_results(report.begin_object(), results);
  if (!options.new_baseline.empty()) {
    Baseline today(files, options.new_baseline);
    today.add(results);
    report.key("baseline").raw(today.text(""));
  }
  return {write_results(results, options.format), report.end_object().take()};
}

}  // namespace mapgraft
