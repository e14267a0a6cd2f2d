// Levels.
#include "level/level.hpp"
#include "abi/server/boundary.hpp"
#include "level/convert.hpp"
#include "level/editor.hpp"

using namespace mapgraft;

struct mapgraft_level {
  Editor editor;
};

namespace {

mapgraft_result* result_with_state(std::string_view text, const Editor& editor) {
  JsonWriter json;
  describe_editor(editor, json.begin_object());
  return result_of(text, json.end_object().take());
}

}  // namespace

mapgraft_level* mapgraft_level_new() {
  return guard([] { return new mapgraft_level{Editor({})}; });
}

mapgraft_level* mapgraft_level_open(const mapgraft_files* files, const char* path) {
  return guard([&] {
    return new mapgraft_level{
        Editor(read_level(Source::read(files_from(files), path_from(files, path))))};
  });
}

mapgraft_level* mapgraft_level_parse(const char* text, size_t length) {
  return guard([&] {
    return new mapgraft_level{Editor(read_level(Source("level", bytes_from(text, length))))};
  });
}

void mapgraft_level_free(mapgraft_level* level) { delete level; }

int32_t mapgraft_level_cube(const mapgraft_level* level, int32_t x, int32_t y, int32_t z) {
  return guard([&] {
    const CubeKind kind = given(level, "the level").editor.level().at({x, y, z});
    return kind == no_cube ? 0 : static_cast<int32_t>(kind);
  });
}

int32_t mapgraft_level_traits(const mapgraft_level* level, int32_t x, int32_t y, int32_t z) {
  return guard([&]() -> int32_t {
    const CubeTraits traits = traits_of(given(level, "the level").editor.level().at({x, y, z}));
    return (traits.is_solid ? MAPGRAFT_CUBE_SOLID : 0) |
           (traits.takes_portal ? MAPGRAFT_CUBE_TAKES_PORTAL : 0) |
           (traits.kills ? MAPGRAFT_CUBE_KILLS : 0) | (traits.is_exit ? MAPGRAFT_CUBE_IS_EXIT : 0);
  });
}

mapgraft_result* mapgraft_level_cells(const mapgraft_level* level) {
  return guard([&] {
    const Editor& editor = given(level, "the level").editor;
    return result_with_state(editor.level().cells(), editor);
  });
}

mapgraft_result* mapgraft_level_edit(mapgraft_level* level, const char* command) {
  return guard([&] {
    Editor& editor = given(level, "the level").editor;
    return result_with_state(run_command(editor, &given(command, "the command")), editor);
  });
}

mapgraft_result* mapgraft_level_write(const mapgraft_level* level) {
  return guard([&] { return result_of(given(level, "the level").editor.saved_text()); });
}

int mapgraft_level_save(mapgraft_level* level, const char* path) {
  return guard([&] {
    system::write_file(path_from(path), given(level, "the level").editor.saved_text());
    level->editor.mark_saved();
    return 0;
  });
}

mapgraft_result* mapgraft_level_convert(const mapgraft_files* files, const char* path,
                                        const char* options_json) {
  return guard([&] {
    const Legend legend = read_options(
        options_json, [&](Fields& options) { return read_legend(files_from(files), options); });
    Warnings warnings;
    Buffer text = convert_level_or_map(Source::read(files_from(files), path_from(files, path)),
                                       legend, warnings);
    return result_of(std::move(text), report_of(warnings));
  });
}
