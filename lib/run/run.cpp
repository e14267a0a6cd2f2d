#include "run/run.hpp"

#include "formats/dmm/writer.hpp"
#include "run/report.hpp"
#include "run/roller.hpp"
#include "run/unserved_roots.hpp"

namespace mapgraft {
namespace {

// Adds what only the whole run knows.
void complete_error(Error& error, Request& request) {
  if (error.where.file.empty() && error.code != ErrorCode::argument)
    error.where.file = request.map_path;
  if (!error.trail.empty()) error.trail.back() += ", seed " + request.seed;
  if (error.code != ErrorCode::replay) return;
  for (const Warnings::Warning& warning : request.warnings().all()) {
    error.trail.push_back("note: " + warning.text());
  }
}

}  // namespace

RunResult failed_run(const Error& error) { return {{}, write_report(error), error}; }

RunResult run(const Files& files, const std::string& map_path, Options options) {
  // These are declared out here since the report of a failure needs them.
  std::optional<Request> request;
  std::optional<Project> project;
  Roll roll;
  try {
    request.emplace(files, map_path, std::move(options));
    project.emplace(*request, Lines::skip);
    if (request->options.modules.value_or(false))
      warn_of_unserved_root(*project, request->warnings());
    Roller roller = Roller::for_one_roll(*project);
    roll = roller.roll(*request);
    if (roll.error) throw Error(*roll.error);
    Buffer text = write_tgm(roller.finish(roll, request->warnings()), request->warnings());
    return {std::move(text), write_report(*request, roll.choices, nullptr)};
  } catch (Error& error) {
    if (!request) return failed_run(error);
    complete_error(error, *request);
    return {{}, write_report(*request, roll.choices, &error), error};
  }
}

}  // namespace mapgraft
