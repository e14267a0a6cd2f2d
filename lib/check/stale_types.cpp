// Whether mapgraft.types.json is there when a roll needs it, and still agrees with the codebase.
#include "check/families.hpp"
#include "run/command_line.hpp"

namespace mapgraft {

void find_stale_types(CheckContext& context, const Codebase& codebase) {
  const Request& request = context.analysis.request;
  const Project& project = context.project;
  const std::string path =
      find_types_file(request.files, request.inputs.folder(), request.options.types);
  const auto warn = [&](Location where, std::string_view cause) {
    context.warn(
        lint::types_stale, nullptr,
        {std::move(where),
         fmt::format("{}\n  run `mapgraft types {} --write{}`, and commit that file", cause,
                     shell_word(codebase.dme), path.empty() ? "" : " " + shell_word(path))});
  };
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
    const std::string rules = rules_for_summary(request.files, codebase.dme, request.options.rules);
    const std::vector<std::string_view> changed =
        (loaded != nullptr ? *loaded : read)
            .differences(codebase.summary(request.files, rules).file);
    if (changed.empty()) return;
    warn({path, 1, 1}, fmt::format("this file no longer agrees with the code on {}, such as {}",
                                   count_of(changed.size(), "type"), changed[0]));
  } catch (const Error& error) {
    warn(error.where, error.cause);
  }
}

}  // namespace mapgraft
