// Marker tags.
#include "abi/server/boundary.hpp"
#include "tags/tagged_text.hpp"
#include "tools/import/room_systems.hpp"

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

mapgraft_result* mapgraft_tags_from_map(const mapgraft_files* files, const char* path,
                                        const char* options_json) {
  return minimap(files, path, options_json, reading_game);
}
