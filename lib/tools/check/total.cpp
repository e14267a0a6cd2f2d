// The lines that end a check of several files. They say nothing of a file that is clean and proved.
#include "base/text.hpp"
#include "tools/check/findings.hpp"

namespace mapgraft {
namespace {

// "proved for 3 maps, sampled for 1", without the parts that have none.
std::string tally_of(const std::vector<std::pair<std::string_view, size_t>>& counts) {
  std::vector<std::string> parts;
  for (const auto& [what, count] : counts) {
    if (count != 0)
      parts.push_back(fmt::format("{} for {}", what,
                                  parts.empty() ? count_of(count, "map") : std::to_string(count)));
  }
  return joined(parts, ", ");
}

std::string proofs_of(const std::vector<CheckResult>& results) {
  const auto count = [&](auto test) {
    return static_cast<size_t>(std::ranges::count_if(results, test));
  };
  const auto rolls = [](const CheckResult& it) { return it.is_rolled && it.of_faults.rolls != 0; };
  const std::string faults = tally_of(
      {{"proved", count([&](auto& it) { return rolls(it) && it.of_faults.is_proved(); })},
       {"sampled", count([&](auto& it) { return rolls(it) && !it.of_faults.is_proved(); })}});
  const std::string play = tally_of(
      {{"proved", count([](auto& it) { return it.of_play.rolls != 0 && it.of_play.is_proved(); })},
       {"sampled",
        count([](auto& it) { return it.of_play.rolls != 0 && !it.of_play.is_proved(); })},
       {"compared with the old map", count([](auto& it) { return it.is_compared; })},
       {"not checked", count([](auto& it) {
          return !it.rule_sets.empty() && it.of_play.rolls == 0 && !it.is_compared;
        })}});
  const size_t passed_over = count([](auto& it) { return it.is_passed_over; });
  return (faults.empty() ? "" : "; faults: " + faults) + (play.empty() ? "" : "; play: " + play) +
         (passed_over == 0 ? ""
                           : fmt::format("; {} not checked at all", count_of(passed_over, "file")));
}

}  // namespace

std::vector<std::string> total_of(const std::vector<CheckResult>& results,
                                  const CheckResult& told) {
  if (results.empty())
    return {"nothing to check: no map here is new or changed, unless the rules exclude it"};
  std::vector<std::string> lines;
  const auto add_once = [&](std::string line) {
    if (!is_among(line, lines)) lines.push_back(std::move(line));
  };
  std::map<std::pair<std::string_view, std::string>, size_t> left_out;
  size_t waived = 0;
  for (const CheckResult& result : results) {
    if (!result.note.empty()) add_once("note: " + result.note);
    if (!result.switched_off.empty())
      add_once("rules switched off: " + joined(result.switched_off, ", "));
    for (const auto& [name, why] : result.rule_sets) {
      if (!why.empty()) ++left_out[{name, why}];
    }
    waived += result.waived;
  }
  for (const auto& [rules, count] : left_out)
    lines.push_back(fmt::format("rules left out for {}: {}, since {}", count_of(count, "map"),
                                rules.first, rules.second));
  for (const CheckResult& result : results) {
    if (!result.of_faults.is_proved())
      lines.push_back(fmt::format("faults of {}: {}", result.path, text_of(result.of_faults)));
    if (!result.of_play.is_proved())
      lines.push_back(fmt::format("play of {}: {}", result.path, text_of(result.of_play)));
  }
  lines.push_back(
      fmt::format("total of {}: {}{}{}", count_of(results.size(), "file"), counts_of(told),
                  waived == 0 ? "" : fmt::format(", {} waived", waived), proofs_of(results)));
  return lines;
}

}  // namespace mapgraft
