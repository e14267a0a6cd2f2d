#include "roll/run/run.hpp"

#include <algorithm>

#include "map/dmm/writer.hpp"
#include "roll/run/project.hpp"
#include "roll/run/report.hpp"
#include "roll/run/roller.hpp"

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

bool is_as_drawn(const Removals& removals, const Roll& roll) {
  const auto does_nothing = [](const Choice& choice) {
    return !choice.skipped.empty() || (!choice.site && choice.turn && choice.turn->is_none()) ||
           !choice.branches.empty() || std::holds_alternative<Sets>(choice.op->effect);
  };
  return removals.is_empty() && std::ranges::all_of(roll.choices, does_nothing);
}

// A server then loads the plain map, and the game's own loader has room for the whole module.
void require_whole_modules(const Roll& roll) {
  for (const Choice& choice : roll.choices) {
    if (!choice.warning.empty())
      throw Error(ErrorCode::bounds, choice.variant->where(), choice.warning);
  }
}

// A game is given no other layout than it has to be.
Buffer text_of(Roller& roller, Roll& roll, Request& request) {
  Map map = roller.finish(roll);
  if (request.options.is_for_byond) {
    if (is_as_drawn(roller.editor().removals(), roll)) return std::move(map.file);
    if (needs_classic_layout(map)) return write_classic(map, request.warnings());
  }
  return write_tgm(std::move(map), request.warnings());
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
    if (request->options.modules.value_or(false) || !project->game_rooms.system.empty())
      warn_of_rooms_left_out(*project, request->warnings());
    Roller roller(*project, *request);
    roll = roller.roll(*request);
    if (roll.error) throw Error(*roll.error);
    if (request->options.is_for_byond) require_whole_modules(roll);
    Buffer text = text_of(roller, roll, *request);
    return {std::move(text), write_report(*request, roll.choices, nullptr)};
  } catch (Error& error) {
    if (!request) return failed_run(error);
    complete_error(error, *request);
    return {{}, write_report(*request, roll.choices, &error), error};
  }
}

}  // namespace mapgraft
