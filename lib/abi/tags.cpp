// Marker tags.
#include "abi/boundary.hpp"
#include "codebase/finder.hpp"
#include "formats/tags/tagged_text.hpp"
#include "preview/preview.hpp"

using namespace mapgraft;

struct mapgraft_tags {
  TaggedText text;
};

mapgraft_tags* mapgraft_tags_parse(const char* text, size_t length) {
  return guard([&] { return new mapgraft_tags{TaggedText(bytes_from(text, length))}; });
}

void mapgraft_tags_free(mapgraft_tags* tags) { delete tags; }

mapgraft_result* mapgraft_tags_render(const mapgraft_tags* tags, const char* id) {
  return guard([&] {
    return result_of(given(tags, "the tagged text").text.render(id == nullptr ? "" : id));
  });
}

mapgraft_result* mapgraft_tags_render_all(const mapgraft_tags* tags) {
  return guard([&] { return result_of(given(tags, "the tagged text").text.render_all()); });
}

mapgraft_result* mapgraft_tags_ids(const mapgraft_tags* tags) {
  return guard([&] { return result_of_lines("ids", given(tags, "the tagged text").text.ids()); });
}

namespace {

mapgraft_result* minimap(const mapgraft_files* files, const char* path, const char* options_json,
                         bool may_read_code) {
  return guard([&] {
    auto [options, shows_objects] = read_options(options_json, [](Fields& fields) {
      return std::pair{Options(fields), fields.boolean_or("objects", false)};
    });
    if (may_read_code) options = reading_code(std::move(options));
    return result_of(
        draw_minimap(files_from(files), path_from(files, path), std::move(options), shows_objects));
  });
}

}  // namespace

mapgraft_result* mapgraft::minimap_for_byond(const char* path, const char* options_json) {
  return minimap(nullptr, path, options_json, false);
}

mapgraft_result* mapgraft_tags_from_map(const mapgraft_files* files, const char* path,
                                        const char* options_json) {
  return minimap(files, path, options_json, true);
}
