// What a game's own room system passes over in silence, and rooms that a check has left out.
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
    "The game's loader passes over something: a sprinkle's name, a repeated `room_id`, a spawner "
    "that no room fits, or a name in a `when`.",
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

// A config that has any of the game's rooms is taken to stand for them all.
void find_rooms_left_out(const CheckContext& context) {
  const Project& project = context.project;
  const Request& request = context.analysis.request;
  if (request.options.ignores_config || !project.game_rooms.system.empty()) return;
  const bool has_config = !project.plan.operations.empty() && !project.has_implied_config;
  if (!has_config && are_modules_on(request.options, project.rules)) return;
  GameRooms rooms;
  try {
    rooms = game_rooms_of(request, project.rules, project.map);
  } catch (const Error&) {
    return;  // it is no fault of this config's, and code that cannot be read is told elsewhere
  }
  const auto is_theirs = [&](const Submap& it) { return rooms.files.contains(it.name); };
  if (rooms.files.empty() || std::ranges::any_of(project.plan.submaps, is_theirs)) return;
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
