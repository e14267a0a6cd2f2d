#include "tools/edit/cut.hpp"

#include <algorithm>

#include "base/lookup.hpp"
#include "base/path.hpp"
#include "base/text.hpp"
#include "map/dmm/writer.hpp"
#include "tools/edit/config_editor.hpp"
#include "tools/edit/edited_project.hpp"
#include "tools/edit/new_markers.hpp"
#include "tools/edit/pool_patterns.hpp"
#include "tools/edit/variant_copies.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

class Cutter {
 public:
  Cutter(const Files& files, const std::string& map_path, const CutOptions& options)
      : options_(options), open_(files, map_path, options.run, &code_), edits_(files, options) {
    edits_.warnings = request_.warnings();
    if (!options.file.empty()) edits_.named = {from_map(options.file)};
  }

  EditResult run() {
    if (options_.box)
      require_inside(*options_.box, map_.grid.size(), "the box", "the map", {project_.map_path});
    if (options_.adds) {
      add_variants();
    } else if (options_.box) {
      options_.adds_site ? add_site(*options_.box) : make_submap(*options_.box);
    }
    EditResult result = edits_.finish(
        [&](JsonWriter& json) { json.list("variants", names_).field("dm", dm_lines_); });
    if (!dm_lines_.empty())
      result.output.text +=
          "\nDeclare the markers in a .dm file that the .dme includes:\n\n" + dm_lines_;
    return result;
  }

 private:
  std::string from_map(const std::string& name) const {
    return path::normal(path::join(request_.inputs.folder(), name));
  }

  // The usual name, unless an operation would take a file of that name for one of its own. For a
  // file for each variant, it is a pattern.
  std::string name_of_new_pool(const std::string& config) const {
    const PoolPatterns patterns(request_.files, request_.inputs.folder(), config);
    const std::string& id = options_.id;
    std::vector<std::string> names =
        options_.file.empty()
            ? std::vector{fmt::format("submaps/{}.dmm", id), fmt::format("submaps/{0}/{0}.dmm", id),
                          fmt::format("{0}_submap/variants/{0}.dmm", id)}
            : std::vector{options_.file};
    std::optional<Location> taker;
    for (std::string& name : names) {
      if (options_.splits) name = path::with_extension(name, "") + "/*.dmm";
      taker = std::nullopt;
      for (size_t i = 0; !taker && i < names_.size(); ++i)
        taker = patterns.find(options_.splits ? file_beside(from_map(name), names_[i])
                                              : from_map(name));
      if (!taker) return name;
    }
    throw Error(
        ErrorCode::config, taker.value_or(Location{}),
        fmt::format("this pattern would take the new file, {}, into its own pool", names.back()),
        "name a file elsewhere with --file");
  }

  static std::string file_beside(const std::string& other, const std::string& variant) {
    if (!std::ranges::all_of(variant, [](char c) { return is_word(c) || c == '-'; }))
      throw Error(
          ErrorCode::argument, {},
          fmt::format(
              "the name {} is that of a file too, so it may have only letters, digits, _ and -",
              in_quotes(variant)));
    return path::join(path::folder_of(other), variant + ".dmm");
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
      names_.emplace_back(options_.name.empty() ? as_drawn_name : options_.name);
    for (size_t number = pool.size() + names_.size() + 1; std::ssize(names_) < options_.variants;
         ++number) {
      const std::string name = fmt::format("variant{}", number);
      if (!is_taken(name)) names_.push_back(name);
    }
  }

  // Returns a line that says where they are.
  std::string lay_out(const VariantCopies& copies, const std::vector<std::string>& names, Map& file,
                      Coord row) const {
    const std::vector<Coord> corners = append_copies(map_, copies, names, file, row);
    std::vector<std::string> places;
    places.reserve(corners.size());
    for (size_t i = 0; i < corners.size(); ++i)
      places.push_back(fmt::format("{} at ({})", in_quotes(names[i]), corners[i].text()));
    return fmt::format("{} of {}, {}", count_of(places.size(), "variant"), copies.box.size.text(),
                       joined(places, ", "));
  }

  void write_new_file(const std::string& path, const VariantCopies& copies,
                      const std::vector<std::string>& names) {
    // Two names that differ only in letter case are one file on Windows.
    const Files& files = edits_.files();
    if (const auto taken =
            find_in_any_case(files, std::string(path::folder_of(path)), path::name_of(path));
        taken || files.kind(path) != FileKind::missing) {
      throw Error(
          ErrorCode::file, {taken.value_or(path)},
          "this file is there already, and is not overwritten",
          options_.adds ? "choose another name" : "choose another id, or name a file with --file");
    }
    Map file;
    const std::string what = lay_out(copies, names, file, {});
    const Buffer text = write_tgm(file, edits_.warnings);
    edits_.write(request_,
                 {path, with_line_ends_of(bytes_read(request_, project_.map_path), text.view())},
                 what);
  }

  void write_file_for_each(const std::string& sibling, const VariantCopies& copies) {
    for (const std::string& name : names_)
      write_new_file(file_beside(sibling, name), copies, {name});
  }

  void require_no_maps_beside(const std::string& pattern) const {
    const std::string folder(path::folder_of(pattern));
    if (request_.files.kind(folder) != FileKind::folder) return;
    for (const std::string& name : request_.files.list(folder)) {
      if (path::has_extension(name, ".dmm"))
        throw Error(ErrorCode::file, {path::join(folder, name)},
                    "this file would join the new pool",
                    "choose another id, or name a file with --file");
    }
  }

  void make_submap(const Box& box) {
    const std::string config = options_.run.config.empty()
                                   ? path::with_extension(project_.map_path, ".jsonc")
                                   : options_.run.config;
    const bool has_config = request_.files.kind(config) != FileKind::missing;
    const NewMarkers markers = markers_for(open_, options_.id);
    name_variants({});
    const std::string pool = name_of_new_pool(config);
    refuse_taken_id(markers.insert);
    refuse_overlap(box);
    check_modules(has_config);

    Insertion insertion{.pool = Pool({}, markers.extract), .marker = markers.insert};
    if (options_.is_objects_only) {
      insertion.map_objects = MapObjects::drop;
      insertion.kept.has_wiring = true;
    }
    VariantCopies copies = copies_for(insertion, box, true);
    copies.has_as_drawn = true;
    if (options_.splits) require_no_maps_beside(from_map(pool));
    options_.splits ? write_file_for_each(from_map(pool), copies)
                    : write_new_file(from_map(pool), copies, names_);
    add_operation(config, has_config, members_of(markers, box.size, pool));
    add_marker(box.corner, markers.insert);
    dm_lines_ = markers.dm_lines;
  }

  Members members_of(const NewMarkers& markers, Size size, const std::string& pool) const {
    Members operation = {{"type", json_text("SubmapExtractInsert")},
                         {"id", json_text(options_.id)},
                         {"submap_size_x", std::to_string(size.x)},
                         {"submap_size_y", std::to_string(size.y)},
                         {"submaps_dmm", json_text(pool)},
                         {"marker_extract", json_text(markers.extract)},
                         {"marker_insert", json_text(markers.insert.path)}};
    if (!markers.insert.vars.empty())
      operation.emplace_back("site_vars", fmt::format(R"({{"name": {}}})", json_text(options_.id)));
    operation.emplace_back("submaps_can_repeat", "true");
    if (!options_.is_objects_only) return operation;
    operation.insert(operation.end(),
                     {{"map_objects", json_text("drop")}, {"keep", R"(["wiring"])"}});
    if (is_among(as_drawn_name, names_))
      operation.emplace_back("variants",
                             fmt::format(R"({{"{}": {{"map_objects": "keep"}}}})", as_drawn_name));
    return operation;
  }

  // A box that is the site itself must come back as it is drawn.
  VariantCopies copies_for(const Insertion& insertion, const Box& box, bool is_the_site) const {
    const auto is_wanted = [&, is_the_site](const Atom& object, Coord cell, std::string_view turf) {
      if (insertion.marker.fits(object) || object.path == insertion.pool.marker() ||
          insertion.kept.has(object.path, project_.rules.types))
        return false;
      return !is_the_site || clears_objects(insertion.objects_at({}, cell), turf);
    };
    return {box, insertion.pool.marker(),
            options_.is_objects_only || insertion.map_objects == MapObjects::drop, false,
            is_wanted};
  }

  void refuse_taken_id(const MarkerPattern& insert) const {
    constexpr const char* advice =
        "choose another id, or pass --add for another variant or --add-site for another site";
    for (const Operation* op : project_.plan.all) {
      if (op->info.id == options_.id)
        throw Error(ErrorCode::config, op->info.where,
                    fmt::format("the id {} is already used", in_quotes(options_.id)), advice);
    }
    if (const std::vector<Marker> found = MarkerFinder(map_.tiles).find(map_.grid, insert);
        !found.empty()) {
      throw Error(ErrorCode::config, {project_.map_path, map_.line_at(found[0].at), 1},
                  fmt::format("the map already has {}, at ({})", insert.text, found[0].at.text()),
                  advice);
    }
  }

  void check_modules(bool has_config) {
    const ModuleMarkers markers = find_module_markers(map_);
    if (!markers.connectors.empty()) {
      throw Error(ErrorCode::config, {project_.map_path},
                  "this file is a module, and the config beside a module is never read",
                  "to vary a part of it, give it a root and modules of its own");
    }
    if (has_config) return;
    const GameRooms rooms = game_rooms_of(request_, project_.rules, map_);
    if (rooms.files.empty() && (markers.roots.empty() || project_.has_implied_config)) return;
    edits_.warnings.add(
        {project_.map_path},
        fmt::format("the game loads {} into this map, and a config takes their place in rolls and "
                    "checks; to keep them, add them to the new one with `mapgraft import`",
                    rooms.files.empty() ? "modules" : rooms.system));
  }

  // One of two such sites would paste the room as it is drawn over the other's variant. A pool
  // whose variants are all blank is still to be drawn, and may then write anywhere in its box.
  void refuse_overlap(const Box& box) {
    analysis_.map.for_each_site([&](const PlanStep& step, const ServedSite& served) {
      if (analysis_.map.sites[served.site].origin == PossibleSite::Origin::generated) return;
      const bool is_blank = std::ranges::none_of(served.options, [&](const SiteOption& it) {
        return it.fault.empty() && writes_in(it.placement.box, *step.insertion, it);
      });
      for (const SiteOption& option : served.options) {
        if (!option.fault.empty() || !option.placement.box.overlaps(box) ||
            !(is_blank || writes_in(box, *step.insertion, option)))
          continue;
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
    const TileGrid piece = analysis_.turned_piece(*option.variant, option.placement);
    const auto writes = [&](Coord at) {
      const std::string tile = with_atoms_changed(
          analysis_.editor.tiles.text(piece[at.into_box(own.corner)]),
          [&](const Atom& atom) { return atom.path == insertion.pool.marker() ? "" : atom.text; });
      return option.may_write(insertion, at, tile);
    };
    return own.intersected(box).find(writes).has_value();
  }

  void add_operation(const std::string& config, bool has_config, const Members& operation) {
    const auto appended = [&](const std::string& bytes, const Members& members) {
      return apply_edits(bytes, edits_to_append(Source(config, bytes), members));
    };
    const std::string before =
        has_config ? bytes_read(request_, config)
                   : with_line_ends_of(bytes_read(request_, project_.map_path), "[\n]\n");
    std::string after = before;
    std::string what = "the operation " + in_quotes(options_.id);
    // A map that has a config no longer gets its modules from the rules.
    if (project_.has_implied_config) {
      after = appended(after, {{"type", json_text("ModularMaps")}, {"id", json_text("modules")}});
      what = "a ModularMaps, and " + what;
    }
    after = appended(after, operation);
    read_jsonc(Source(config, after));
    edits_.write(request_,
                 {config, std::move(after), has_config ? std::optional(before) : std::nullopt},
                 what);
  }

  void add_marker(Coord cell, const MarkerPattern& marker) {
    Map wanted = map_.shallow_copy();
    put_atoms(wanted, cell, atom_for(marker));
    edits_.write_map(request_, project_.map_path, map_, wanted,
                     fmt::format("the insert marker at ({})", cell.text()));
  }

  const Insertion& find_boxed_insertion() {
    const Insertion& insertion = find_insertion(open_, options_.id);
    if (!insertion.only_site && !insertion.pool.variants()[0].anchor) return insertion;
    throw Error(ErrorCode::config, insertion.op->info.where,
                "this works only for an operation that has an insert marker and no anchor",
                "copy one of its variants or markers in a map editor");
  }

  // The box, with as many levels as the site has.
  Box fitted(Box box, Size size, const Insertion& insertion) const {
    box.size.z = size.z;
    if (box.size != size) {
      throw Error(ErrorCode::bounds, insertion.op->info.where,
                  fmt::format("the box is {}, and this operation's variants are {}",
                              box.size.text(), size.text()));
    }
    require_inside(box, map_.grid.size(), "the box", "the map", {project_.map_path});
    return box;
  }

  void add_site(const Box& given) {
    const Insertion& insertion = find_boxed_insertion();
    const Box box = fitted(given, insertion.site_box.value_or(insertion.largest), insertion);
    refuse_overlap(box);
    add_marker(box.corner, insertion.marker);
    OpenProject after(edits_.files(), project_.map_path, options_.run, &code_);
    find_different_roll(open_, after);  // they may differ, but none may fail anew
  }

  // Whether its pool is all the maps of one folder, each with one variant.
  bool has_file_for_each(const Insertion& insertion) const {
    const Location& where = insertion.op->info.where;
    const std::string pool =
        value_in(Source(where.file, bytes_read(request_, where.file)), where, "submaps_dmm");
    const std::vector<Variant>& variants = insertion.pool.variants();
    return pool.ends_with("/*.dmm\"") &&
           std::ranges::adjacent_find(variants, {}, &Variant::source) == variants.end();
  }

  void add_variants() {
    const Insertion& insertion = find_boxed_insertion();
    const Location& where = insertion.op->info.where;
    const bool splits = has_file_for_each(insertion);
    if (!splits && (options_.splits || insertion.pool.marker().empty())) {
      throw Error(
          ErrorCode::config, where,
          "a new file would not join this pool, which is not a folder with a file for each variant",
          "make \"submaps_dmm\" a pattern, such as \"submaps/room/*.dmm\"");
    }
    const Variant& last = insertion.pool.variants().back();
    std::vector<Box> sites;
    for (const Marker& marker : MarkerFinder(map_.tiles).find(map_.grid, insertion.marker))
      sites.push_back(box_at_site(open_, insertion, Site::of(marker), last.box.size));
    if (!options_.box && sites.empty()) {
      throw Error(ErrorCode::config, where, "this operation has no site on the map as it is drawn",
                  "name the room to copy with --box");
    }
    const Box box = fitted(options_.box ? *options_.box : sites[0], last.box.size, insertion);
    const bool is_the_site = is_among(box, sites);
    if (options_.is_objects_only && is_the_site && insertion.map_objects != MapObjects::drop) {
      throw Error(
          ErrorCode::config, where,
          "this operation keeps the room's objects under noop, so a copy of them would double them",
          "leave out --contents, or give the operation \"map_objects\": \"drop\"");
    }

    name_variants(insertion.pool.variants());
    const VariantCopies copies = copies_for(insertion, box, is_the_site);
    if (splits) return write_file_for_each(last.source->path, copies);
    // In the last variant's row, so that the others keep their numbers.
    Map file = last.source->map.shallow_copy();
    const std::string what = lay_out(copies, names_, file, last.box.corner);
    edits_.write_map(request_, last.source->path, last.source->map, file, what);
  }

  const CutOptions& options_;
  CodebaseCache code_;
  OpenProject open_;
  Edits edits_;
  Request& request_ = open_.request;
  const Project& project_ = open_.project;
  const Map& map_ = project_.map;
  Analysis& analysis_ = open_.analysis();
  std::vector<std::string> names_;  // of the new variants
  std::string dm_lines_;
};

}  // namespace

EditResult plan_cut(const Files& files, const std::string& map_path, const CutOptions& options) {
  return Cutter(files, map_path, options).run();
}

}  // namespace mapgraft
