#include "tools/search/site_analysis.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "tools/search/budgets.hpp"

namespace mapgraft {

std::string why_unproved(const Operation& op) {
  return fmt::format("what {} does can only be found by rolling it", op.info.type);
}

using OperationSpan = std::span<const std::unique_ptr<Operation>>;

// Takes one scope through its operations, and fills in its analysis.
class Analysis::Walk {
 public:
  // A nested scope is walked where it lies in its file, whatever sites it may come to.
  Walk(Analysis& analysis, ScopeAnalysis& result, size_t depth)
      : analysis_(analysis),
        result_(result),
        grid_(result.drawn),
        holder_{grid_},
        scope_{grid_, depth == 0 ? nullptr : &holder_, {grid_.box(), {}}},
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
      if (prefix.positions.empty()) later_ = {&op, operations.data() + operations.size()};
      if (!analysis_.has_budget(op.get())) continue;
      analysis_.charge(op.get(), 1);
      PlanStep step{op.get(), prefix};
      const Repeats* repeats = nullptr;
      std::visit(Overloaded{[&](const Paints& paints) { paint(paints, step); },
                            [&](const Inserts& inserts) { fill_sites(*inserts.insertion, step); },
                            [&](const Repeats& its_repeats) { repeats = &its_repeats; },
                            [&](const Sets&) { try_once(step); },
                            [&](const TurnsMap&) {
                              step.turns_scope = true;
                              try_once(step);
                            }},
                 op->effect);
      result_.steps.push_back(std::move(step));
      // What a Choose draws second may come before, in its list, what it has drawn first.
      const int passes =
          repeats == nullptr ? 0 : std::max(repeats->times, static_cast<int>(repeats->draws));
      for (int pass = 1; pass <= passes && analysis_.has_budget(op.get()); ++pass) {
        analysis_.charge(op.get(), 1 + repeats->what->size());
        walk(*repeats->what, prefix.pass(*op, pass));
      }
    }
  }

  // A turn in a nested config moves the sites that the variant brings to places that this analysis
  // does not have.
  void note_turned_sites() {
    const auto is_marked = [](const PossibleSite& site) { return !site.marker.empty(); };
    if (std::ranges::none_of(result_.sites, is_marked)) return;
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
      const Coord cell = std::get<1>(at->first);
      if (insertion.only_site.value_or(cell) == cell && insertion.may_serve(cell))
        sites.push_back(at->second);
    }
    later_markers_.reset();
    for (const size_t site : sites) {
      if (!analysis_.has_budget(step.op)) return;
      result_.sites[site].last_served = result_.steps.size();
      ServedSite served{site, result_.sites[site].site.at, {}};
      uint64_t largest = 0;
      for (const Variant& variant : insertion.pool.variants()) {
        if (!analysis_.has_budget(step.op)) break;
        for (const Turn turn : turns_to_try(insertion, variant, result_.sites[site].site.turn)) {
          served.options.push_back(try_option(insertion, site, variant, turn));
        }
        if (served.options.back().fault.empty())
          largest = std::max(largest, variant.box.size.cells());
      }
      analysis_.charge(step.op, largest / 64);
      step.sites.push_back(std::move(served));
    }
  }

  // The exact ones. If there is none, the first stands for them all, and has a fault.
  std::vector<Turn> turns_to_try(const Insertion& insertion, const Variant& variant, Turn of_site) {
    const std::vector<Turn> allowed = insertion.turns_for(variant);
    for (const Turn turn : allowed) {
      if (const TurnObstacle* obstacle =
              analysis_.editor.find_obstacle(variant, turn.then(of_site)))
        analysis_.turn_obstacles.insert(*obstacle);
    }
    std::vector<Turn> exact = analysis_.editor.exact_turns(insertion, variant, of_site);
    return exact.empty() ? std::vector{allowed[0]} : exact;
  }

  // A site that a nested config has served matters on the map only if a later operation serves it
  // too.
  bool is_served_later(std::string_view marker) {
    if (depth_ > 0) return true;
    if (!later_markers_) {
      later_markers_.emplace();
      const bool may_come_again = std::holds_alternative<Repeats>(later_[0]->effect);
      add_markers(later_.subspan(may_come_again ? 0 : 1), *later_markers_);
    }
    return later_markers_->contains(marker);
  }

  static void add_markers(OperationSpan operations, std::set<std::string_view>& markers) {
    for (const auto& op : operations) {
      if (const auto* inserts = std::get_if<Inserts>(&op->effect))
        markers.insert(inserts->insertion->marker.text);
      if (const auto* repeats = std::get_if<Repeats>(&op->effect))
        add_markers(*repeats->what, markers);
    }
  }

  // The sites in a variant that can matter outside it.
  const std::vector<const PossibleSite*>& sites_to_bring(const SiteOption& option) {
    const auto [known, is_new] = to_bring_.try_emplace({option.variant, later_[0].get()});
    if (!is_new) return known->second;
    for (const PossibleSite& site :
         option.inner != nullptr ? option.inner->sites : analysis_.piece(*option.variant).sites) {
      if (!site.marker.empty() && (!site.last_served || is_served_later(site.marker)))
        known->second.push_back(&site);
    }
    return known->second;
  }

  SiteOption try_option(const Insertion& insertion, size_t site_index, const Variant& variant,
                        Turn turn) {
    ++analysis_.placements;
    analysis_.charge(insertion.op, 1);
    const Site site = result_.sites[site_index].site;
    const Piece& piece = analysis_.piece(variant);
    SiteOption option{&variant, turn,
                      insertion.place(site, variant, turn, analysis_.project.dialect), piece.fault};
    if (const TurnObstacle* obstacle =
            analysis_.editor.find_obstacle(variant, option.placement.turn))
      option.fault = obstacle->text();
    try {
      insertion.require_clear_place(site, variant, turn, analysis_.project.dialect);
      if (option.fault.empty()) option.placement = insertion.fit(option.placement, variant, scope_);
    } catch (const Error& error) {
      option.fault = error.cause;
    }
    if (!option.fault.empty()) return option;

    if (variant.nested != nullptr && depth_ < limits::nesting) {
      option.inner = &analysis_.nested_scope(variant, depth_ + 1);
    } else if (variant.nested != nullptr) {
      analysis_.why_incomplete = "its configs nest too deeply";
    }
    for (const PossibleSite* inside : sites_to_bring(option)) {
      if (!option.placement.box.holds(option.placement.locate(inside->site.at))) continue;
      analysis_.charge(insertion.op, 1 + result_.sites[site_index].route.size() / 8);
      PossibleSite brought = *inside;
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
    try {
      analysis_.roller.force(*step.op, scope_, step.prefix, analysis_.request);
    } catch (const Error&) {
      step.fails = true;
    }
    step.cells_written = analysis_.editor.budgets.written.used();
    step.cells_searched = analysis_.editor.budgets.searched.used();
    analysis_.charge(step.op, grid_.size().cells() / 1024 + step.cells_written / 128);
  }

  // An operation that paints is run once, with no variants on the map, to see what sites it makes.
  void paint(const Paints& paints, PlanStep& step) {
    const PathSet& markers = analysis_.project.plan.insert_markers;
    const bool adds_sites = std::ranges::any_of(
        paints.paths, [&](const std::string& path) { return markers.contains(path); });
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
  Scope holder_;  // stands for whatever a nested scope is pasted on
  Scope scope_;
  size_t depth_;
  OperationSpan later_;  // the scope's own operations, from the one that is running
  std::optional<std::set<std::string_view>> later_markers_;
  std::map<std::pair<const Variant*, const Operation*>, std::vector<const PossibleSite*>> to_bring_;
  std::map<std::tuple<std::string_view, Coord, int, size_t>, size_t> known_;
  std::map<std::pair<std::string_view, Coord>, size_t> first_on_cell_;  // whatever its dir and turn
};

bool Analysis::has_budget(const Operation* op) {
  const uint64_t used = efforts_[op];
  const uint64_t fair_share = budgets::placements / (project.plan.all.size() + 1);
  if (used < budgets::placements / 2 &&
      (total_effort_ < budgets::placements || used < fair_share)) {
    return true;
  }
  why_incomplete = "it has too many possible sites to reason over";
  return false;
}

void Analysis::charge(const Operation* op, uint64_t effort) {
  efforts_[op] += effort;
  total_effort_ += effort;
}

const ScopeAnalysis& Analysis::nested_scope(const Variant& variant, size_t depth) {
  const auto [known, is_new] = nested_.try_emplace(&variant);
  ScopeAnalysis& scope = known->second;
  if (!is_new) return scope;
  scope.drawn = piece(variant).cells;
  Walk walk(*this, scope, depth);
  for (const PossibleSite& drawn : piece(variant).sites) walk.add(drawn);
  walk.walk(*variant.nested, {});
  walk.note_turned_sites();
  scopes_.push_back(&scope);
  return scope;
}

void Analysis::count_uses() {
  map.uses = 1;
  scopes_.push_back(&map);
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    (*scope)->for_each_site([&](const PlanStep&, const ServedSite& served) {
      for (const SiteOption& option : served.options) {
        if (option.inner == nullptr) continue;
        uint64_t& uses = nested_.at(option.variant).uses;
        uses = std::min(uses + (*scope)->uses, limits::cells_searched);
      }
    });
  }
}

std::vector<PossibleSite> Analysis::sites_in(const TileGrid& grid, PossibleSite::Origin origin) {
  std::vector<PossibleSite> sites;
  for (const auto& [text, pattern] : project.plan.site_patterns) {
    charge(nullptr, grid.size().cells() / 65536);
    if (!has_budget(nullptr)) break;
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
  // A roll may be under way, and must not pay for this.
  const Budgets budgets = std::exchange(editor.budgets, {});
  try {
    piece.cells = editor.cut(variant);
  } catch (const Error& error) {
    piece.fault = error.cause;
  }
  editor.budgets = budgets;
  if (!piece.fault.empty()) return piece;
  charge(nullptr, piece.cells.size().cells() / 256);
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
  Walk walk(*this, map, 0);
  for (PossibleSite& site : sites_in(map.drawn, PossibleSite::Origin::drawn)) {
    site.where = {project.map_path, project.map.line_at(site.site.at), 1};
    walk.add(std::move(site));
  }
  walk.walk(project.plan.operations, {});
  count_uses();
}

Grid<uint8_t> ScopeAnalysis::cells_in_reach() const {
  Grid<uint8_t> cells(drawn.size());
  for_each_site([&](const PlanStep&, const ServedSite& served) {
    if (const std::optional<Box> reach = served.reach())
      reach->intersected(drawn.box()).for_each([&](Coord at) { cells[at] = 1; });
  });
  return cells;
}

std::optional<Box> ServedSite::reach() const {
  std::optional<Box> box;
  for (const SiteOption& option : options) {
    if (option.fault.empty()) box = option.placement.box.united(box.value_or(option.placement.box));
  }
  return box;
}

Box ServedSite::reach_with_faults() const {
  Box box = options[0].placement.box;
  for (const SiteOption& option : options) box = box.united(option.placement.box);
  return box;
}

}  // namespace mapgraft
