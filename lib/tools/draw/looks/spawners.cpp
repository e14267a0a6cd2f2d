// Each family has its own names for the same few vars, and a spawner has only those of its own.
#include "tools/draw/looks/spawners.hpp"

#include "tools/draw/looks/appearance.hpp"

namespace mapgraft {
namespace {

// The type in the first of these vars that has one, or "".
std::string type_in(const AtomValues& spawner, Words vars) {
  for (const std::string_view var : vars) {
    if (std::string path = spawner.value(var).text; !path.empty()) return path;
  }
  return "";
}

}  // namespace

Spawned spawned_by(const AtomValues& spawner) {
  Spawned made;
  if (spawner.facts.spawns.is_set()) {
    for (const std::string_view path : *spawner.facts.spawns) made.always.emplace_back(path);
    return made;
  }
  made.always = items_of(spawner.value("spawn_list"));
  const std::string pane = type_in(
      spawner, "windowtospawn window_to_spawn window_to_spawn_regular win_path window_path");
  if (pane.empty()) return made;
  const auto is_on = [&](std::string_view var) { return spawner.number(var).value_or(0) != 0; };

  const std::string frame = type_in(spawner, "frame_path");
  made.has_frame = !frame.empty() && spawner.number("spawn_frame") != 0;
  if (made.has_frame) made.always.push_back(frame);
  const std::string grille = type_in(spawner, "grille_path");
  if (grille.empty() ? is_on("useGrille") : spawner.number("spawn_grille") != 0)
    made.always.push_back(grille.empty() ? "/obj/structure/grille" : grille);

  const bool is_one_window = is_on("fulltile") || is_on("single_window");
  if (is_one_window || is_on("full_win")) made.always.push_back(pane);
  if (is_on("useFull")) {
    const std::string full = type_in(spawner, "window_to_spawn_full");
    made.always.push_back(full.empty() ? pane + "{\n\tdir = 10\n\t}" : full);
  }
  if (is_one_window || is_on("useFull") || is_on("no_dirs")) return made;
  for (size_t side = 0; side < made.panes.size(); ++side)
    made.panes.at(side) = fmt::format("{}{{\n\tdir = {}\n\t}}", pane, 1 << side);
  return made;
}

}  // namespace mapgraft
