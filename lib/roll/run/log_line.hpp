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

// In quotes, if a shell would otherwise split or change it.
std::string shell_word(std::string_view text);

// Its words, with the request's own config, rules, dialect and root. An empty seed is left out.
std::vector<std::string> run_words_for(const Request& request, std::string_view seed,
                                       const Values& values, const std::vector<Pick>& picks);

// The same as one line, for a POSIX shell.
std::string run_command_for(const Request& request, std::string_view seed, const Values& values,
                            const std::vector<Pick>& picks);

// The pick that forces a choice, if one is needed.
std::optional<Pick> pick_for(const Choice& choice);

}  // namespace mapgraft
