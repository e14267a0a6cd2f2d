#include "tools/check/related_sites.hpp"

namespace mapgraft {

void RelatedSites::note(Comparison& maps) {
  const auto add = [&](std::set<Coord>& sites, Coord at) {
    if (const Patch* patch = maps.patch_at(at)) sites.insert(patch->site);
  };
  for (const auto& [area, at] : maps.apc_changes) add(by_apc_area_[area], at);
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
  std::vector<std::set<Coord>> all;
  all.reserve(by_apc_area_.size() + by_leaky_room_.size() + 1);
  for (const auto& [area, sites] : by_apc_area_) all.push_back(sites);
  for (const auto& [room, sites] : by_leaky_room_) all.push_back(sites);
  // Cuts alone are tried together by WeakSpots, in far fewer rolls.
  if (!cutting_ways_.empty() && !opening_ways_.empty())
    all.emplace_back(cutting_ways_).insert(opening_ways_.begin(), opening_ways_.end());
  std::erase_if(all, [](const std::set<Coord>& sites) { return sites.size() < 2; });
  return all;
}

}  // namespace mapgraft
