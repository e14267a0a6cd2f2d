#include "tools/edit/cut.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/writer.hpp"
#include "map/markers.hpp"
#include "tools/edit/config_editor.hpp"
#include "tools/edit/pool_patterns.hpp"
#include "tools/edit/variant_copies.hpp"
#include "tools/search/open_project.hpp"
#include "tools/search/site_analysis.hpp"

namespace mapgraft {
namespace {

std::string json_text(std::string_view text) { return JsonWriter().value(text).take(); }

class Cutter {
 public:
  Cutter(const Files& files, const std::string& map_path, const CutOptions& options)
      : options_(options), open_(files, map_path, options.run) {}

  Cut run() {
    if (options_.box)
      require_inside(*options_.box, map_.grid.size(), "the box", "the map", {project_.map_path});
    if (options_.adds) {
      add_variants();
    } else if (options_.box) {
      make_submap(*options_.box);
    }
    return {std::move(changes_), {std::move(text_), report()}};
  }

 private:
  // The very bytes that the project was read from.
  std::string bytes_of(const std::string& path) const {
    std::string bytes(request_.files.read_existing(path).view());
    const auto known = request_.inputs.hashes.find(request_.inputs.name_from_map(path));
    if (known == request_.inputs.hashes.end() ||
        known->second != hash_of(Source(path, bytes).text()))
      throw changed_meanwhile(path);
    return bytes;
  }

  void require_no_link(const std::string& path) const {
    const Files& files = request_.files;
    const std::string& folder = request_.inputs.folder();
    const bool is_named =
        path == project_.map_path || path == options_.run.config ||
        (!options_.file.empty() && path == path::normal(path::join(folder, options_.file)));
    const std::string direct =
        path::normal(path::join(files.real(folder), request_.inputs.name_from_map(path)));
    if (is_named || (!files.is_link(path) && lower_case(files.real(path)) == lower_case(direct)))
      return;
    throw Error(ErrorCode::file, {path}, "this leads through a link, so it is not written");
  }

  // The usual name, unless an operation would take a file of that name for one of its own.
  std::string name_of_new_file(const std::string& config) const {
    const std::string& folder = request_.inputs.folder();
    const PoolPatterns patterns(request_.files, folder, config);
    const std::string& id = options_.id;
    const std::vector<std::string> names =
        options_.file.empty()
            ? std::vector{fmt::format("submaps/{}.dmm", id), fmt::format("submaps/{0}/{0}.dmm", id),
                          fmt::format("{0}_submap/variants/{0}.dmm", id)}
            : std::vector{options_.file};
    std::optional<Location> taker;
    for (const std::string& name : names) {
      if (!(taker = patterns.find(path::join(folder, name)))) return name;
    }
    throw Error(
        ErrorCode::config, taker.value_or(Location{}),
        fmt::format("this pattern would take the new file, {}, into its own pool", names.back()),
        "name a file elsewhere with --file");
  }

  void change(FileChange change, std::string_view what) {
    if (!request_.files.may_read(change.path))
      throw Error(ErrorCode::file, {change.path}, "this is outside the root");
    require_no_link(change.path);
    const char* verb = options_.is_dry_run ? (change.before ? "would change" : "would write")
                                           : (change.before ? "changed" : "wrote");
    text_ += fmt::format("{} {}: {}\n", verb, printable(change.path), printable(what));
    changes_.push_back(std::move(change));
  }

  std::string report() {
    JsonWriter json;
    json.begin_object().field("format", 1).key("files").begin_list();
    for (const FileChange& it : changes_)
      json.begin_object().field("path", it.path).field("new", !it.before).end_object();
    return json.end_list()
        .list("variants", names_)
        .field("dm", dm_lines_)
        .field("warnings", request_.warnings())
        .end_object()
        .take();
  }

  // "as_drawn", "variant2" and so on, past those that the pool has.
  void name_variants(const std::vector<Variant>& pool) {
    const auto is_taken = [&](const std::string& name) {
      return is_among(name, pool, &Variant::name) || is_among(name, names_);
    };
    if (const auto same = std::ranges::find(pool, options_.name, &Variant::name);
        same != pool.end()) {
      throw Error(ErrorCode::config, same->where(),
                  fmt::format("there is a variant {} already", in_quotes(options_.name)));
    }
    if (!options_.name.empty() || pool.empty())
      names_.push_back(options_.name.empty() ? "as_drawn" : options_.name);
    for (size_t number = pool.size() + names_.size() + 1; std::ssize(names_) < options_.variants;
         ++number) {
      const std::string name = fmt::format("variant{}", number);
      if (!is_taken(name)) names_.push_back(name);
    }
  }

  // Returns a line that says where they are.
  std::string lay_out(const VariantCopies& copies, Map& file, Coord row) const {
    const std::vector<Coord> corners = append_copies(map_, copies, file, row);
    std::vector<std::string> places;
    places.reserve(corners.size());
    for (size_t i = 0; i < corners.size(); ++i)
      places.push_back(fmt::format("{} at ({})", in_quotes(names_[i]), corners[i].text()));
    return fmt::format("{} of {}, {}", count_of(places.size(), "variant"), copies.box.size.text(),
                       joined(places, ", "));
  }

  std::string tgm_of(const Map& map) {
    return std::string(write_tgm(map, request_.warnings()).view());
  }

  void make_submap(const Box& box) {
    const std::string extract = fmt::format("{}/extract/{}", submap_marker, options_.id);
    const std::string insert = fmt::format("{}/insert/{}", submap_marker, options_.id);
    const std::string config = options_.run.config.empty()
                                   ? path::with_extension(project_.map_path, ".jsonc")
                                   : options_.run.config;
    const std::string name = name_of_new_file(config);
    const std::string path = path::normal(path::join(request_.inputs.folder(), name));
    const bool has_config = request_.files.kind(config) != FileKind::missing;
    refuse_taken_names(insert, path);
    refuse_overlap(box);
    check_modules(has_config);

    name_variants({});
    Map file;
    const MapObjects objects = options_.is_objects_only ? MapObjects::drop : MapObjects::by_turf;
    const std::string what =
        lay_out({box, names_, extract, insert, options_.is_objects_only, true, objects}, file, {});
    change({path, with_line_ends_of(bytes_of(project_.map_path), tgm_of(file))}, what);

    Members operation = {{"type", json_text("SubmapExtractInsert")},
                         {"id", json_text(options_.id)},
                         {"submap_size_x", std::to_string(box.size.x)},
                         {"submap_size_y", std::to_string(box.size.y)},
                         {"submaps_dmm", json_text(name)},
                         {"marker_extract", json_text(extract)},
                         {"marker_insert", json_text(insert)},
                         {"submaps_can_repeat", "true"}};
    if (options_.is_objects_only) operation.emplace_back("map_objects", json_text("drop"));
    add_operation(config, has_config, operation);
    add_marker(box.corner, insert);

    dm_lines_ = fmt::format("{}\n{}\n", extract, insert);
    text_ += "\nDeclare the two markers in a .dm file that the .dme includes:\n\n" + dm_lines_;
  }

  void refuse_taken_names(const std::string& insert, const std::string& path) const {
    constexpr const char* advice =
        "choose another id, or pass --add to give that submap another variant";
    for (const Operation* op : project_.plan.all) {
      if (op->info.id == options_.id)
        throw Error(ErrorCode::config, op->info.where,
                    fmt::format("the id {} is already used", in_quotes(options_.id)), advice);
    }
    if (const std::vector<Marker> found = MarkerFinder(map_.tiles).find(map_.grid, insert);
        !found.empty()) {
      throw Error(ErrorCode::config, {project_.map_path, map_.line_at(found[0].at), 1},
                  fmt::format("the map already has {}, at ({})", insert, found[0].at.text()),
                  advice);
    }
    // Two names that differ only in letter case are one file on Windows.
    const std::string folder(path::folder_of(path));
    if (const auto taken = find_in_any_case(request_.files, folder, path::name_of(path));
        taken || request_.files.kind(path) != FileKind::missing) {
      throw Error(ErrorCode::file, {taken.value_or(path)},
                  "this file is there already, and is not overwritten",
                  "choose another id, or name a file with --file");
    }
  }

  void check_modules(bool has_config) {
    const ModuleMarkers markers = find_module_markers(map_);
    if (!markers.connectors.empty()) {
      throw Error(ErrorCode::config, {project_.map_path},
                  "this file is a module, and the config beside a module is never read",
                  "to vary a part of it, give it a root and modules of its own");
    }
    if (markers.roots.empty() || has_config || project_.has_implied_config) return;
    request_.warnings().add(
        {project_.map_path},
        "this map has modular map roots, and --modules is for maps that have no config; to keep "
        "its modules in rolls and checks, add {\"type\": \"ModularMaps\"} to the new one");
  }

  // The new operation comes last, so it would paste the room as it is drawn over any such variant.
  void refuse_overlap(const Box& box) {
    analysis_.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      if (analysis_.map.sites[served.site].origin == PossibleSite::Origin::generated) return;
      for (const SiteOption& option : served.options) {
        if (!option.fault.empty() || !writes_in(box, *step.insertion, option)) continue;
        throw Error(
            ErrorCode::bounds, step.op->info.where,
            fmt::format("the box overlaps the variant {} at the site ({}) of operation {}",
                        in_quotes(option.variant->name), served.on_map.text(), step.label()),
            option.variant->anchor ? "choose a box beside that site"
                                   : "choose a box beside that site; or cut from that variant's "
                                     "file, and give its operation \"nested\": true");
      }
    });
  }

  bool writes_in(const Box& box, const Insertion& insertion, const SiteOption& option) {
    const Box& own = option.placement.box;
    if (!own.overlaps(box)) return false;
    const TileGrid piece = analysis_.turned_piece(*option.variant, option.placement);
    const auto writes = [&](Coord at) {
      return option.may_write(insertion,
                              analysis_.editor.tiles.text(piece[at.into_box(own.corner)]));
    };
    return own.intersected(box).find(writes).has_value();
  }

  void add_operation(const std::string& config, bool has_config, const Members& operation) {
    const auto appended = [&](const std::string& bytes, const Members& members) {
      return apply_edits(bytes, edits_to_append(Source(config, bytes), members));
    };
    const std::string before =
        has_config ? bytes_of(config) : with_line_ends_of(bytes_of(project_.map_path), "[\n]\n");
    std::string after = before;
    std::string what = "the operation " + in_quotes(options_.id);
    // A map that has a config no longer gets its modules from the rules.
    if (project_.has_implied_config) {
      after = appended(after, {{"type", json_text("ModularMaps")}, {"id", json_text("modules")}});
      what = "a ModularMaps, and " + what;
    }
    after = appended(after, operation);
    read_jsonc(Source(config, after));
    change({config, std::move(after), has_config ? std::optional(before) : std::nullopt}, what);
  }

  void add_marker(Coord cell, const std::string& marker) {
    const std::string& path = project_.map_path;
    const std::string before = bytes_of(path);
    Map wanted = map_.shallow_copy();
    wanted.grid[cell] = wanted.tiles.intern(join_atoms({marker, map_.tile_at(cell)}));
    const std::vector<TextEdit> edits =
        edits_to_add_object(Source(path, before), map_, cell, marker);
    if (edits.empty())
      request_.warnings().add({path},
                              "this map has no key to spare, so it is saved anew as TGM, with "
                              "longer keys and without any comments");
    std::string after =
        edits.empty() ? with_line_ends_of(before, tgm_of(wanted)) : apply_edits(before, edits);

    Warnings unused;
    const Map again = read_dmm(Source(path, after), unused);
    const auto differs = [&](Coord at) { return again.tile_at(at) != wanted.tile_at(at); };
    if (again.grid.size() != wanted.grid.size() || wanted.grid.box().find(differs))
      throw Error(ErrorCode::internal, {path},
                  "the map with its marker does not read back as it should");
    change({path, std::move(after), before}, fmt::format("the insert marker at ({})", cell.text()));
  }

  const Insertion& find_insertion() const {
    std::vector<std::string> names;
    for (const PlanStep& step : analysis_.map.steps) {
      if (step.insertion == nullptr) continue;
      names.push_back(step.op->info.name());
      if (names.back() != options_.id) continue;
      if (!step.insertion->pool.marker().empty() && !step.insertion->pool.variants()[0].anchor)
        return *step.insertion;
      throw Error(ErrorCode::config, step.op->info.where,
                  "variants can be added only where they have an extract marker and no anchor",
                  "copy one of this operation's variants in a map editor");
    }
    throw Error(ErrorCode::config, {project_.map_path},
                fmt::format("this map has no insertion with the id {}", in_quotes(options_.id)),
                names.empty() ? "leave out --add to make one"
                              : suggest(options_.id, {names.begin(), names.end()}));
  }

  void add_variants() {
    const Insertion& insertion = find_insertion();
    const Variant& last = insertion.pool.variants().back();
    std::vector<Box> sites;
    for (const Marker& marker : MarkerFinder(map_.tiles).find(map_.grid, insertion.marker))
      sites.push_back(insertion.place(Site::of(marker), last, {}, project_.dialect).box);
    const Location& where = insertion.op->info.where;
    if (!options_.box && sites.empty()) {
      throw Error(ErrorCode::config, where, "this operation has no site on the map as it is drawn",
                  "name the room to copy with --box");
    }
    Box box = options_.box ? *options_.box : sites[0];
    box.size.z = last.box.size.z;
    if (box.size != last.box.size) {
      throw Error(ErrorCode::bounds, where,
                  fmt::format("the box is {}, and this operation's variants are {}",
                              box.size.text(), last.box.size.text()));
    }
    require_inside(box, map_.grid.size(), "the box", "the map", {project_.map_path});

    const bool is_the_site = is_among(box, sites);
    if (options_.is_objects_only && is_the_site && insertion.map_objects != MapObjects::drop) {
      throw Error(
          ErrorCode::config, where,
          "this operation keeps the room's objects under noop, so a copy of them would double them",
          "leave out --contents, or give the operation \"map_objects\": \"drop\"");
    }
    if (tgm_of(last.source->map) != last.source->map.file.view()) {
      request_.warnings().add({last.source->path},
                              "this file is saved anew as TGM, as a map editor would, without any "
                              "comments that it has");
    }

    name_variants(insertion.pool.variants());
    // In the last variant's row, so that the others keep their numbers.
    Map file = last.source->map.shallow_copy();
    const std::string what =
        lay_out({box, names_, insertion.pool.marker(), insertion.marker.path,
                 options_.is_objects_only || insertion.map_objects == MapObjects::drop, is_the_site,
                 insertion.map_objects},
                file, last.box.corner);
    const std::string before = bytes_of(last.source->path);
    change({last.source->path, with_line_ends_of(before, tgm_of(file)), before}, what);
  }

  const CutOptions& options_;
  OpenProject open_;
  Request& request_ = open_.request;
  const Project& project_ = open_.project;
  const Map& map_ = project_.map;
  Analysis& analysis_ = open_.analysis();
  std::vector<std::string> names_;  // of the new variants
  std::vector<FileChange> changes_;
  std::string text_;
  std::string dm_lines_;
};

}  // namespace

Cut plan_cut(const Files& files, const std::string& map_path, const CutOptions& options) {
  return Cutter(files, map_path, options).run();
}

}  // namespace mapgraft
