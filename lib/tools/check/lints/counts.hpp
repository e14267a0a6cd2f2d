// required-missing and loot-range: how many atoms of a type the finished map holds.
#pragma once

#include "tools/check/check_context.hpp"
#include "tools/play/cell.hpp"
#include "tools/search/odds.hpp"

namespace mapgraft::lint {

class CountChecker {
 public:
  CountChecker(const CheckContext& context, Cells& cells);

  // Trials have the rare variants that a sample of seeds would miss.
  void inspect(const TrackedRoll& roll);

  // Asks for the odds, and adds the findings. Returns why they are sampled, or "".
  std::string finish();

 private:
  struct Extreme {
    uint64_t count;
    std::shared_ptr<const TrackedRoll> roll;
  };
  struct Rule {
    CountedType type;
    const CountRule* given;  // null for a spawn point, which is required for being drawn
    std::optional<Extreme> least{}, most{};
  };

  static std::vector<Rule> rules_for(const CheckContext& context);
  void judge(size_t index, uint64_t drawn);
  void report(size_t index, const Extreme& extreme, const std::string& what);

  const CheckContext& context_;
  Cells& cells_;
  std::vector<Rule> rules_;
  TypeCounter counter_;
};

}  // namespace mapgraft::lint
