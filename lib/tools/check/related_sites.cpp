#include "tools/check/related_sites.hpp"

#include <algorithm>

namespace mapgraft {

void RelatedSites::note(Comparison& maps) {
  const auto add = [&](std::set<Coord>& sites, Coord at) {
    if (const Patch* patch = maps.patch_at(at)) sites.insert(patch->site);
  };
  for (const auto& [area, at] : maps.apc_changes) add(by_apc_area_[area], at);
  for (const auto& [name, at] : maps.shared) add(by_shared_name_[name], at);
  ++rolls_;
  std::map<std::string, std::set<Coord>> toggled;
  for (const auto& [name, at] : maps.toggled) add(toggled[name], at);
  for (const auto& [name, sites] : toggled) {
    for (const Coord site : sites) ++toggles_[name][site];
  }
  for (const auto& [cell, at] : maps.by_leaky_rooms) add(by_leaky_cell_[cell], at);
  // A site can join an opened room to a further one, so all count once any is opened.
  has_opened_leaky_room_ = has_opened_leaky_room_ || maps.opens_leaky_room;
  if (has_opened_leaky_room_) {
    Graph& air = maps.drawn[Network::air];
    for (auto& [cell, sites] : by_leaky_cell_)
      by_leaky_room_[air.component_of(air.find(cell).value_or(Node{}))].merge(sites);
    by_leaky_cell_.clear();
  }
  for (const Coord at : maps.new_ways) add(opening_ways_, at);
  for (const auto& [network, at] : maps.weakened) {
    if (network == Network::ways) add(cutting_ways_, at);
  }
}

std::vector<std::set<Coord>> RelatedSites::sets() const {
  auto all = list_of(by_apc_area_, [](const auto& it) { return it.second; });
  for (const auto& [name, sites] : by_shared_name_) all.push_back(sites);
  for (const auto& [name, counts] : toggles_) {
    std::set<Coord>& sites = all.emplace_back();
    for (const auto& [site, count] : counts) {
      if (count < rolls_) sites.insert(site);
    }
  }
  for (const auto& [room, sites] : by_leaky_room_) all.push_back(sites);
  // Cuts alone are tried together by WeakSpots, in far fewer rolls.
  if (!cutting_ways_.empty() && !opening_ways_.empty())
    all.emplace_back(cutting_ways_).insert(opening_ways_.begin(), opening_ways_.end());
  std::erase_if(all, [](const std::set<Coord>& sites) { return sites.size() < 2; });
  return all;
}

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
