// Whether mapgraft.types.json is there when a roll needs it, and still agrees with the codebase.
#include "base/lookup.hpp"
#include "base/path.hpp"
#include "roll/run/log_line.hpp"
#include "roll/run/rules_file.hpp"
#include "tools/check/check_context.hpp"

namespace mapgraft::lint {

constexpr Lint types_stale{
    "types-stale", Topic::code,
    "[`mapgraft.types.json`](codebase.md#the-types-file) is out of date. For a map that turns "
    "something or loads modules, this is a fault. So is a missing file, if a server would need it.",
    "Write it again with `mapgraft types --write`."};

namespace {

// The command that writes the types file that this map needs. `path` is the one that it has, or "".
std::string command_to_write(const CheckContext& context, const Codebase& codebase,
                             std::string path) {
  const Request& request = context.analysis.request;
  const Files& files = request.files;
  const std::string& rules = context.project.rules.path;
  std::string command = "mapgraft types " + shell_word(codebase.dme);
  if (files.absolute(rules) != files.absolute(rules_for_summary(files, codebase.dme, ""))) {
    command += " --rules " + shell_word(rules);
    // A folder with rules of its own gets a types file of its own, which is then the nearest.
    const std::string folder = files.absolute(std::string(path::folder_of(rules)));
    const bool is_shared = path.empty() || !path::is_within(files.absolute(path), folder);
    if (is_shared && request.options.rules.empty() && request.options.types.empty())
      path = path::join(path::folder_of(rules), types_file_name);
  }
  for (const auto& [name, value] : codebase.defines) {
    const auto in_rules = context.project.rules.defines.find(name);
    if (in_rules != context.project.rules.defines.end() && in_rules->second == value) continue;
    command += " --define " + shell_word(fmt::format("{}={}", name, value));
  }
  return command + (path.empty() ? " --write" : " --write " + shell_word(path));
}

void find_stale_types(const CheckContext& context) {
  // Among all the maps of a folder, those with no config would each say the same.
  if (context.others == CheckedWith::all_maps && context.project.plan.operations.empty()) return;
  const Codebase* codebase = context.codebase;
  const Request& request = context.analysis.request;
  const Project& project = context.project;
  const Plan& plan = project.plan;
  const std::string path =
      find_types_file(request.files, request.inputs.folder(), request.options.types);
  // With no config, the game's own loader loads a map's modules, unless the rules have us do it.
  const bool do_modules_need_it =
      plan.modules_need_types &&
      (!path.empty() || !project.has_implied_config || project.rules.modules == true);
  const bool is_needed = plan.first_turner != nullptr || do_modules_need_it;
  const auto report = [&](Location where, std::string_view cause) {
    Finding finding{"types", std::move(where),
                    fmt::format("{}\n  run `{}`, and commit that file", cause,
                                codebase != nullptr ? command_to_write(context, *codebase, path)
                                                    : "mapgraft types --write")};
    if (!is_needed) return context.warn(types_stale, nullptr, std::move(finding));
    context.fail(types_stale, std::move(finding));
  };

  if (path.empty()) {
    if (!is_needed || !has_game(request, project.rules)) return;
    const bool turns = plan.first_turner != nullptr;
    return report((turns ? plan.first_turner : plan.operations[0].get())->info.where,
                  lack_of_types_file(turns ? TypesFor::turning : TypesFor::modules) +
                      ", and a server cannot read the code");
  }
  if (codebase == nullptr) return;
  try {
    const TypesFile* loaded = project.rules.types.code();
    const TypesFile read =
        loaded != nullptr ? TypesFile() : TypesFile(Source::read(request.files, path));
    const std::vector<std::string_view> changed =
        (loaded != nullptr ? *loaded : read)
            .differences(codebase->summary(request.files, project.rules.path).file);
    if (changed.empty()) return;
    report({path, 1, 1},
           fmt::format("this file does not agree with the code and the rules on {}, such as {}",
                       count_of(changed.size(), "type"), changed[0]));
  } catch (const Error& error) {
    report(error.where, error.cause);
  }
}

}  // namespace

extern const Detector stale_types_detector{.lints = {&types_stale}, .find = find_stale_types};

}  // namespace mapgraft::lint
