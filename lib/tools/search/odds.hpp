// How often each variant comes at each site, and how many atoms of a type a finished map holds.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "tools/search/search.hpp"
#include "tools/search/type_counter.hpp"

namespace mapgraft {

// A roll that fails has no variants, and the counts of the plain map, which a server then loads.
struct Odds {
  struct OfVariant {
    std::string_view label;  // one of `labels`
    Coord site;
    const Variant* variant;  // null for a site that is skipped
    double chance;           // over all rolls, and not only those that have the site
  };
  struct OfType {
    std::string type;
    uint64_t least = UINT64_MAX;
    double mean = 0;
    uint64_t most = 0;
  };

  // A roll that has a count: the picks that give it, or else a seed that does.
  struct Example {
    std::string seed = "1";
    std::vector<Pick> picks{};
  };
  struct Extremes {
    Example least, most;
  };

  std::shared_ptr<const void> labels;
  std::vector<OfVariant> variants;
  std::vector<OfType> counts;
  std::vector<Extremes> examples;  // one for each count, if they were asked for
  double failure = 0;              // the chance that a roll fails
  std::optional<Error> error;      // of one that does
  Proof proof;
};

struct OddsQuestion {
  std::vector<CountedType> types;
  const Values& values;
  std::optional<int> samples{};  // make that many seeded rolls, even where it could be exact
  bool is_for_check = false;     // give examples and no variants, and take less time
};

Odds find_odds(OpenProject& open, const OddsQuestion& question);

// Rounds away what adding up many fractions has left, such as in 0.9999999999999999.
double tidy_chance(double number);

struct OddsOptions {
  explicit OddsOptions(Fields& fields);

  Options run;
  std::vector<std::string> types;
  std::optional<int> samples;
  bool wants_json = false;
};

// The whole call, in odds_report.cpp.
Output report_odds(const Files& files, const std::string& path, OddsOptions options);

}  // namespace mapgraft
