// The chooser that obeys `pick` and `replay`, and leaves the rest to the dice.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "roll/engine/chooser.hpp"
#include "roll/run/options.hpp"
#include "roll/run/replay.hpp"

namespace mapgraft {

// A label such as "1#3/2", without the passes of its repeats: "1/2".
std::string without_passes(std::string_view label);

class PickChooser final : public SeededChooser {
 public:
  // Refuses a pick that names no operation of the plan. `replay` may be null.
  PickChooser(SeededChooser dice, const std::vector<Pick>& picks, const Replay* replay,
              const Plan& plan);

  void restart() override { used_.clear(); }
  const ForcedChoice* forced(const Decision& decision) override;

  // Call it after the roll. A pick or a replayed choice for a site that never came is an error.
  void require_all_used(Warnings& warnings) const;

  // Call it when an operation is left out. The picks that were obeyed so far need not come again.
  void excuse_used() { excused_.merge(used_); }

  // What the replay said of this choice, if it was obeyed; or else null.
  const ForcedChoice* replayed(const Choice& choice) const;

 private:
  const ForcedChoice* find(const std::map<DecisionName, ForcedChoice>& choices,
                           const DecisionName& name);
  const ForcedChoice* find_pick(const Decision& decision);

  std::map<DecisionName, ForcedChoice> picks_;
  std::set<std::string_view> outermost_ids_;
  const Replay* replay_;
  std::set<const ForcedChoice*> used_;
  std::set<const ForcedChoice*> excused_;
};

}  // namespace mapgraft
