// What the fuzz targets share. Each is a function that asserts more than "no crash".
#pragma once

#include <cstdio>
#include <cstdlib>

#include "support/random_project.hpp"

namespace mapgraft::test {

// Makes a target known to main.cpp, under the name of its file.
struct FuzzTarget {
  using Function = void (*)(const std::string& input);
  FuzzTarget(const char* name, Function function);
};

// Steers a generator by the input's bytes, one for each number. The input must outlive it.
inline Below below_from(const std::string& input) {
  return [&input, next = size_t{0}](int bound) mutable {
    return (next < input.size() ? static_cast<unsigned char>(input[next++]) : 1) % bound;
  };
}

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

// A failure must have a reason, and it must not be ours.
inline void require_sound(const Answer& answer) {
  require(answer.ok == answer.error.empty(), "a result or an error");
  require(!answer.error_json.starts_with(R"({"code":"internal")"), "no internal error");
  require(answer.report.find("findings") == nullptr || !contains(answer.found(), "internal"),
          "no internal fault");
}

// A run's text is a clean map, and its report replays it.
inline void require_replayable(const Project& project, const Answer& answer,
                               const char* map = "map.dmm") {
  require_sound(answer);
  if (!answer.ok) return;
  require(rewrite(answer.text).text == answer.text, "the result reads back as itself");
  if (answer.report_text.size() < 1'000'000) {
    require(
        project.run(R"("seed": "other", "replay": )" + answer.report_text, map).text == answer.text,
        "a replay gives the same bytes");
  }
}

}  // namespace mapgraft::test
