// Finds the maps that a change touches, and has each compared.
#include "tools/diff/diff.hpp"

#include "base/path.hpp"
#include "tools/diff/comparer.hpp"
#include "tools/diff/sides.hpp"

namespace mapgraft {
namespace {

const Codebase* codebase_of(const MapVersion& version) {
  return version.open ? version.open->codebase().codebase.get() : nullptr;
}

class DiffFinder {
 public:
  DiffFinder(Sides& sides, const DiffOptions& options)
      : sides_(sides), before_(sides.before), after_(sides.after), options_(options) {}

  void compare_pair(const std::string& old_path, const std::string& new_path) {
    auto before = std::make_unique<MapVersion>(before_, old_path, options_.run);
    auto after = std::make_unique<MapVersion>(after_, new_path, options_.run);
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
    const bool lends_code =
        (old_code == nullptr) != (new_code == nullptr) && sides_.are_on_one_disk;
    if (lends_code) alike.run.dme.path = (old_code != nullptr ? old_code : new_code)->dme;
    if (lends_code || alike.run.ignores_config) {
      before = std::make_unique<MapVersion>(before_, old_path, alike.run);
      after = std::make_unique<MapVersion>(after_, new_path, alike.run);
    }
    compare(*before, *after, changed_inputs(*before, *after), true);
    note_failure(*before, *after);
  }

  void compare_checkouts() {
    options_.run.progress.tell("finding the maps");
    Names others = sides_.find_changed_files(diff.not_compared);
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
    const Names with_variants = sides_.find_maps_with_variants(options_.run, false, diff.warnings);
    for (const std::string& map : with_variants) {
      options_.run.progress.tell("comparing maps", shown.size(), with_variants.size());
      MapVersion before(before_, before_.path_of(map), options_.run);
      MapVersion after(after_, after_.path_of(map), options_.run);
      Names changed = changed_inputs(before, after);
      const bool is_whole =
          sides_.is_in_scope(map) || sides_.is_in_scope(path::with_extension(map, ".jsonc"));
      if (!is_whole)
        std::erase_if(changed, [&](const std::string& name) { return !sides_.is_in_scope(name); });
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
      MapVersion before(before_, before_.path_of(map), options_.run);
      MapVersion after(after_, after_.path_of(map), options_.run);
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

  // Without `is_whole`, the map itself is not among the paths that were asked about.
  void compare(MapVersion& before, MapVersion& after, const Names& changed, bool is_whole,
               bool is_a_map = true) {
    if (after.error && !after.open) {
      // One map that was damaged already must not hide what has changed in the others.
      if (before.error && !before.open && !sides_.are_two_maps()) return;
      throw Error(*after.error);
    }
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
    const bool has_changes = diff.changes.size() > first || comparer.has_repeats();
    if (is_a_map && (has_changes || before.error || after.error || has_new_config))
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

  Sides& sides_;
  DiffSide& before_;
  DiffSide& after_;
  const DiffOptions& options_;
  Names submaps_;
};

}  // namespace

DiffOptions::DiffOptions(Fields& fields)
    : run(fields),
      scope(fields),
      scale(fields.integer_or("scale", 1, limits::scale, 0)),
      shows_wiring(fields.boolean_or("wiring", false)),
      is_schematic(fields.boolean_or("schematic", false)),
      wants_findings(fields.boolean_or("check", true)),
      wants_pictures(fields.boolean_or("pictures", true)) {
  if (const auto format = fields.find("format"))
    wants_page = format->one_of({"markdown", "html"}) == 1;
  run.refuse_picks("a diff covers");
  run.has_modules_by_default = true;
}

ChangeScope::ChangeScope(Fields& fields) {
  if (const auto given = fields.find("paths")) paths = given->host_paths();
  if (const auto given = fields.find("left_out")) {
    for (const Setting& it : given->members_of_table()) left_out.push_back({it.key(), it.text()});
  }
}

Diff find_diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options) {
  CodebaseCache cache;
  Sides sides(before, after, options.run, options.scope, cache);
  DiffFinder finder(sides, options);
  sides.are_two_maps() ? finder.compare_pair(before.path, after.path) : finder.compare_checkouts();
  return std::move(finder.diff);
}

}  // namespace mapgraft
