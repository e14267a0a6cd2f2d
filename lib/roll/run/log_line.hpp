// The line that a server logs for a roll. It holds all that a replay needs:
//
//   mapgraft: maps/m.dmm, seed 4711: room@2,2,1=gun+90, values players=50, dialect paradise, files
//   ...
//
// A comma and a space end each part. Inside a word, a space or any character that means something
// to this format or to a shell is written as % and two hexadecimal digits. So the line can be
// pasted into a command with or without quotes.
#pragma once

#include <string>
#include <vector>

#include "roll/engine/choice.hpp"
#include "roll/run/replay.hpp"
#include "roll/run/request.hpp"

namespace mapgraft {

std::string write_log_line(const Request& request, const std::vector<Choice>& choices,
                           const Error* error);

// Whether the text holds the start of such a line. A logger may have put anything before it.
bool is_log_line(std::string_view text);

struct LoggedRoll {
  std::string map_path;
  Replay replay;
};
LoggedRoll read_log_line(std::string_view text);

}  // namespace mapgraft
