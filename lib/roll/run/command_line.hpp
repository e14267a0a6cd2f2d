// The `mapgraft run` command that gives a roll.
#pragma once

#include <string>
#include <vector>

#include "roll/engine/choice.hpp"
#include "roll/run/request.hpp"

namespace mapgraft {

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
