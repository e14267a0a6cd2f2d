#include "tools/edit/import.hpp"

#include "base/path.hpp"
#include "map/markers.hpp"
#include "tools/edit/config_editor.hpp"
#include "tools/edit/edited_project.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft {
namespace {

// The config that the map has, with the operations of the imported one after its own. That is the
// order in which a server would load them.
std::string with_operations(const std::string& config, const std::string& bytes,
                            std::string_view imported) {
  // The heading and the operations are all lines of their own.
  std::string lines;
  for (const std::string_view line : split(imported, '\n')) {
    if (line.starts_with("//")) lines += '\t';
    if (line.size() > 1) lines.append(line).append("\n");
  }
  lines.resize(lines.rfind(','));
  return apply_edits(bytes, edits_to_append_lines(Source(config, bytes), lines));
}

}  // namespace

EditResult plan_import(const Files& files, const std::string& map_path,
                       const EditOptions& options) {
  options.run.refuse_picks("an import is of");
  Options run = options.run;
  run.modules = false;
  CodebaseCache code;
  OpenProject open(files, map_path, run, &code);
  const Project& project = open.project;
  GameRooms rooms = game_rooms_of(open.request, project.rules, project.map);
  if (rooms.config.empty() && find_unserved_root(project)) {
    rooms.system = "modules";
    rooms.config =
        "// The modules that the game's TOML files list for each root.\n[\n"
        "\t{\"type\": \"ModularMaps\", \"id\": \"modules\"},\n]\n";
  }
  Edits edits(files, options);
  for (const RoomNotice& it : rooms.notices) edits.warnings.add(it.where, it.cause);
  if (rooms.config.empty()) {
    throw Error(ErrorCode::config, {map_path},
                "there is nothing to import: " +
                    (rooms.notices.empty()
                         ? "the game loads no rooms into this map, or none that its config lacks"
                         : rooms.notices[0].cause));
  }
  const std::string config =
      run.config.empty() ? path::with_extension(map_path, ".jsonc") : run.config;
  for (const Submap& it : project.plan.submaps) {
    if (rooms.files.contains(it.name))
      throw Error(
          ErrorCode::config, {config},
          fmt::format("this config has the game's {} already, such as {}", rooms.system, it.name),
          "to import them anew, take those operations out first");
  }

  const std::string what = "the game's " + rooms.system;
  if (open.request.files.kind(config) == FileKind::missing) {
    edits.write(open.request, {config, rooms.config, std::nullopt}, what);
  } else {
    edit_config(
        edits, open.request, config,
        [&](const std::string& old) { return with_operations(config, old, rooms.config); }, what);
  }
  const OpenProject after(edits.files(), map_path, run, &code);
  if (!rooms.how_to_switch_off.empty())
    edits.say(fmt::format("before a server loads it, {}, or the game loads them a second time",
                          rooms.how_to_switch_off));
  if (after.project.plan.modules_need_types &&
      find_types_file(after.request.files, after.request.inputs.folder(), run.types).empty())
    edits.say("a server needs the game's types for modules: run `mapgraft types --write`");
  return edits.finish([&](JsonWriter& json) { json.field("system", rooms.system); });
}

}  // namespace mapgraft
