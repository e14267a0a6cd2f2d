#include "analysis/site_analysis.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace mapgraft {

std::string why_unproved(const Operation& op) {
  return fmt::format("what {} does can only be found by rolling it", op.info.type);
}

// Takes one scope through its operations, and fills in its analysis.
class Analysis::Walk {
 public:
  Walk(Analysis& analysis, ScopeAnalysis& result, const Scope* outer, Placement placement,
       size_t depth)
      : analysis_(analysis),
        result_(result),
        grid_(result.drawn),
        scope_{grid_, outer, placement},
        depth_(depth) {}

  size_t add(PossibleSite site) {
    const auto [known, is_new] = known_.try_emplace(
        {site.marker, site.site.at, site.site.dir, site.site.turn.number()}, result_.sites.size());
    const auto [first, is_first] =
        first_on_cell_.try_emplace({site.marker, site.site.at}, known->second);
    if (!is_first) {
      PossibleSite& earlier = result_.sites[first->second];
      const bool is_rival = site.other_route || earlier.parent != site.parent ||
                            earlier.brought_at != site.brought_at;
      if (is_rival && !earlier.other_route) earlier.other_route = site.route;
    }
    if (is_new) result_.sites.push_back(std::move(site));
    return known->second;
  }

  void walk(const Operations& operations, const LabelPrefix& prefix) {
    for (const auto& op : operations) {
      if (!analysis_.has_budget()) return;
      ++analysis_.effort_;
      PlanStep step{op.get(), prefix};
      const Repeats* repeats = nullptr;
      std::visit(Overloaded{[&](const Paints& paints) { paint(paints, step); },
                            [&](const Inserts& inserts) { fill_sites(*inserts.insertion, step); },
                            [&](const Repeats& its_repeats) { repeats = &its_repeats; },
                            [&](const TurnsMap&) {
                              step.turns_scope = true;
                              try_once(step);
                            }},
                 op->effect);
      result_.steps.push_back(std::move(step));
      for (int pass = 1; repeats != nullptr && pass <= repeats->times && analysis_.has_budget();
           ++pass) {
        walk(*repeats->what, prefix.pass(*op, pass));
      }
    }
  }

  // A turn in a nested config moves the sites that the variant brings to places that this analysis
  // does not have.
  void note_turned_sites() {
    const auto is_marked = [](const PossibleSite& site) { return !site.marker.empty(); };
    if (std::none_of(result_.sites.begin(), result_.sites.end(), is_marked)) return;
    for (const PlanStep& step : result_.steps) {
      if (step.turns_scope) analysis_.why_incomplete = why_unproved(*step.op);
    }
  }

 private:
  void fill_sites(const Insertion& insertion, PlanStep& step) {
    step.insertion = &insertion;
    if (insertion.only_site)
      add({"", {*insertion.only_site}, PossibleSite::Origin::drawn, insertion.op->info.where});
    std::vector<size_t> sites;
    for (auto at = known_.lower_bound({insertion.marker.text, {0, 0, 0}, 0, 0});
         at != known_.end() && std::get<0>(at->first) == insertion.marker.text; ++at) {
      if (!insertion.only_site || insertion.only_site == std::get<1>(at->first))
        sites.push_back(at->second);
    }
    for (const size_t site : sites) {
      if (!analysis_.has_budget()) return;
      result_.sites[site].last_served = result_.steps.size();
      ServedSite served{site, scope_.on_map(result_.sites[site].site.at), {}};
      uint64_t largest = 0;
      for (const Variant& variant : insertion.pool.variants()) {
        if (!analysis_.has_budget()) break;
        for (const Turn turn : insertion.turns_for(variant)) {
          served.options.push_back(try_option(insertion, step, site, variant, turn));
        }
        if (served.options.back().fault.empty())
          largest = std::max(largest, variant.box.size.cells());
      }
      analysis_.cells_ += 3 * largest;  // cut, turned and pasted
      step.sites.push_back(std::move(served));
    }
  }

  SiteOption try_option(const Insertion& insertion, const PlanStep& step, size_t site_index,
                        const Variant& variant, Turn turn) {
    ++analysis_.placements;
    const Site site = result_.sites[site_index].site;
    const Piece& piece = analysis_.piece(variant);
    SiteOption option{&variant, turn,
                      insertion.place(site, variant, turn, analysis_.project.dialect), piece.fault};
    try {
      if (option.fault.empty()) option.placement = insertion.fit(option.placement, variant, scope_);
    } catch (const Error& error) {
      option.fault = error.cause;
    }
    if (!option.fault.empty()) return option;

    if (variant.nested != nullptr && depth_ < limits::nesting) {
      analysis_.effort_ += piece.cells.size().cells() / 256;
      option.inner = std::make_unique<ScopeAnalysis>(ScopeAnalysis{piece.cells});
      Walk inner(analysis_, *option.inner, &scope_, option.placement, depth_ + 1);
      for (const PossibleSite& drawn : piece.sites) inner.add(drawn);
      inner.walk(*variant.nested, step.prefix.nested(insertion.op->info, 0, site.at));
      inner.note_turned_sites();
    } else if (variant.nested != nullptr) {
      analysis_.why_incomplete = "its configs nest too deeply";
    }
    for (PossibleSite brought : option.inner ? option.inner->sites : piece.sites) {
      if (brought.marker.empty() ||
          !option.placement.box.holds(option.placement.locate(brought.site.at)))
        continue;
      analysis_.effort_ += 1 + result_.sites[site_index].route.size() / 8;
      brought.site = {option.placement.locate(brought.site.at),
                      brought.site.turn.then(option.placement.turn), brought.site.dir};
      Route route = result_.sites[site_index].route;
      route.push_back({&insertion, site.at, &variant, turn});
      brought.route.insert(brought.route.begin(), route.begin(), route.end());
      brought.parent = site_index;
      brought.brought_at = result_.steps.size();
      brought.last_served = brought.last_served ? std::optional<size_t>(0) : std::nullopt;
      if (result_.sites[site_index].origin == PossibleSite::Origin::generated) {
        brought.origin = PossibleSite::Origin::generated;
      }
      option.brings.push_back(add(std::move(brought)));
    }
    return option;
  }

  void try_once(PlanStep& step) {
    analysis_.effort_ += grid_.size().cells() / 1024;
    try {
      analysis_.roller.force(*step.op, scope_, step.prefix, analysis_.request);
    } catch (const Error&) {
      step.fails = true;
    }
    analysis_.cells_ += analysis_.editor.budgets.written.used();
  }

  // An operation that paints is run once, with no variants on the map, to see what sites it makes.
  void paint(const Paints& paints, PlanStep& step) {
    const PathSet& markers = analysis_.project.plan.insert_markers;
    const bool adds_sites =
        std::any_of(paints.paths.begin(), paints.paths.end(),
                    [&](const std::string& path) { return markers.contains(path); });
    if (paints.can_fail_by_dice || (adds_sites && paints.uses_dice)) {
      analysis_.why_incomplete = why_unproved(*step.op);
    }
    step.paints = true;
    try_once(step);
    if (!adds_sites) return;
    for (PossibleSite& site : analysis_.sites_in(grid_, PossibleSite::Origin::generated)) {
      site.where = step.op->info.where;
      add(std::move(site));
    }
  }

  Analysis& analysis_;
  ScopeAnalysis& result_;
  TileGrid grid_;
  Scope scope_;
  size_t depth_;
  std::map<std::tuple<std::string_view, Coord, int, size_t>, size_t> known_;
  std::map<std::pair<std::string_view, Coord>, size_t> first_on_cell_;  // whatever its dir and turn
};

bool Analysis::has_budget() {
  if (placements + effort_ < limits::choices && cells_ < limits::cells_written) return true;
  why_incomplete = "it has too many possible sites to reason over";
  return false;
}

std::vector<PossibleSite> Analysis::sites_in(const TileGrid& grid, PossibleSite::Origin origin) {
  std::vector<PossibleSite> sites;
  for (const auto& [text, pattern] : project.plan.site_patterns) {
    effort_ += grid.size().cells() / 65536;
    if (!has_budget()) break;
    for (const Marker& marker : editor.finder.find(grid, *pattern)) {
      sites.push_back({text, Site::of(marker), origin, {}});
    }
  }
  return sites;
}

const Analysis::Piece& Analysis::piece(const Variant& variant) {
  const auto [known, is_new] = pieces_.try_emplace(&variant);
  Piece& piece = known->second;
  if (!is_new) return piece;
  try {
    editor.budgets = {};
    piece.cells = editor.cut(variant);
  } catch (const Error& error) {
    piece.fault = error.cause;
    return piece;
  }
  effort_ += piece.cells.size().cells() / 256;
  piece.sites = sites_in(piece.cells, PossibleSite::Origin::brought);
  for (PossibleSite& site : piece.sites) {
    site.where = variant.where(site.site.at.from_box(variant.box.corner));
  }
  return piece;
}

TileGrid Analysis::turned_piece(const Variant& variant, const Placement& placement) {
  const TileGrid& cells = piece(variant).cells;
  editor.budgets = {};
  return GridEditor::cropped(editor.turned(cells, placement.turn), placement);
}

Analysis::Analysis(const Request& its_request, const Project& its_project, Roller& its_roller)
    : request(its_request),
      project(its_project),
      roller(its_roller),
      editor(its_roller.editor()),
      map{its_project.map.grid} {
  TypeRules::Memo memo;
  for (const std::string& marker : project.plan.insert_markers) {
    for (size_t number = 1; number < Turn::count; ++number) {
      const std::string turned =
          turn_atom({marker, marker}, Turn::numbered(number), project.rules.types, memo, false)
              .text;
      if (turned.substr(0, turned.find('{')) == marker) continue;
      why_incomplete = fmt::format("a turn can make {} out of another type", marker);
    }
  }
  Walk walk(*this, map, nullptr, {}, 0);
  for (PossibleSite& site : sites_in(map.drawn, PossibleSite::Origin::drawn)) {
    site.where = {project.map_path, project.map.line_at(site.site.at), 1};
    walk.add(std::move(site));
  }
  walk.walk(project.plan.operations, {});
}

}  // namespace mapgraft
