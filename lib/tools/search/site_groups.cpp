#include "tools/search/site_groups.hpp"

#include <algorithm>

#include "base/union_find.hpp"
#include "tools/search/host_values.hpp"

namespace mapgraft {
namespace {

class GroupFinder {
 public:
  GroupFinder(Analysis& analysis, TypeCounter& counter)
      : analysis_(analysis),
        plan_(analysis.project.plan),
        map_(analysis.map),
        counter_(counter),
        shared_(map_.sites.size()) {}

  SiteGroups run() {
    find_tags_in_use();
    for (size_t site = 0; site < map_.sites.size(); ++site) {
      // One marker on a cell can hide another.
      const auto [first, is_first] =
          on_cell_.try_emplace(map_.sites[site].site.at, CellSites{site});
      join(site, first->second.site);
      first->second.is_certain = is_first && map_.sites[site].origin == PossibleSite::Origin::drawn;
    }
    for (const PlanStep& step : map_.steps) {
      if (step.insertion == nullptr && reads_tags(step.op->info.when)) return {};
      groups_.outermost.insert(step.op);
      if (step.insertion != nullptr) join_sites(step);
    }
    if (!counter_.types.empty()) join_by_counts();
    return numbered();
  }

 private:
  // What is known of a cell that has sites.
  struct CellSites {
    size_t site;
    bool is_certain = true;      // it has one site, which every roll has
    std::set<size_t> erasers{};  // the sites so far whose variants can erase its markers
  };

  void join(size_t a, size_t b) { groups_so_far_.join(a, b); }

  void find_tags_in_use() {
    std::set<std::string> read;
    for (const Expression* when : conditions_of(plan_)) {
      for (std::string& name : when->names()) read.insert(std::move(name));
    }
    std::ranges::set_intersection(read, tags_of(plan_), std::inserter(tags_, tags_.end()));
  }

  bool is_tag(const std::string& name) const { return tags_.contains(name); }
  bool reads_tags(const std::optional<Expression>& when) const {
    return when && std::ranges::any_of(when->names(), [&](const auto& it) { return is_tag(it); });
  }

  // Whether it takes singletons or stock, or sets or reads tags, as may those that it nests.
  bool shares_state(const Operation& op) {
    if (const auto known = shares_state_.find(&op); known != shares_state_.end())
      return known->second;
    const auto any_shares = [&](const Operations* ops) {
      return ops != nullptr &&
             std::ranges::any_of(*ops, [&](const auto& it) { return shares_state(*it); });
    };
    bool shares = reads_tags(op.info.when);
    if (const Repeats* repeats = std::get_if<Repeats>(&op.effect))
      shares = shares || any_shares(repeats->what);
    if (const Sets* sets = std::get_if<Sets>(&op.effect))
      shares =
          shares || std::ranges::any_of(sets->values, [&](auto& it) { return is_tag(it.first); });
    if (const Inserts* inserts = std::get_if<Inserts>(&op.effect)) {
      for (const Variant& variant : inserts->insertion->pool.variants()) {
        shares = shares || variant.singleton || variant.counter || reads_tags(variant.when) ||
                 any_shares(variant.nested) ||
                 std::ranges::any_of(variant.tags, [&](const auto& it) { return is_tag(it); });
      }
    }
    return shares_state_[&op] = shares;
  }

  void join_sites(const PlanStep& step) {
    const Insertion& insertion = *step.insertion;
    bool are_certain = true;
    for (const ServedSite& served : step.sites) {
      const CellSites& cell = on_cell_.at(served.on_map);
      for (const size_t eraser : cell.erasers) join(served.site, eraser);
      are_certain = are_certain && cell.is_certain && cell.erasers.empty();
    }
    // A nested config's labels hold its site's number, and it draws only after all sites have
    // picked.

    const bool is_joined = shares_state(*step.op) || !insertion.can_repeat ||
                           ((!are_certain || insertion.shuffles_sites) &&
                            std::ranges::any_of(insertion.pool.variants(), &Variant::nested));
    if (is_joined) groups_.joined.insert(step.op);
    for (const ServedSite& served : step.sites) {
      if (is_joined) join(served.site, shares_state(*step.op) ? shared_ : step.sites[0].site);
      for (const SiteOption& option : served.options) {
        for (const size_t brought : option.brings) join(served.site, brought);
      }
      if (insertion.takes_marker) on_cell_.at(served.on_map).erasers.insert(served.site);
      if (!insertion.module_key.empty()) continue;  // a module removes no object
      for_each_written_cell(insertion, served,
                            [&](Coord at, std::optional<TileId> tile, MapObjects rule) {
                              const auto cell = on_cell_.find(at);
                              if (cell == on_cell_.end() || rule == MapObjects::keep) return;
                              if (!tile || analysis_.editor.merger.clears(*tile, rule))
                                cell->second.erasers.insert(served.site);
                            });
    }
  }

  // Calls `visit(cell, tile, rule)` for each cell that each option can change. It gives no tile
  // where a nested config decides that.
  template <class Visit>
  void for_each_written_cell(const Insertion& insertion, const ServedSite& served, Visit visit) {
    for (const SiteOption& option : served.options) {
      if (!option.fault.empty()) continue;
      const Box& box = option.placement.box;
      const TileGrid piece = analysis_.turned_piece(*option.variant, option.placement);
      box.for_each([&](Coord at) {
        const TileId tile = piece[at.into_box(box.corner)];
        if (at == served.on_map ||
            option.may_write(insertion, at, analysis_.editor.tiles.text(tile)))
          visit(at, option.inner != nullptr ? std::nullopt : std::optional(tile),
                option.objects_at(insertion, at));
      });
    }
  }

  template <class Visit>
  void for_each_written_cell(Visit visit) {
    map_.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      for_each_written_cell(*step.insertion, served,
                            [&](Coord at, std::optional<TileId> tile, MapObjects /*rule*/) {
                              visit(served.site, map_.drawn.index_of(at), tile);
                            });
    });
  }

  // Two sites that write one cell affect each other's counts, if a counted atom can be there.
  void join_by_counts() {
    const bool may_turn = std::ranges::any_of(map_.steps, &PlanStep::turns_scope);
    const auto has_any = [&](TileId tile) {
      bool has = false;
      for (int quarters = 0; quarters < (may_turn ? 4 : 1); ++quarters)
        has = has || counter_.has_any(tile, {quarters});
      return has;
    };
    PathSet types;
    for (const CountedType& type : counter_.types) types.insert(type.path);
    const bool may_be_painted = std::ranges::any_of(
        plan_.painted_paths,
        [&](const std::string& path) { return may_turn || is_any_of(path, types); });
    std::vector<bool> matters(map_.drawn.cells().size());
    for_each_written_cell([&](size_t /*site*/, size_t cell, std::optional<TileId> tile) {
      if (may_be_painted || !tile || has_any(*tile) || has_any(map_.drawn.cells()[cell]))
        matters[cell] = true;
    });
    std::map<size_t, size_t> writers;
    for_each_written_cell([&](size_t site, size_t cell, std::optional<TileId> /*tile*/) {
      if (matters[cell]) join(site, writers.try_emplace(cell, site).first->second);
    });
    groups_.cells.assign(writers.begin(), writers.end());
  }

  SiteGroups numbered() {
    std::map<size_t, size_t> numbers;
    const auto group_of = [&](size_t site) {
      return numbers.try_emplace(groups_so_far_.leader_of(site), numbers.size()).first->second;
    };
    map_.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      groups_.by_site[{step.op, served.on_map}] = group_of(served.site);
    });
    for (auto& [cell, writer] : groups_.cells) writer = group_of(writer);
    groups_.count = numbers.size();
    return groups_.count > 1 ? std::move(groups_) : SiteGroups();
  }

  Analysis& analysis_;
  const Plan& plan_;
  const ScopeAnalysis& map_;
  TypeCounter& counter_;
  const size_t shared_;  // stands for the singletons and the tags, as if they were a site
  UnionFind groups_so_far_;
  std::map<Coord, CellSites> on_cell_;
  std::set<std::string> tags_;  // that a variant sets and a `when` reads
  std::map<const Operation*, bool> shares_state_;
  SiteGroups groups_;
};

}  // namespace

SiteGroups find_site_groups(Analysis& analysis, TypeCounter& counter) {
  return analysis.why_incomplete.empty() ? GroupFinder(analysis, counter).run() : SiteGroups();
}

std::vector<std::vector<Coord>> find_neighbourhoods(const ScopeAnalysis& map,
                                                    const std::vector<std::set<Coord>>& related) {
  UnionFind groups;
  std::map<size_t, Box> reach;  // by site
  std::set<size_t> are_complex;
  map.for_each_site([&](const PlanStep&, const ServedSite& served) {
    if (reach.contains(served.site)) are_complex.insert(served.site);
    if (const std::optional<Box> here = served.reach()) {
      Box& box = reach.try_emplace(served.site, *here).first->second;
      box = box.united(*here);
    }
    for (const SiteOption& option : served.options) {
      if (!option.fault.empty()) continue;
      if (option.inner != nullptr && !option.inner->steps.empty()) are_complex.insert(served.site);
      for (const size_t brought : option.brings) groups.join(served.site, brought);
    }
  });
  Grid<uint32_t> claims(reach.size() > 1 ? map.drawn.size() : Size{});  // 1 + a site
  for (const auto& [site, box] : reach) {
    if (reach.size() == 1 || map.sites[site].parent) continue;
    box.widened(1).intersected(claims.box()).for_each([&, &site = site](Coord at) {
      if (claims[at] != 0) groups.join(site, claims[at] - 1);
    });
    box.for_each([&, &site = site](Coord at) { claims[at] = static_cast<uint32_t>(site + 1); });
  }
  std::map<Coord, size_t> by_cell;
  for (const auto& [site, box] : reach) {
    if (!map.sites[site].parent) by_cell.emplace(map.sites[site].site.at, site);
  }
  for (const std::set<Coord>& cells : related) {
    std::optional<size_t> first;
    for (const Coord cell : cells) {
      const auto site = by_cell.find(cell);
      if (site != by_cell.end())
        groups.join(site->second, first.emplace(first.value_or(site->second)));
    }
  }
  std::map<size_t, std::vector<size_t>> members;
  for (const auto& [site, box] : reach) members[groups.leader_of(site)].push_back(site);
  std::vector<std::vector<Coord>> found;
  for (const auto& [leader, sites] : members) {
    if (sites.size() == 1 && !are_complex.contains(sites[0])) continue;
    std::vector<Coord> drawn;
    for (const size_t site : sites) {
      if (map.sites[site].origin == PossibleSite::Origin::drawn)
        drawn.push_back(map.sites[site].site.at);
    }
    if (!drawn.empty()) found.push_back(std::move(drawn));
  }
  return found;
}

}  // namespace mapgraft
