// What a call gives back: a text for people or for the game, and a report in JSON for programs.
#pragma once

#include <string>

namespace mapgraft {

struct Output {
  std::string text;
  std::string report;
};

}  // namespace mapgraft
