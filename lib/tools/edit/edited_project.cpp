#include "tools/edit/edited_project.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "roll/run/config_files.hpp"
#include "tools/search/atom_counts.hpp"
#include "tools/search/budgets.hpp"

namespace mapgraft {
namespace {

Roll finished_roll(OpenProject& open, const std::string& seed, const Values& values,
                   const std::vector<Pick>& picks, FailedOperations failed) {
  PickChooser chooser({seed, open.request.map_file_name()}, picks, nullptr, open.project.plan);
  Roll roll = open.roller.roll_past_failures(chooser, values, failed);
  if (!roll.error) open.editor.finish(roll.grid);
  return roll;
}

[[noreturn]] void refuse_for(Error error, std::string_view why) {
  error.cause = fmt::format("nothing is changed, since {}: {}", why, error.cause);
  throw Error(std::move(error));
}

}  // namespace

const Insertion& find_insertion(OpenProject& open, const std::string& id) {
  std::vector<std::string> names;
  for (const PlanStep& step : open.analysis().map.steps) {
    if (step.insertion == nullptr) continue;
    names.push_back(step.op->info.name());
    if (names.back() == id) return *step.insertion;
  }
  throw Error(ErrorCode::config, {open.project.map_path},
              fmt::format("this map has no insertion with the id {}", in_quotes(id)),
              names.empty() ? "make one with `mapgraft cut MAP --id NAME --box X1,Y1,X2,Y2`"
                            : suggest(id, {names.begin(), names.end()}));
}

std::vector<const PossibleSite*> sites_of(OpenProject& open, const Insertion& insertion) {
  const ScopeAnalysis& map = open.analysis().map;
  std::set<size_t> found;
  map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
    if (step.insertion == &insertion) found.insert(served.site);
  });
  return list_of(found, [&](size_t site) { return &map.sites[site]; });
}

Box box_at_site(const OpenProject& open, const Insertion& insertion, const Site& site, Size size) {
  const Variant blank{nullptr, {{}, size}};
  insertion.require_clear_place(site, blank, {}, open.project.dialect);
  return insertion.place(site, blank, {}, open.project.dialect).box;
}

void edit_config(Edits& edits, const Request& request, const std::string& config,
                 const std::function<std::string(const std::string&)>& edit,
                 std::string_view what) {
  std::string before = bytes_read(request, config);
  std::string after = edit(before);
  read_jsonc(Source(config, after));
  edits.write(request, {config, std::move(after), std::move(before)}, what);
}

void OtherUsers::read_map(const std::string& map, Options options) {
  const Files& files = open_.request.files;
  try {
    Request request(files, map, std::move(options));
    const Project project(request, Lines::keep);
    for_each_variant(project.plan, [&](const Insertion* /*insertion*/, const Variant& variant) {
      by_file_.insert({files.real(variant.source->path), {map, variant.box}});
    });
  } catch (const Error&) {
    for (const Submap& submap : open_.project.plan.submaps) {
      if (may_name(files, path::with_extension(map, ".jsonc"), submap.path))
        by_file_.insert({files.real(submap.path), {map, std::nullopt}});
    }
  }
}

void OtherUsers::read_maps(bool with_modules) {
  const Request& request = open_.request;
  const Files& files = request.files;
  std::set<std::string> own = {files.real(request.map_path)};
  for (const Submap& submap : open_.project.plan.submaps) own.insert(files.real(submap.path));
  const std::string& folder = request.inputs.folder();
  const std::string top = find_game_folder(files, folder)
                              .value_or(request.options.root.empty() ? find_project(files, folder)
                                                                     : request.options.root);
  Options options = request.options;
  options.config.clear();
  options.is_confined = true;
  options.modules = with_modules;
  Warnings unused;
  for (const std::string& map : files_under(files, top, unused)) {
    if (!path::has_extension(map, ".dmm") || is_backup_or_output(path::name_of(map)) ||
        own.contains(files.real(map)))
      continue;
    const std::string config = path::with_extension(map, ".jsonc");
    if (files.kind(config) == FileKind::file ||
        (with_modules && loads_modules(files, map, options)))
      read_map(map, options);
  }
}

std::vector<Box> OtherUsers::boxes_in(const Submap& file) const {
  std::vector<Box> boxes;
  const auto [first, end] = by_file_.equal_range(open_.request.files.real(file.path));
  for (auto use = first; use != end; ++use)
    boxes.push_back(use->second.box.value_or(file.map.grid.box()));
  return boxes;
}

std::optional<std::string> OtherUsers::find(const Insertion& insertion, const Variant& variant) {
  const bool is_module = !insertion.module_key.empty() || open_.project.has_implied_config;
  if (searches_.insert(is_module).second) read_maps(is_module);
  const auto [first, end] = by_file_.equal_range(open_.request.files.real(variant.source->path));
  for (auto use = first; use != end; ++use) {
    if (use->second.box.value_or(variant.box).overlaps(variant.box))
      return open_.request.inputs.name_from_map(use->second.map);
  }
  return std::nullopt;
}

std::optional<RollDifference> find_different_roll(OpenProject& before, OpenProject& after,
                                                  const std::vector<Pick>& old_picks,
                                                  const FailedOperations& left_out_after) {
  const auto is_no_marker = [&](const Atom& atom) {
    return !before.project.plan.has_marker(atom.path);
  };
  uint64_t failures = 0;
  std::optional<RollDifference> found;
  std::vector<TileId> twins;  // for an old tile, a new one that is known to be the same
  const std::vector<Values>& value_sets = before.value_sets();
  for (uint64_t number = 1; number <= budgets::edit_samples; ++number) {
    const std::string seed = std::to_string(number);
    const Values& values = value_sets[static_cast<size_t>(number % value_sets.size())];
    const Roll old = finished_roll(before, seed, values, old_picks, {});
    if (old.error && ++failures == budgets::edit_samples)
      refuse_for(*old.error, "every roll that was tried fails, and so none can be compared");
    if (old.error) continue;
    const Roll now = finished_roll(after, seed, values, {}, left_out_after);
    if (now.error) refuse_for(*now.error, "some rolls would then fail");
    twins.resize(before.editor.tiles.size(), no_tile);
    for (size_t cell = 0; !found && cell < old.grid.cells().size(); ++cell) {
      const TileId was = old.grid.cells()[cell], is = now.grid.cells()[cell];
      if (std::exchange(twins[was], is) != is &&
          !have_same_atoms(before.editor.tiles.text(was), after.editor.tiles.text(is),
                           is_no_marker))
        found = {seed, old.grid.coord_of(cell)};
    }
    if (!found && old.turn != now.turn) found = {seed, {}};
  }
  return found;
}

}  // namespace mapgraft
