#include "tools/check/weak_spots.hpp"

#include <algorithm>

namespace mapgraft {

void WeakSpots::note(const TrackedRoll& roll, Comparison& maps) {
  for (const auto& [network, at] : maps.strengthened) {
    if (const Patch* patch = maps.patch_at(at))
      networks_.at(static_cast<size_t>(network)).stronger_sites.insert(patch->site);
  }
  std::map<std::pair<Network, Coord>, std::vector<Coord>> by_site;
  for (const auto& [network, at] : maps.weakened) {
    if (const Patch* patch = maps.patch_at(at)) by_site[{network, patch->site}].push_back(at);
  }
  std::map<Coord, std::vector<Spot*>> new_spots;
  for (const auto& [key, cells] : by_site) {
    const auto [spot, is_new] = networks_.at(static_cast<size_t>(key.first))
                                    .spots[key.second]
                                    .try_emplace(cells, Spot{{}, roll.values});
    if (is_new) new_spots[key.second].push_back(&spot->second);
  }
  for (const Placed& placed : roll.placed) {
    const auto found = new_spots.find(roll.placed[placed.root].site());
    if (found == new_spots.end()) continue;
    for (Spot* spot : found->second) spot->family.push_back(placed);
  }
}

// More cuts never join anything, so it is enough to have one at every such site at once.
std::string WeakSpots::try_together(Trials& trials) const {
  constexpr uint64_t most_rolls = budgets::play_combinations, samples = budgets::play_samples;
  std::string why_sampled;
  for (const auto& [sites, stronger_sites] : networks_) {
    const auto may_mend_another = [&, &sites = sites](Coord site) {
      return sites.size() > sites.count(site);
    };
    const bool may_be_hidden = std::ranges::any_of(stronger_sites, may_mend_another);
    if (sites.size() < 2 && !may_be_hidden) continue;
    uint64_t combinations = 1;
    for (const auto& [site, spots] : sites)
      combinations = std::min(combinations * spots.size(), most_rolls + 1);
    const bool is_too_many = combinations > most_rolls;
    const uint64_t rolls =
        is_too_many ? 4 * samples : std::max(combinations, may_be_hidden ? samples : 1);
    if (is_too_many) why_sampled = "too many variants cut a loop to try them all together";
    if (may_be_hidden) why_sampled = "one site cuts a loop, and another lays new cables or pipes";
    Dice dice(1);
    for (uint64_t number = 0; number < rolls; ++number) {
      if (!trials.search.has_budget())
        return "too many variants cut a loop to try them all together";
      std::vector<const Placed*> wanted;
      Values values;
      uint64_t digits = number;
      for (const auto& [site, spots] : sites) {
        const uint64_t digit =
            is_too_many ? dice.next() : std::exchange(digits, digits / spots.size());
        const Spot& spot =
            std::next(spots.begin(), static_cast<ptrdiff_t>(digit % spots.size()))->second;
        for (const Placed& placed : spot.family) wanted.push_back(&placed);
        values.insert(spot.values.begin(), spot.values.end());
      }
      trials.try_together(wanted, values);
    }
  }
  return why_sampled;
}

}  // namespace mapgraft
