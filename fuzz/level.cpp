// The input is a level, and after a line of "---", the editor's commands.
#include "level/level.hpp"
#include "fuzz.hpp"
#include "level/editor.hpp"

namespace mapgraft::test {

void fuzz_level(const std::string& input) {
  const size_t part = std::min(input.find("\n---\n"), input.size());
  try {
    Editor editor(read_level(Source("level", input.substr(0, part))));
    const Level first = editor.level();
    for (const std::string_view command : split(std::string_view(input).substr(part), '\n')) {
      // Rooms near the limits are the unit tests' to try: here they would take all the time.
      const Point& camera = editor.camera.position;
      if (std::max({std::abs(camera.x), std::abs(camera.y), std::abs(camera.z)}) > 30) {
        editor.camera.position = {};
      }
      try {
        run_command(editor, command);
      } catch (const Error&) {
        continue;
      }
    }
    const std::string saved = editor.saved_text();
    const Answer again(mapgraft_level_write(
        std::shared_ptr<mapgraft_level>(mapgraft_level_parse(saved.data(), saved.size()),
                                        mapgraft_level_free)
            .get()));
    require(again.text == saved, "a saved level reads back as itself");
    require(read_level(Source("saved", saved)).cubes.size() == editor.level().cubes.size(),
            "a save keeps every cube");
    while (editor.undo()) continue;
    require(editor.level().cubes == first.cubes && editor.level().lights == first.lights,
            "undoing all gives the first level");
  } catch (const Error& error) {
    require(error.code != ErrorCode::internal, "no internal error");
  }
}

const FuzzTarget level_target("level", fuzz_level);

}  // namespace mapgraft::test
