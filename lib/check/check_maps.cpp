#include "base/path.hpp"
#include "base/text.hpp"
#include "check/check.hpp"
#include "check/families.hpp"
#include "run/command_line.hpp"
#include "run/config_files.hpp"

namespace mapgraft {
namespace {

CheckResult check_map(const Files& files, const std::string& path, Options options) {
  if (!options.seed) options.seed = "1";
  Request request(files, path, std::move(options));
  try {
    const Project project(request, Lines::keep);
    Roller roller(project);
    Analysis analysis(request, project, roller);
    return check_project(analysis, request.warnings());
  } catch (const Error& error) {
    Finding fault = Finding::of(error);
    fault.command = run_command_for(request, "", request.options.values, {});
    CheckResult result{path};
    result.add(std::move(fault));
    return result;
  }
}

CheckResult check_config(const Files& files, const std::string& config, const Options& options) {
  const std::string map = path::with_extension(config, ".dmm");
  if (files.kind(map) != FileKind::missing) return check_map(files, map, options);
  CheckResult result{config};
  Request request(files, map, options);
  try {
    request.inputs.read(config);
    const Rules rules = load_rules(request);
    if (rules.policy.waives(lint::config_without_map, map_name_in(rules, request), ""))
      return result;
    result.add_warning(
        lint::config_without_map,
        {{config, 1, 1},
         fmt::format("this config is never read: there is no {} beside it", path::name_of(map))});
  } catch (const Error& error) {
    result.add(Finding::of(error));
  }
  return result;
}

}  // namespace

CheckResult check_project(Analysis& analysis, Warnings& run_warnings) {
  CheckContext context(analysis, run_warnings);
  find_faults(context);
  find_run_warnings(context);
  find_mistakes(context);
  find_guideline_breaches(context);
  return std::move(context.result);
}

std::vector<CheckResult> check_maps(const Files& files, const std::string& path,
                                    const Options& options) {
  if (!options.picks.empty() || options.replay) {
    throw Error(ErrorCode::argument, {},
                "a check covers every roll, so it takes no pick and no replay");
  }
  const RootedFiles rooted(files, options.root);
  Warnings left_out;
  std::vector<CheckResult> results;
  for (const std::string& file : files.kind(path) == FileKind::folder
                                     ? find_configured(rooted, path, left_out)
                                     : std::vector{path}) {
    results.push_back(path::has_extension(file, ".jsonc") ? check_config(files, file, options)
                                                          : check_map(files, file, options));
  }
  for (const Warnings::Warning& warning : left_out.all()) {
    results.push_back({warning.where.file});
    results.back().add_warning(lint::run_warning, {warning.where, warning.cause});
  }
  return results;
}

}  // namespace mapgraft
