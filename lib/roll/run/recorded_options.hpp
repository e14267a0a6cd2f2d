// The options that say which files make a project, and how they are read. A host's JSON, the
// report, the log line, a replay and a printed command all take them from this one table.
#pragma once

#include <span>
#include <string>

#include "base/words.hpp"
#include "roll/run/options.hpp"

namespace mapgraft {

struct RecordedOption {
  enum class Kind { path, on_off, word };

  std::string_view name;
  Kind kind;
  // As text. It is "" if the option is not given.
  std::string (*get)(const Options&);
  void (*set)(Options&, const std::string&);
  Words words{};  // all that it may be, unless it is a path

  // The text of this option in a host's options or in a report, or "".
  std::string read(Fields& fields) const;
};

std::span<const RecordedOption> recorded_options();

}  // namespace mapgraft
