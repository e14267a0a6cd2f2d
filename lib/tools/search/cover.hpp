// Finds few rolls that together have every variant that can come.
#pragma once

#include <string>
#include <vector>

#include "base/output.hpp"
#include "tools/search/search.hpp"

namespace mapgraft {

struct Cover {
  struct OneRoll {
    std::string seed;
    Values values;
    std::vector<Choice> choices;
  };
  struct Missed {
    const Insertion* insertion;
    const Variant* variant;
    bool is_proved;  // that no roll that succeeds can have it
  };

  std::vector<OneRoll> rolls;
  size_t variants = 0;  // that they have
  std::vector<Missed> missed;
  bool may_fail = false;       // some variant does not fit a site that it could be drawn for
  std::optional<Error> error;  // of a roll that failed
};

Cover find_cover(OpenProject& open);

// The whole call, in cover_report.cpp.
Output report_cover(const Files& files, const std::string& path, Options options);

}  // namespace mapgraft
