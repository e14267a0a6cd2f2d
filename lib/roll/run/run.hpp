// The main call: a map and options in, the new map and a report out.
#pragma once

#include <optional>
#include <string>

#include "base/buffer.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {

struct RunResult {
  Buffer text;  // it has no bytes after a failure
  std::string report;
  std::optional<Error> error{};
};

// A failure of the run is in the result. Only running out of memory throws.
RunResult run(const Files& files, const std::string& map_path, Options options);

// The result of a run that failed before it had a map or options.
RunResult failed_run(const Error& error);

}  // namespace mapgraft
