// Warnings about what works, but is probably not what the mapper meant.
#include <algorithm>

#include "base/path.hpp"
#include "base/text.hpp"
#include "roll/run/project.hpp"
#include "tools/check/check_context.hpp"
#include "tools/search/host_values.hpp"
#include "tools/search/risks.hpp"

namespace mapgraft::lint {

constexpr Lint site_unserved{"site-unserved", Topic::mistakes,
                             "No operation uses a marker that has `/insert` in its path, or an "
                             "insert marker's vars match no operation's `site_vars`.",
                             "Add the operation, or remove the marker."};
constexpr Lint site_too_late{"site-too-late", Topic::mistakes,
                             "A variant contains an insert marker, but the last operation for that "
                             "marker has already run when the variant is inserted.",
                             "Move that operation further down the config."};
constexpr Lint no_site{"no-site", Topic::mistakes, "An operation has no site in any roll.",
                       "Put its marker on the map, or remove the operation."};
constexpr Lint marker_near_miss{
    "marker-near-miss", Topic::mistakes,
    "A type path differs by a letter or two from a marker in the config.", "Correct the spelling."};
constexpr Lint variant_never_picked{
    "variant-never-picked", Topic::mistakes,
    "A variant can never be picked, because of its weight, a `when` or a `chance`. Or a TOML file "
    "lists `room_1.dmm` twice and never lists `room_2.dmm`.",
    "Correct the setting or the list. In a `when`, remember that a tag is either true or unset, "
    "and is unset until its variant has been picked."};
constexpr Lint variants_share_name{
    "variants-share-name", Topic::mistakes,
    "Two variants of one pool have the same `name`, as after copying one. Picks, baselines and "
    "diffs tell variants apart by name.",
    "Give each extract marker its own `name`."};
constexpr Lint dialect_moves_box{
    "dialect-moves-box", Topic::mistakes,
    "No dialect is named, and this insert marker has a `dir` that would move its box in the "
    "`aurora` dialect. A roll that fills the site fails.",
    "Remove the `dir`, or set [the dialect](config.md#dialects)."};

namespace {

class MistakeFinder {
 public:
  explicit MistakeFinder(const CheckContext& context)
      : context_(context), plan_(context.project.plan), tags_(config_values(plan_)) {
    for (const auto& [name, value] : context.analysis.request.options.values) tags_.erase(name);
  }

  void run() {
    std::map<const Operation*, uint64_t> most_sites;
    context_.analysis.map.for_each_step([&](const ScopeAnalysis&, const PlanStep& step) {
      most_sites[step.op] = std::max<uint64_t>(most_sites[step.op], step.sites.size());
    });
    for (const Insertion* insertion : plan_.insertions) {
      const bool was_reached = most_sites.contains(insertion->op);
      check_pool(*insertion, most_sites[insertion->op], was_reached);
    }
    check_dialect();
    check_late_sites();
    check_site_vars();
    check_paths(context_.project.map, context_.project.map_path, true);
    for (const Submap& submap : plan_.submaps) check_paths(submap.map, submap.path, false);
  }

 private:
  void check_pool(const Insertion& insertion, uint64_t sites, bool was_reached) {
    const bool may_be_generated = plan_.painted_paths.contains(insertion.marker.path) ||
                                  !context_.analysis.why_incomplete.empty();
    if (sites == 0 && was_reached && !may_be_generated && insertion.module_key.empty()) {
      context_.warn(
          no_site, insertion.op,
          {insertion.marker.text, insertion.op->info.where,
           fmt::format("this operation has no site in any roll: nothing before it holds {}",
                       insertion.marker.text)});
    }
    if (!insertion.module_key.empty()) check_unlisted_modules(insertion);
    check_names(insertion);
    const auto why_never_true = [&](const std::optional<Expression>& when, std::string_view whose) {
      if (is_never_true(when, tags_))
        return fmt::format("{} \"when\" is never true, since {}", whose,
                           has_branches(plan_) ? "nothing sets the values that it needs"
                                               : "a tag is true or unset");
      if (!when || !is_never_true(when, tags_, tags_set_after(*insertion.op))) return std::string();
      return fmt::format("{} \"when\" needs a tag that only a later operation sets", whose);
    };
    const std::string why_never_runs = why_never_true(insertion.op->info.when, "its operation's");
    const bool never_runs =
        insertion.op->info.chance == 0 || insertion.op->info.weight == 0 || !why_never_runs.empty();
    for (const Variant& variant : insertion.pool.variants()) {
      std::string why(why_never_picked(insertion, variant, may_be_generated ? UINT64_MAX : sites));
      if (why.empty()) why = never_runs ? why_never_runs : why_never_true(variant.when, "its");
      if (why.empty()) continue;
      const std::string cause = never_runs ? "its operation never runs" : variant.name;
      const std::string message =
          fmt::format("the variant {} can never be picked: {}", in_quotes(variant.name), why);
      context_.warn(variant_never_picked, insertion.op,
                    Finding::in_file(variant, variant.box.corner, cause, message));
    }
  }

  void check_names(const Insertion& insertion) {
    if (insertion.pool.marker().empty()) return;  // whole files, which have their own names
    std::set<std::string_view> names;
    for (const Variant& variant : insertion.pool.variants()) {
      if (!variant.has_own_name || names.insert(variant.name).second) continue;
      const std::string message = fmt::format(
          "an earlier variant is named {} too, so that name cannot be used to pick either",
          in_quotes(variant.name));
      context_.warn(variants_share_name, insertion.op,
                    Finding::in_file(variant, variant.box.corner, variant.name, message));
    }
  }

  // The tags that no variant can have set by the last time that one of the map's own operations
  // runs.
  const std::set<std::string>& tags_set_after(const Operation& op) {
    const auto [known, is_new] = late_tags_.try_emplace(&op);
    const std::vector<PlanStep>& steps = context_.analysis.map.steps;
    const auto last = std::find_if(steps.rbegin(), steps.rend(),
                                   [&](const PlanStep& it) { return it.op == &op; });
    if (!is_new || last == steps.rend() || !context_.analysis.why_incomplete.empty())
      return known->second;
    std::set<const Insertion*> earlier;
    for (auto step = last; step != steps.rend(); ++step) earlier.insert(step->insertion);
    earlier.erase(nullptr);
    for (const auto& [name, values] : tags_) known->second.insert(name);
    for (auto step = last; step != steps.rend(); ++step) {
      if (const Sets* sets = std::get_if<Sets>(&step->op->effect)) {
        for (const auto& [name, value] : sets->values) known->second.erase(name);
      }
    }
    for (const Insertion* insertion : earlier) {
      for (const Variant& variant : insertion->pool.variants()) {
        for (const std::string& tag : variant.tags) known->second.erase(tag);
        if (variant.nested != nullptr) known->second.clear();
      }
    }
    return known->second;
  }

  // A line such as ["room_1.dmm", "room_1.dmm"] is a slip if there is a room_2.dmm that it lacks.
  void check_unlisted_modules(const Insertion& insertion) {
    const Request& request = context_.analysis.request;
    const auto without_number = [](std::string_view name) {
      const std::string_view stem = path::stem_of(name);
      return stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    };
    for (const Variant& variant : insertion.pool.variants()) {
      if (variant.weight == 1) continue;
      const std::string folder(path::folder_of(variant.source->path));
      std::vector<std::string> unlisted = request.files.list(folder);
      std::erase_if(unlisted, [&](const std::string& name) {
        return !name.ends_with(".dmm") ||
               without_number(name) != without_number(variant.source->path) ||
               request.inputs.hashes.contains(
                   request.inputs.name_from_map(path::join(folder, name)));
      });
      if (unlisted.empty()) continue;
      context_.warn(
          variant_never_picked, insertion.op,
          {fmt::format("{} {}", in_quotes(insertion.module_key),
                       path::name_of(variant.source->path)),
           insertion.op->info.where,
           fmt::format("the key {} lists {} {} times, and never {}",
                       in_quotes(insertion.module_key), path::name_of(variant.source->path),
                       variant.weight, joined(unlisted, " or "))});
    }
  }

  void check_dialect() {
    if (context_.project.dialect != Dialect::unnamed) return;
    std::set<size_t> seen;
    context_.analysis.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      if (served.options.empty() || !seen.insert(served.site).second) return;
      const PossibleSite& site = context_.analysis.map.sites[served.site];
      const SiteOption& first = served.options[0];
      if (step.insertion->place(site.site, *first.variant, first.turn, Dialect::aurora).box ==
          first.placement.whole) {
        return;
      }
      context_.warn(dialect_moves_box, step.op,
                    {fmt::format("dir {}", site.site.dir), site.where,
                     fmt::format("this marker's dir, {}, is ignored in the paradise dialect; the "
                                 "aurora dialect would move its box",
                                 site.site.dir),
                     served.on_map});
    });
  }

  void check_late_sites() {
    if (!context_.analysis.why_incomplete.empty()) return;
    // In a repeat, a variant may bring the marker that the next pass serves. The last pass then
    // leaves one unserved, which is no mistake.
    PathSet repeated;
    for (const PlanStep& step : context_.analysis.map.steps) {
      if (step.insertion != nullptr && contains(step.prefix.label, "#")) {
        repeated.insert(step.insertion->marker.text);
      }
    }
    std::set<std::string> warned;
    for (const PossibleSite& site : context_.analysis.map.sites) {
      if (site.last_served || site.marker.empty() || repeated.contains(site.marker) ||
          !warned.insert(site.where.text()).second) {
        continue;
      }
      const auto passes_it_over = [&](const Insertion* it) {
        return it->marker.text == site.marker && !it->may_serve(site.site.at);
      };
      if (std::ranges::any_of(plan_.insertions, passes_it_over)) {
        context_.warn(site_unserved, nullptr,
                      {std::string(site.marker), site.where,
                       fmt::format("this {} is not used, since {}", site.marker,
                                   context_.project.has_implied_config
                                       ? "the game takes another with the same tag"
                                       : "no operation lists it under \"sites\""),
                       site.site.at});
        continue;
      }
      if (site.origin == PossibleSite::Origin::drawn) {
        context_.warn(site_unserved, nullptr,
                      {std::string(site.marker), site.where,
                       fmt::format("only a nested config serves {}, and it does not see the map",
                                   site.marker),
                       site.site.at});
        continue;
      }
      context_.warn(
          site_too_late, site.route.empty() ? nullptr : site.route.back().insertion->op,
          {std::string(site.marker), site.where,
           fmt::format(
               "this {} comes after the last operation that serves it; move that operation down",
               site.marker),
           site.site.at});
    }
  }

  // An insert marker whose vars fit no operation, on the map or in a variant.
  void check_site_vars() {
    PathSet paths;
    for (const auto& [text, pattern] : plan_.site_patterns) {
      if (!plan_.site_patterns.contains(pattern->path)) paths.insert(pattern->path);
    }
    // A game's own system tells of its landmarks by itself.
    if (paths.empty() || !context_.project.game_rooms.system.empty()) return;
    const auto check_box = [&](const Map& map, const std::string& file, const Box& box) {
      std::set<TileId> seen;
      box.intersected(map.grid.box()).for_each([&](Coord at) {
        if (!seen.insert(map.grid[at]).second) return;
        for_each_atom(map.tile_at(at), [&](const Atom& atom) {
          const auto fits = [&](const auto& it) { return it.second->fits(atom); };
          if (!paths.contains(atom.path) || std::ranges::any_of(plan_.site_patterns, fits)) return;
          context_.warn(site_unserved, nullptr,
                        {std::string(atom.path),
                         {file, map.line_at(at), 1},
                         fmt::format("no operation serves a {} that has these vars", atom.path),
                         at,
                         &map == &context_.project.map});
        });
      });
    };
    check_box(context_.project.map, context_.project.map_path, context_.project.map.grid.box());
    for_each_variant(plan_, [&](const Insertion*, const Variant& variant) {
      check_box(variant.source->map, variant.source->path, variant.box);
    });
  }

  bool looks_like_a_site(std::string_view path) {
    const std::string_view family = path.substr(0, path.rfind('/') + 1);
    const auto sibling = plan_.insert_markers.lower_bound(family);
    return (contains(path, "/insert/") || path.ends_with("/insert")) &&
           (contains(path, "marker") || context_.is_marker(path) ||
            (sibling != plan_.insert_markers.end() && sibling->starts_with(family)));
  }

  // A submap file may serve other maps too, so only what lies inside a variant counts as a site.
  std::optional<Coord> first_cell_with(const Map& map, std::string_view path, bool anywhere) const {
    for (const Marker& marker : MarkerFinder(map.tiles).find(map.grid, path)) {
      if (anywhere) return marker.at;
      for (const Insertion* insertion : plan_.insertions) {
        const auto holds = [&](const Variant& variant) {
          return &variant.source->map == &map && variant.box.holds(marker.at);
        };
        if (std::ranges::any_of(insertion->pool.variants(), holds)) {
          return marker.at;
        }
      }
    }
    return std::nullopt;
  }

  void check_paths(const Map& map, const std::string& file, bool is_the_map) {
    std::vector<std::string_view> markers(plan_.insert_markers.begin(), plan_.insert_markers.end());
    markers.insert(markers.end(), plan_.other_markers.begin(), plan_.other_markers.end());
    std::unordered_map<std::string_view, bool, TextHash> seen;
    for (TileId id = 0; id < map.keys.size(); ++id) {
      for_each_atom(map.tiles.text(id), [&](const Atom& atom) {
        if (atom.layer() != Layer::object || !seen.try_emplace(atom.path).second) return;
        if (is_among(atom.path, markers)) return;
        // Real markers often differ only by a number or a short name, such as /east and /west.
        const size_t last_name = atom.path.size() - atom.path.rfind('/') - 1;
        std::string_view close = nearest(atom.path, markers, std::min<size_t>(last_name / 4, 2));
        if (without_digits(close) == without_digits(atom.path)) close = {};
        if (close.empty() && !looks_like_a_site(atom.path)) return;
        const std::optional<Coord> at =
            first_cell_with(map, atom.path, is_the_map || !close.empty());
        if (!at) return;
        const std::string message =
            close.empty()
                ? fmt::format("no operation serves {}", atom.path)
                : fmt::format("{} is nearly, but not quite, the config's {}", atom.path, close);
        const Finding finding{
            std::string(atom.path), {file, map.line_at(*at), 1}, message, at, is_the_map};
        context_.warn(close.empty() ? site_unserved : marker_near_miss, nullptr, finding);
      });
    }
  }

  const CheckContext& context_;
  const Plan& plan_;
  std::map<const Operation*, std::set<std::string>> late_tags_;
  ConfigValues tags_;  // but not those that the host sets too
};

void find_mistakes(const CheckContext& context) { MistakeFinder(context).run(); }

}  // namespace

extern const Detector mistakes_detector{
    .lints = {&site_unserved, &site_too_late, &no_site, &marker_near_miss, &variant_never_picked,
              &variants_share_name, &dialect_moves_box},
    .find = find_mistakes};

}  // namespace mapgraft::lint
