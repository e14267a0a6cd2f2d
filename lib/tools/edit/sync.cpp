#include "tools/edit/sync.hpp"

#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/reader.hpp"
#include "roll/run/config_files.hpp"
#include "tools/edit/cell_merge.hpp"
#include "tools/edit/edited_project.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

// What became of the edits under one variant at one site, for one reason.
struct SyncOutcome {
  std::string map;
  std::string op;
  Coord site;
  std::string variant;
  std::string file;
  std::string why_left;        // "" if they were carried
  std::vector<Coord> cells{};  // of the map
};

class MapSync {
 public:
  MapSync(OpenProject& open, const Map& old, Edits& edits)
      : open_(open), old_(old), edits_(edits), other_users_(open) {}

  std::vector<SyncOutcome> run() {
    const ScopeAnalysis& scope = open_.analysis().map;
    scope.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      const PossibleSite& site = scope.sites[served.site];
      if (site.origin == PossibleSite::Origin::generated) return;
      for (const Variant& variant : step.insertion->pool.variants()) {
        if (done_.emplace(&variant, site.site.at).second) sync_variant(step, served, variant);
      }
    });
    for (const auto& [number, draft] : drafts_) {
      const Submap& file = open_.project.plan.submaps[number];
      edits_.write_map(
          open_.request, file.path, file.map, draft.map,
          fmt::format("{} of {}", count_of(draft.cells, "cell"), joined(draft.variants, ", ")));
    }
    return std::move(outcomes_);
  }

 private:
  struct Draft {
    Map map;
    size_t cells = 0;
    std::set<std::string> variants{};
  };

  // How far the room has moved since. Its marker may have moved with it, or, in a resize, alone.
  Step find_shift(const Insertion& insertion, const PossibleSite& site, const Box& box) {
    const PossibleSite* root = &site;
    while (root->parent) root = &open_.analysis().map.sites[*root->parent];
    const MarkerPattern& marker =
        (site.route.empty() ? insertion : *site.route[0].insertion).marker;
    if (marker.path.empty()) return {};
    const std::vector<Marker> old_markers = old_finder_.find(old_.grid, marker);
    const bool has_stayed = is_among(root->site.at, old_markers, &Marker::at);
    if (has_stayed && old_.grid.size() == now_.grid.size()) return {};
    const auto likeness = [&](Step shift) {
      size_t same = 0;
      box.for_each([&](Coord at) {
        const Coord was = at.moved(shift);
        if (old_.grid.size().holds(was) && old_.tile_at(was) == now_.tile_at(at)) ++same;
      });
      return same;
    };
    Step best{};
    for (const Marker& old : old_markers) {
      const bool is_still_there =
          now_.grid.size().holds(old.at) && find_atom(now_.tile_at(old.at), marker.path);
      const Step shift{old.at.x - root->site.at.x, old.at.y - root->site.at.y};
      if (!is_still_there && old.at.z == root->site.at.z && likeness(shift) > likeness(best))
        best = shift;
    }
    return best;
  }

  // Why the variant cannot follow this site, or "".
  std::string why_shared(const Insertion& insertion, const Variant& variant,
                         const PossibleSite& site) {
    const ScopeAnalysis& scope = open_.analysis().map;
    std::string why;
    scope.for_each_step([&](const ScopeAnalysis& its_scope, const PlanStep& step) {
      if (step.insertion == nullptr ||
          std::ranges::none_of(step.insertion->pool.variants(), [&](const Variant& it) {
            return it.source == variant.source && it.box.overlaps(variant.box);
          }))
        return;
      for (const ServedSite& served : step.sites) {
        if (why.empty() && (&its_scope != &scope || served.on_map != site.site.at))
          why = fmt::format("it serves the site at ({}) too", served.on_map.text());
      }
    });
    if (!why.empty()) return why;
    const std::optional<std::string> other = other_users_.find(insertion, variant);
    return other ? fmt::format("it serves {} too", *other) : "";
  }

  bool is_same_ground(std::string_view a, std::string_view b) {
    const auto role_of = [&](std::string_view turf) {
      TypeFacts facts = open_.project.rules.types.facts(turf);
      add_traits_of_names(turf, facts);
      return broad(facts.role);
    };
    return role_of(a) == role_of(b);
  }

  std::optional<std::string> merged(const Insertion& insertion, const Variant& variant, Coord cell,
                                    std::string_view old, std::string_view now) {
    const std::string_view tile = variant.source->map.tile_at(cell.from_box(variant.box.corner));
    const bool clears = clears_objects(insertion.objects_at(variant, cell), Layers(tile).turf);
    const auto replaces = [&](const Atom& atom) {
      return clears && !open_.project.plan.has_marker(atom.path) &&
             !insertion.kept.has(atom.path, open_.project.rules.types);
    };
    return merge_cell(
        {old, now, tile, replaces, [&](auto a, auto b) { return is_same_ground(a, b); }});
  }

  // The edit is made where it lies on the variant as that is drawn, and then turns with it.
  void sync_variant(const PlanStep& step, const ServedSite& served, const Variant& variant) {
    const Insertion& insertion = *step.insertion;
    const PossibleSite& site = open_.analysis().map.sites[served.site];
    const auto is_usable = [&](const SiteOption& it) {
      return it.variant == &variant && it.fault.empty();
    };
    auto option = std::ranges::find_if(served.options, [&](const SiteOption& it) {
      return is_usable(it) && it.placement.turn.is_none();
    });
    const bool is_always_turned = option == served.options.end();
    if (is_always_turned) option = std::ranges::find_if(served.options, is_usable);
    if (option == served.options.end()) return;

    const Placement& placement = option->placement;
    const Step shift = find_shift(insertion, site, placement.box);
    std::optional<std::string> why_not;
    std::map<std::string, std::vector<Coord>> by_reason;
    placement.box.for_each([&](Coord at) {
      if (!old_.grid.size().holds(at.moved(shift))) return;
      const std::string_view old = old_.tile_at(at.moved(shift)), now = now_.tile_at(at);
      if (old == now) return;
      const Coord cell = placement.source_of(at), in_file = cell.from_box(variant.box.corner);
      const std::optional<std::string> tile = merged(insertion, variant, cell, old, now);
      if (tile == variant.source->map.tile_at(in_file)) return;
      if (!why_not)
        why_not =
            is_always_turned ? "it lands here only turned" : why_shared(insertion, variant, site);
      by_reason[why_not->empty() && !tile ? "it has made that cell its own" : *why_not].push_back(
          at);
      if (!tile || !why_not->empty()) return;
      Draft& draft = cached(drafts_, variant.source->number,
                            [&] { return Draft{variant.source->map.shallow_copy()}; });
      draft.map.grid[in_file] = draft.map.tiles.intern(*tile);
      ++draft.cells;
      draft.variants.insert(in_quotes(variant.name));
    });
    for (auto& [why, cells] : by_reason)
      outcomes_.push_back({open_.project.map_path, step.label(), site.site.at, variant.name,
                           path::normal(variant.source->path), why, std::move(cells)});
  }

  OpenProject& open_;
  const Map& old_;
  const Map& now_ = open_.project.map;
  MarkerFinder old_finder_{old_.tiles};
  Edits& edits_;
  OtherUsers other_users_;
  std::set<std::pair<const Variant*, Coord>> done_;
  std::map<size_t, Draft> drafts_;  // by Submap::number
  std::vector<SyncOutcome> outcomes_;
};

std::string line_for(const SyncOutcome& left) {
  constexpr size_t most_cells = 8;
  std::vector<std::string> cells;
  for (const Coord at : std::span(left.cells).first(std::min(left.cells.size(), most_cells)))
    cells.push_back(fmt::format("({})", at.text()));
  if (left.cells.size() > most_cells)
    cells.push_back(fmt::format("and {} more", left.cells.size() - most_cells));
  return fmt::format("left {} of {} as it is under {} of {}: {}", in_quotes(left.variant),
                     left.file, joined(cells, ", "), path::name_of(left.map), left.why_left);
}

// What an earlier sync from the same base has carried cannot be told from a mapper's own work.
void warn_of_earlier_changes(const OpenProject& open, const std::vector<SyncOutcome>& outcomes,
                             const Files& old_files, const std::string& old_map, const Files& files,
                             Warnings& warnings) {
  for (const Submap& submap : open.project.plan.submaps) {
    const std::string old = path::join(path::folder_of(old_map), submap.name);
    if (!is_among(path::normal(submap.path), outcomes, &SyncOutcome::file) ||
        !old_files.may_read(old) || old_files.kind(old) != FileKind::file ||
        Source::read(old_files, old).text() == Source::read(files, submap.path).text())
      continue;
    warnings.add({submap.path},
                 "this file has changed since the base, and those changes count as its variants' "
                 "own; if a sync made them and you have edited the same cells again, restore the "
                 "file and sync once more");
  }
}

void write_outcomes(JsonWriter& json, const std::vector<SyncOutcome>& outcomes, bool are_left) {
  json.key(are_left ? "left" : "carried").begin_list();
  for (const SyncOutcome& it : outcomes) {
    if (it.why_left.empty() == are_left) continue;
    json.begin_object().field("map", it.map).field("op", it.op).field("site", it.site);
    json.field("variant", it.variant).field("file", it.file).list("cells", it.cells);
    if (are_left) json.field("reason", it.why_left);
    json.end_object();
  }
  json.end_list();
}

}  // namespace

EditResult plan_sync(const Files& old_files, const std::string& old_path, const Files& files,
                     const std::string& path, const EditOptions& options) {
  options.run.refuse_picks("a sync is for");
  if (files.kind(path) == FileKind::missing)
    throw Error(ErrorCode::file, {path}, "there is no such file");
  const bool is_folder = files.kind(path) == FileKind::folder;
  if (!is_folder && !path::has_extension(path, ".dmm"))
    throw Error(ErrorCode::argument, {path}, "a sync takes a .dmm map or a folder",
                "give it the map that has the insert markers");
  Options run = options.run;
  run.has_modules_by_default = true;
  run.has_only_tg_modules = false;
  if (is_folder) run.found_in = path;
  const RootedFiles old_side(old_files, options.run.permission_for(old_files, old_path));
  const RootedFiles new_side(files, options.run.permission_for(files, path));

  Edits edits(files, options);
  CodebaseCache code;
  run = reading_game_into(std::move(run), code);
  std::vector<SyncOutcome> outcomes;
  size_t edited = 0;
  for (const std::string& map :
       is_folder ? find_maps(new_side, path, run, false, edits.warnings) : std::vector{path}) {
    if (is_folder && !path::has_extension(map, ".dmm")) continue;
    const std::string old_map =
        is_folder ? path::join(old_path, path::relative(files.absolute(map), files.absolute(path)))
                  : old_path;
    if (old_side.kind(old_map) == FileKind::missing) {
      edits.warnings.add({map}, "this map is new or has been renamed, so its edits are not known");
      continue;
    }
    Source old_text = Source::read(old_side, old_map);
    if (old_text.text() == Source::read(new_side, map).text()) continue;
    OpenProject open(edits.files(), map, run, &code);
    if (open.project.plan.insertions.empty()) continue;
    ++edited;
    Warnings unused;
    const Map old = read_dmm(std::move(old_text), unused);
    std::vector<SyncOutcome> own = MapSync(open, old, edits).run();
    warn_of_earlier_changes(open, own, old_side, old_map, files, edits.warnings);
    std::ranges::move(own, std::back_inserter(outcomes));
  }
  for (const SyncOutcome& it : outcomes) {
    if (!it.why_left.empty()) edits.say(line_for(it));
  }
  if (outcomes.empty() && edited > 0) edits.say("nothing to carry: no variant is behind its map");
  if (edited == 0)
    edits.say(
        fmt::format("nothing to carry: {} {} no changed map with sites. Edits go from a map "
                    "to its submaps, so give the map, or a folder that has it",
                    path, is_folder ? "has" : "is"));
  return edits.finish([&](JsonWriter& json) {
    write_outcomes(json, outcomes, false);
    write_outcomes(json, outcomes, true);
  });
}

}  // namespace mapgraft
