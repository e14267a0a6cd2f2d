// What a game's own room system passes over in silence, and rooms that a check has left out.
#include "base/path.hpp"
#include "base/text.hpp"
#include "tools/check/check_context.hpp"
#include "tools/import/room_systems.hpp"

namespace mapgraft::lint {

constexpr Lint room_file_missing{
    "room-file-missing", Topic::mistakes,
    "[The game's own room system](modular-maps.md) names a file or a folder that does not exist.",
    "Correct the name, or take it out."};
constexpr Lint landmark_missing{
    "landmark-missing", Topic::mistakes,
    "A nightmare insert has no landmark, on the map or in an insert before it.",
    "Correct the tag, or put the landmark on the map."};
constexpr Lint room_never_loads{
    "room-never-loads", Topic::mistakes,
    "The game's loader passes over something, such as a file with the wrong kind of name, a "
    "misspelt key, a repeated `room_id`, or a spawner that no room fits.",
    "Follow the advice in the message."};
constexpr Lint room_wrong_size{
    "room-wrong-size", Topic::mistakes,
    "A random room's file does not have the size that its type gives, which sites go by.",
    "Correct `template_width` and `template_height`, or the file."};
constexpr Lint modules_off{
    "modules-off", Topic::mistakes,
    "The game loads [rooms of its own](modular-maps.md) into this map or a variant, and they were "
    "not checked.",
    "Follow the advice in the message."};

namespace {

void report_notices(const CheckContext& context) {
  // In the order of RoomNotice::Kind.
  constexpr std::array lints = {&room_file_missing, &landmark_missing, &room_never_loads,
                                &room_wrong_size, &modules_off};
  for (const RoomNotice& it : context.project.game_rooms.notices) {
    context.warn(
        *lints.at(static_cast<size_t>(it.kind)), nullptr,
        {it.subject, it.where, it.cause + (it.advice.empty() ? "" : "\n  " + it.advice), it.at});
  }
}

void find_rooms_left_out(const CheckContext& context) {
  const Project& project = context.project;
  const Request& request = context.analysis.request;
  if (request.options.ignores_config || !project.game_rooms.system.empty()) return;
  const bool has_config =
      !request.options.config.empty() ||
      request.files.kind(path::with_extension(project.map_path, ".jsonc")) != FileKind::missing;
  if (!has_config && are_modules_on(request.options, project.rules)) return;
  GameRooms rooms;
  try {
    rooms = game_rooms_of(request, project.rules, project.map);
  } catch (const Error&) {
    return;  // it is no fault of this config's, and code that cannot be read is told elsewhere
  }
  const size_t all = rooms.files.size();
  for (const Submap& it : project.plan.submaps) rooms.files.erase(it.name);
  if (rooms.files.empty()) return;
  if (rooms.files.size() < all) {
    for (const std::string& file : rooms.files) {
      context.warn(modules_off, nullptr,
                   {file,
                    {project.map_path, 1, 1},
                    fmt::format("{} is among the game's {}, but not in this map's config\n  add it "
                                "there, or take it out of the game's list",
                                file, rooms.system)});
    }
    return;
  }
  context.warn(
      modules_off, nullptr,
      {rooms.system,
       {project.map_path, 1, 1},
       fmt::format("the game's {} for this map are left out\n  {}", rooms.system,
                   has_config ? "a config takes their place; `mapgraft import` adds them to it"
                              : advice_to_switch_modules_on)});
}

void find_game_rooms(const CheckContext& context) {
  report_notices(context);
  if (const std::optional<UnservedRoot> root = find_unserved_root(context.project)) {
    context.warn(modules_off, nullptr,
                 {root->variant != nullptr ? in_quotes(root->variant->name) : "map", root->where,
                  root->cause + "\n  " + root->advice, root->at, root->variant == nullptr});
  }
  if (context.is_on(modules_off)) find_rooms_left_out(context);
}

}  // namespace

extern const Detector game_rooms_detector{
    .lints = {&modules_off, &room_file_missing, &landmark_missing, &room_never_loads,
              &room_wrong_size},
    .find = find_game_rooms};

}  // namespace mapgraft::lint
