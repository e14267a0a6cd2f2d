// What the command adds for a person at a terminal: a line of progress, and colour.
#pragma once

#include <string>
#include <string_view>

#include "commands.hpp"

namespace cli {

// While it lives, this thread's long calls show their progress on standard error. A terminal has
// one line that is written over. A log gets a line every few seconds, so a quick call adds nothing
// to it.
class ProgressDisplay {
 public:
  ProgressDisplay(const Arguments& arguments, const std::string& path);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

 private:
  std::string name_;
};

// Call it before writing anything else.
void clear_progress() noexcept;

// The text of a check, with its findings in colour if standard output is a terminal that wants
// that.
std::string with_colour(std::string_view findings);

}  // namespace cli
