// Whether mapgraft.types.json is there when a roll needs it, and still agrees with the codebase.
#include "base/path.hpp"
#include "check/families.hpp"
#include "run/command_line.hpp"

namespace mapgraft {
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

}  // namespace

void find_stale_types(CheckContext& context, const Codebase& codebase) {
  const Request& request = context.analysis.request;
  const Project& project = context.project;
  const std::string path =
      find_types_file(request.files, request.inputs.folder(), request.options.types);
  const auto warn = [&](Location where, std::string_view cause) {
    context.warn(lint::types_stale, nullptr,
                 {std::move(where), fmt::format("{}\n  run `{}`, and commit that file", cause,
                                                command_to_write(context, codebase, path))});
  };
  for (const auto& [root, guess] : project.plan.guessed_config_files) {
    const std::optional<dm::TypeId> type = codebase.types().find(root);
    if (!type) continue;
    const std::string known = codebase.value(*type, "config_file").value_or(dm::Constant{}).text;
    if (path::normal(path::with_slashes(known)) == guess) continue;
    warn({project.map_path, 1, 1}, fmt::format("for want of a types file, the config_file of {} is "
                                               "taken to be {}, but in the code it is {}",
                                               root, in_quotes(guess), in_quotes(known)));
  }
  if (path.empty()) {
    if (project.plan.first_turner == nullptr) return;
    return warn(
        project.plan.first_turner->info.where,
        fmt::format("a roll can turn, but there is no {}, so the turn would not know the types",
                    types_file_name));
  }
  try {
    const TypesFile* loaded = project.rules.types.code();
    const TypesFile read =
        loaded != nullptr ? TypesFile() : TypesFile(Source::read(request.files, path));
    const std::vector<std::string_view> changed =
        (loaded != nullptr ? *loaded : read)
            .differences(codebase.summary(request.files, project.rules.path).file);
    if (changed.empty()) return;
    warn({path, 1, 1},
         fmt::format("this file does not agree with the code and the rules on {}, such as {}",
                     count_of(changed.size(), "type"), changed[0]));
  } catch (const Error& error) {
    warn(error.where, error.cause);
  }
}

}  // namespace mapgraft
