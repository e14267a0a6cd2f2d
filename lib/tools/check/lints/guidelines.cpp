// The design guidelines for submaps that a program can judge.
#include <algorithm>

#include "base/text.hpp"
#include "tools/check/check_context.hpp"
#include "tools/search/site_analysis.hpp"

namespace mapgraft::lint {

constexpr Lint max_size{"max-size", Topic::guidelines,
                        "A submap is wider or taller than `max_size`, which is 24 by default.",
                        "Split the submap, or raise the limit."};
constexpr Lint max_submaps{
    "max-submaps", Topic::guidelines,
    "The map has more sites drawn on it than `max_submaps`, which is 3 by default.",
    "Remove a site, or raise the limit."};
constexpr Lint maintenance_only{
    "maintenance-only", Topic::guidelines,
    "A variant changes an open cell that is outside maintenance.",
    "Make that cell noop, or give its area the rule `\"is\": \"maintenance\"`."};
constexpr Lint one_per_area{"one-per-area", Topic::guidelines,
                            "Two sites change cells of the same area.",
                            "Move one site, or combine the two."};
constexpr Lint equipment_replaced{"equipment-replaced", Topic::guidelines,
                                  "A variant changes, removes or builds a wall over a cable, a "
                                  "pipe, or power or atmospherics equipment.",
                                  "Leave a noop turf on that cell."};
constexpr Lint airlock_changed{"airlock-changed", Topic::guidelines,
                               "A variant moves or removes a maintenance airlock.",
                               "Keep the airlock where the map has it."};
constexpr Lint ai_camera{"ai-camera", Topic::guidelines, "A variant adds a camera.",
                         "Remove the camera."};
constexpr Lint original_variant{
    "original-variant", Topic::guidelines,
    "No variant leaves the box as drawn, and the operation has no `chance` or `when`.",
    "Add a variant that is all noop."};
constexpr Lint original_contents{
    "original-contents", Topic::guidelines,
    "On the map, the box has noop turfs or is all space. Or it has no objects, and no variant "
    "leaves it that way.",
    "Draw a playable room there, since that is what loads if a roll fails."};

namespace {

bool is_equipment(Role role) {
  return role == Role::cable || role == Role::pipe || role == Role::atmospherics ||
         role == Role::power;
}

// The guidelines for a site's size and place are Paradise's, and /tg/'s modules do not follow them.
bool has_guidelines(const Insertion& insertion) { return insertion.module_key.empty(); }

class StationGuidelines {
 public:
  explicit StationGuidelines(const CheckContext& context)
      : context_(context), tiles_(context.analysis.editor.tiles) {}

  void run() {
    std::set<std::pair<const Operation*, size_t>> checked;
    std::set<size_t> drawn;
    context_.analysis.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      const PossibleSite& site = context_.analysis.map.sites[served.site];
      if (site.origin == PossibleSite::Origin::generated ||
          !checked.emplace(step.op, served.site).second) {
        return;
      }
      const bool is_new = has_guidelines(*step.insertion) &&
                          site.origin == PossibleSite::Origin::drawn &&
                          drawn.insert(served.site).second;
      if (is_new && drawn.size() == static_cast<size_t>(context_.policy.max_submaps) + 1) {
        context_.warn(max_submaps, step.op,
                      {"sites", site.where,
                       fmt::format("a station may have {}, and this is one more",
                                   count_of(drawn.size() - 1, "submap")),
                       site.site.at});
      }
      check_site(step, served, is_new);
    });
  }

 private:
  const TileKind& kind_of(TileId tile) {
    return cached(kinds_, tile, [&] { return context_.classifier.classify(tiles_.text(tile)); });
  }

  // Its atoms without the markers, sorted.
  const std::vector<Atom>& contents(TileId tile) {
    const auto [known, is_new] = contents_.try_emplace(tile);
    if (!is_new) return known->second;
    std::vector<Atom>& atoms = known->second;
    for_each_atom(tiles_.text(tile), [&](const Atom& atom) {
      if (!context_.is_marker(atom.path)) atoms.push_back(atom);
    });
    std::ranges::sort(atoms, [](const Atom& a, const Atom& b) { return a.text < b.text; });
    return known->second;
  }

  void check_site(const PlanStep& step, const ServedSite& served, bool is_drawn) {
    const Insertion& insertion = *step.insertion;
    const PossibleSite& site = context_.analysis.map.sites[served.site];
    bool keeps_original = !insertion.op->info.always_runs();
    std::set<Coord> touched;
    std::set<Coord> changed;
    for (const SiteOption& option : served.options) {
      if (!option.fault.empty()) continue;
      const Variant& variant = *option.variant;
      const Change change =
          change_by(context_.analysis, insertion, site, variant, option.placement);
      const auto warn = [&](const Lint& lint, Coord at, std::string_view what) {
        const Coord source = option.placement.source_of(change.on_map(at));
        if (!told_.emplace(lint.name, &variant, source).second) return;
        context_.warn(lint, insertion.op,
                      {.cause = variant.name,
                       .where = variant.where(source.from_box(variant.box.corner)),
                       .message = fmt::format("the variant {} {}", in_quotes(variant.name), what),
                       .at = change.on_map(at),
                       .cells = {source}},
                      [&] { return context_.commands.for_option(step, served, option); });
      };
      keeps_original = !check_cells(change, warn) || keeps_original;
      if (!is_drawn) continue;
      change.before.box().for_each([&](Coord at) {
        const auto is_noop = [](const Atom& atom) {
          return atom.path == noop_turf || atom.path == noop_area;
        };
        const std::vector<Atom>& atoms = contents(change.piece[at]);
        if (!std::ranges::all_of(atoms, is_noop)) touched.insert(change.on_map(at));
        if (!std::ranges::equal(contents(change.before[at]), contents(change.after[at]), {},
                                &Atom::text, &Atom::text))
          changed.insert(change.on_map(at));
      });
    }
    if (!is_drawn || touched.empty()) return;
    if (!keeps_original) {
      context_.warn(original_variant, insertion.op,
                    {"box", site.where,
                     "no variant leaves this box as it was drawn; add one, or give the operation a "
                     "\"chance\" under 100",
                     site.site.at});
    }
    check_place(insertion, site, touched, changed, keeps_original);
  }

  // Returns whether any cell differs.
  template <class Warn>
  bool check_cells(const Change& change, Warn warn) {
    bool differs = false;
    change.before.box().for_each([&](Coord at) {
      if (change.before[at] == change.after[at]) return;
      const std::vector<Atom>& before = contents(change.before[at]);
      const std::vector<Atom>& after = contents(change.after[at]);
      std::vector<Atom> lost;
      std::vector<Atom> gained;
      std::ranges::set_difference(before, after, back_inserter(lost), {}, &Atom::text, &Atom::text);
      std::ranges::set_difference(after, before, back_inserter(gained), {}, &Atom::text,
                                  &Atom::text);
      differs = differs || !lost.empty() || !gained.empty();
      const bool walled = kind_of(change.after[at]).ground == Role::wall &&
                          kind_of(change.before[at]).ground != Role::wall;
      for (const Atom& atom : walled ? before : lost) {
        const Role role = context_.classifier.role(atom.path);
        if (is_equipment(broad(role))) {
          warn(equipment_replaced, at,
               fmt::format("{} {}",
                           walled                                    ? "puts a wall on"
                           : is_among(atom.path, after, &Atom::path) ? "changes"
                                                                     : "removes",
                           atom.path));
        }
        if (role == Role::maintenance_door &&
            (walled || !is_among(atom.path, after, &Atom::path))) {
          warn(airlock_changed, at, fmt::format("moves or removes {}", atom.path));
        }
      }
      for (const Atom& atom : gained) {
        if (context_.classifier.role(atom.path) == Role::ai_camera &&
            !is_among(atom.path, lost, &Atom::path)) {
          warn(ai_camera, at, fmt::format("adds {}", atom.path));
        }
      }
    });
    return differs;
  }

  // `touched` holds the cells of the drawn map that some variant writes, and `changed`
  // those on which that makes a difference.
  void check_place(const Insertion& insertion, const PossibleSite& site,
                   const std::set<Coord>& touched, const std::set<Coord>& changed,
                   bool keeps_original) {
    const auto warn = [&](const Lint& lint, std::string_view cause, Coord at, std::string message) {
      context_.warn(lint, insertion.op,
                    {std::string(cause),
                     {context_.project.map_path, context_.project.map.line_at(at), 1},
                     std::move(message),
                     at});
    };
    std::map<std::string_view, Coord> areas;
    std::optional<Coord> hole;
    bool is_bare = true;
    bool is_void = true;
    for (const Coord at : touched) {
      const TileKind& cell = kind_of(context_.analysis.map.drawn[at]);
      if (cell.ground == Role::other && !hole) hole = at;
      is_void = is_void && cell.ground == Role::space;
      is_bare = is_bare && contents(context_.analysis.map.drawn[at]).size() <= 2;
      if (cell.is_passable() && changed.contains(at)) areas.emplace(cell.area, at);
    }
    if (hole || is_void || (is_bare && !keeps_original)) {
      warn(original_contents, "box", hole.value_or(site.site.at),
           "this box is drawn empty, and that is what loads if a roll fails; keep its original "
           "contents in it");
    }
    if (areas.empty() && !changed.empty()) {
      areas.emplace(kind_of(context_.analysis.map.drawn[*changed.begin()]).area, *changed.begin());
    }
    const auto outside = std::ranges::find_if(areas, [&](const auto& area) {
      return context_.classifier.role(area.first) != Role::maintenance;
    });
    if (outside != areas.end()) {
      warn(maintenance_only, outside->first, outside->second,
           fmt::format("a station's submaps belong in maintenance, and this one reaches into {}",
                       outside->first));
    }
    for (const auto& [area, at] : areas) {
      const auto [first, is_first] = taken_areas_.emplace(area, site.site.at);
      if (!is_first) {
        return warn(one_per_area, area, site.site.at,
                    fmt::format("{} already has a submap, at ({})", area, first->second.text()));
      }
    }
  }

  const CheckContext& context_;
  TileTable& tiles_;
  std::unordered_map<TileId, TileKind> kinds_;
  std::unordered_map<TileId, std::vector<Atom>> contents_;
  std::map<std::string_view, Coord> taken_areas_;
  std::set<std::tuple<std::string_view, const Variant*, Coord>> told_;
};

void find_guideline_breaches(const CheckContext& context) {
  if (!context.follows_guidelines) return;
  const int most = context.policy.max_size;
  for (const Insertion* insertion : context.project.plan.insertions) {
    const std::vector<Variant>& variants = insertion->pool.variants();
    const auto large = std::ranges::find_if(
        variants, [&](const Variant& it) { return std::max(it.box.size.x, it.box.size.y) > most; });
    if (large == variants.end() || !has_guidelines(*insertion)) continue;
    context.warn(max_size, insertion->op,
                 {large->box.size.text(), large->where(),
                  fmt::format("this submap is {}, and the guideline is at most {}x{}",
                              large->box.size.text(), most, most),
                  large->box.corner, false});
  }
  context.note_rules(
      "station guidelines",
      context.is_station ? "" : context.policy.why_no_station(context.name_in_rules));
  if (context.is_station) StationGuidelines(context).run();
}

}  // namespace

extern const Detector guidelines_detector{
    .lints = {&max_size, &max_submaps, &maintenance_only, &one_per_area, &equipment_replaced,
              &airlock_changed, &ai_camera, &original_variant, &original_contents},
    .find = find_guideline_breaches};

}  // namespace mapgraft::lint
