// Finds the maps that a change touches, and has each compared.
#include "tools/diff/diff.hpp"

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "roll/run/config_files.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/diff/side.hpp"

namespace mapgraft {
namespace {

using Names = std::set<std::string>;

// The folder of the game that a path lies in, or else of its repository; or nothing.
std::optional<std::string> top_above(const Files& files, const std::string& path) {
  const std::string folder =
      files.kind(path) == FileKind::folder ? path : std::string(path::folder_of(path));
  if (std::optional<std::string> game = find_dme_folder(files, folder)) return game;
  return find_folder_with(files, folder, ".git");
}

const Codebase* codebase_of(const MapVersion& version) {
  return version.open ? version.open->codebase().codebase.get() : nullptr;
}

class DiffFinder {
 public:
  DiffFinder(DiffSide& before, DiffSide& after, const DiffOptions& options, bool are_on_one_disk)
      : before_(before), after_(after), options_(options), are_on_one_disk_(are_on_one_disk) {}

  void compare_pair(const std::string& old_path, const std::string& new_path) {
    auto before = std::make_unique<MapVersion>(before_, old_path, options_);
    auto after = std::make_unique<MapVersion>(after_, new_path, options_);
    // An old copy of a map often lies alone, with no config and outside its game.
    const auto has_plan = [](const MapVersion& it) {
      return it.open && !it.open->project.plan.operations.empty();
    };
    const auto has_config = [](const MapVersion& it) {
      return it.side.files.kind(path::with_extension(it.path, ".jsonc")) != FileKind::missing;
    };
    DiffOptions alike = options_;
    alike.run.ignores_config =
        old_path != new_path && (has_config(*before) != has_config(*after) ||
                                 (!has_config(*after) && has_plan(*before) != has_plan(*after)));
    if (alike.run.ignores_config) {
      alike.run.modules = false;
      diff.warnings.add({},
                        "only one of the two maps has its variants beside it, so both are compared "
                        "as they are drawn");
    }
    const Codebase* old_code = codebase_of(*before);
    const Codebase* new_code = codebase_of(*after);
    const bool lends_code = (old_code == nullptr) != (new_code == nullptr) && are_on_one_disk_;
    if (lends_code) alike.run.dme.path = (old_code != nullptr ? old_code : new_code)->dme;
    if (lends_code || alike.run.ignores_config) {
      before = std::make_unique<MapVersion>(before_, old_path, alike);
      after = std::make_unique<MapVersion>(after_, new_path, alike);
    }
    compare(*before, *after, changed_inputs(*before, *after), true);
    note_failure(*before, *after);
  }

  // `scopes` are paths from the top of both sides.
  void compare_checkouts(const std::vector<std::string>& scopes) {
    scopes_ = scopes;
    options_.run.progress.tell("finding the maps");
    Names others = find_changed_files(before_, after_, scopes_, diff.not_compared);
    for (const NotCompared& it : options_.left_out) {
      const auto holds = [&](const std::string& scope) { return is_within(scope, it.file); };
      if (is_in_scope(it.file) || std::ranges::any_of(scopes_, holds))
        diff.not_compared.push_back(it);
    }
    Names maps;
    for (const std::string& name : others) {
      if (path::has_extension(name, ".dmm")) maps.insert(name);
    }
    std::erase_if(others, [&](const std::string& name) { return maps.contains(name); });
    find_renames(before_, after_, maps);
    for (const auto& [old_name, name] : before_.new_names) {
      if (maps.erase(old_name) != 0)
        diff.changes.push_back({.kind = MapChange::Kind::map,
                                .status = "renamed",
                                .map = name,
                                .file = name,
                                .remark = "It was " + old_name + "."});
    }
    Names shown;  // the files whose changes some map has told
    const Names with_variants = maps_with_variants();
    for (const std::string& map : with_variants) {
      options_.run.progress.tell("comparing maps", shown.size(), with_variants.size());
      MapVersion before(before_, before_.path_of(map), options_);
      MapVersion after(after_, after_.path_of(map), options_);
      Names changed = changed_inputs(before, after);
      const bool is_whole = is_in_scope(map) || is_in_scope(path::with_extension(map, ".jsonc"));
      if (!is_whole)
        std::erase_if(changed, [&](const std::string& name) { return !is_in_scope(name); });
      shown.insert(map);
      if (!changed.empty()) compare(before, after, changed, is_whole);
      if (is_whole || !changed.empty()) note_failure(before, after);

      for (const MapVersion* version : {&before, &after}) {
        for (const auto& [name, hash] : version->inputs) others.erase(name);
      }
    }
    for (const MapChange& change : diff.changes) {
      if (change.kind == MapChange::Kind::variant) shown.insert(change.file);
    }
    // What is left is a plain map, or a submap file that has changed outside its variants' boxes.
    for (const std::string& map : maps) {
      if (shown.contains(map)) continue;
      MapVersion before(before_, before_.path_of(map), options_);
      MapVersion after(after_, after_.path_of(map), options_);
      compare(before, after, {map}, true, !submaps_.contains(map));
      if (before.error) note_failure(before, after);
    }
    for (const std::string& name : others) {
      if (before_.new_names.contains(name)) continue;
      diff.not_compared.push_back(
          {name, path::has_extension(name, ".lvl")
                     ? "it has changed, but levels are not compared"
                     : "it has changed, but no map that could be compared reads it"});
    }
  }

  Diff diff;

 private:
  static bool is_within(const std::string& name, const std::string& folder) {
    return path::is_within(path::normal(path::join("/top", name)),
                           path::normal(path::join("/top", folder)));
  }

  bool is_in_scope(const std::string& name) const {
    return std::ranges::any_of(scopes_,
                               [&](const std::string& scope) { return is_within(name, scope); });
  }

  // A map that fails to load is compared only as it is drawn, if at all.
  void note_failure(const MapVersion& before, const MapVersion& after) {
    const MapVersion& failed = after.error ? after : before;
    if (!failed.error) return;
    const Error& error = *failed.error;
    const char* side = !before.error  ? "the new side"
                       : !after.error ? "the old side"
                                      : "both sides";
    diff.not_compared.push_back(
        {after.side.name_of(after.path),
         fmt::format("{} could not be compared, since it fails on {}: {}: {}",
                     failed.open ? "its variants" : "this map", side,
                     failed.side.name_of(error.where.file.empty() ? failed.path : error.where.file),
                     error.cause)});
  }

  // A submap may lie anywhere in its game, so all of the game is searched for the maps that use it.
  Names maps_with_variants() {
    Names maps;
    for (DiffSide* side : {&before_, &after_}) {
      Names folders;
      for (const std::string& scope : scopes_) {
        const std::optional<std::string> game =
            find_dme_folder(side->files, path::join(side->top, scope));
        folders.insert(game && !side->name_of(*game).starts_with("..") ? *game : side->top);
      }
      for (const std::string& folder : folders) {
        for (const std::string& map :
             find_maps(side->files, folder, options_.run, false, diff.warnings)) {
          if (path::has_extension(map, ".dmm")) maps.insert(side->name_of(map));
        }
      }
    }
    return maps;
  }

  // Without `is_whole`, the map itself is not among the paths that were asked about.
  void compare(MapVersion& before, MapVersion& after, const Names& changed, bool is_whole,
               bool is_a_map = true) {
    if (after.error && !after.open) throw Error(*after.error);
    options_.run.progress.tell("comparing cells and variants");
    const size_t first = diff.changes.size();
    Comparer comparer(before, after, options_, diff);
    if (is_whole) comparer.compare_cells();
    const auto is_a_dmm = [](const std::string& name) { return path::has_extension(name, ".dmm"); };
    comparer.compare_config(std::ranges::none_of(changed, is_a_dmm));
    // A config can change a variant's box, in a file that is the same.
    Names files = changed;
    const bool has_new_config = !std::ranges::all_of(changed, is_a_dmm);
    for (const MapVersion* version : {&before, &after}) {
      if (!version->open) continue;
      for (const Submap& submap : version->open->project.plan.submaps) {
        const std::string name = *submaps_.insert(version->side.name_of(submap.path)).first;
        if (has_new_config) files.insert(name);
      }
    }
    if (before.open && after.open) comparer.compare_variants(files);
    comparer.compare_odds();
    if (is_a_map && (diff.changes.size() > first || before.error || after.error || has_new_config))
      comparer.compare_findings();
    if (diff.changes.size() == first) return;
    if (before.open && after.open &&
        (codebase_of(before) == nullptr) != (codebase_of(after) == nullptr)) {
      diff.warnings.add({},
                        "only one side has the game's code, so its pictures and findings differ "
                        "for that reason too");
    }
    const Warnings more = after.open ? after.open->sprite_warnings() : Warnings();
    for (const Warnings::Warning& it : more.all()) diff.warnings.add(it.where, it.cause);
  }

  DiffSide& before_;
  DiffSide& after_;
  const DiffOptions& options_;
  bool are_on_one_disk_;  // or in one set of files
  std::vector<std::string> scopes_;
  Names submaps_;
};

}  // namespace

DiffOptions::DiffOptions(Fields& fields)
    : run(fields),

      scale(fields.integer_or("scale", 1, limits::scale, 0)),
      shows_wiring(fields.boolean_or("wiring", false)),
      is_schematic(fields.boolean_or("schematic", false)),
      wants_findings(fields.boolean_or("check", true)),
      wants_pictures(fields.boolean_or("pictures", true)) {
  run.refuse_picks("a diff covers");
  // The game loads its modules whatever mapgraft is told, so that is where a reviewer sees them.
  run.modules = run.modules.value_or(true);
  if (const auto given = fields.find("paths")) paths = given->host_paths();
  if (const auto given = fields.find("left_out")) {
    for (const Setting& it : given->members_of_table()) left_out.push_back({it.key(), it.text()});
  }
}

Diff find_diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options) {
  // An old copy of a map may lie alone, and borrow the code of the new one's game.
  const auto permission_of = [&](const DiffInput& input, const DiffInput& other) {
    Permission permission = options.run.permission_for(input.files, input.path);
    if (&input.files == &other.files && input.files.kind(input.path) != FileKind::folder)
      permission.starts.emplace_back(path::folder_of(other.path));
    return permission;
  };
  const RootedFiles old_files(before.files, permission_of(before, after));
  const RootedFiles new_files(after.files, permission_of(after, before));
  const auto require_one = [&](const std::string& old_path, const std::string& new_path) {
    if (old_files.kind(old_path) == FileKind::missing &&
        new_files.kind(new_path) == FileKind::missing)
      throw Error(ErrorCode::file, {new_path}, "there is no such file, on either side");
  };
  // A map may be on one side alone, if both sides have one path for it.
  for (const DiffInput* input : {&before, &after}) {
    if (before.path != after.path && input->files.kind(input->path) == FileKind::missing)
      throw Error(ErrorCode::file, {input->path}, "there is no such file");
  }
  require_one(before.path, after.path);
  const bool are_folders = new_files.kind(after.path) == FileKind::folder;
  if (are_folders != (old_files.kind(before.path) == FileKind::folder) ||
      (!are_folders && !options.paths.empty()))
    throw Error(ErrorCode::argument, {},
                "a diff is of two maps or of two folders, and only folders have `paths`");

  DiffSide old_side{old_files,
                    are_folders ? before.path : std::string(path::folder_of(before.path))};
  DiffSide new_side{new_files, are_folders ? after.path : std::string(path::folder_of(after.path))};
  std::vector<std::string> scopes = options.paths;
  for (const std::string& scope : scopes)
    require_one(path::join(before.path, scope), path::join(after.path, scope));
  // The same part of two checkouts is compared as a part of them, since a map elsewhere may use it.
  const std::optional<std::string> old_top = top_above(old_files, before.path);
  const std::optional<std::string> new_top = top_above(new_files, after.path);
  if (scopes.empty() && old_top && new_top) {
    const std::string scope = DiffSide{new_files, *new_top}.name_of(after.path);
    if (scope == DiffSide{old_files, *old_top}.name_of(before.path)) {
      scopes = {scope};
      old_side.top = *old_top;
      new_side.top = *new_top;
    }
  }
  if (scopes.empty() && are_folders) scopes = {"."};
  DiffFinder finder(old_side, new_side, options, &before.files == &after.files);
  scopes.empty() ? finder.compare_pair(before.path, after.path) : finder.compare_checkouts(scopes);
  return std::move(finder.diff);
}

}  // namespace mapgraft
