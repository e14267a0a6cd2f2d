/* Calls every function in release 1's header. */
#include <stdio.h>
#include <string.h>

#include "mapgraft.h"

#define HALL "maps/hall.dmm"
#define ROLL "{\"seed\": 1, \"values\": {\"players\": 20}}"
#define CELL \
  "\"a\" = (/obj/lamp{dir = 1},/turf/template_noop,/area/template_noop)\n(1,1,1) = {\"\na\n\"}\n"
#define TAGGED "[<x:mill>]--[<x:7?@|o>]"
#define LEVEL "{}\n-LEVEL-\n#X\n"
#define BOARD "{\"name\": \"Nook\", \"definition\": [[[\"IO\"], [\"IO\"]], [[\"N\"], [\"N\"]]]}"

static void show(const char* label, const char* text) {
  printf("@@ %s\n%s\n", label, text ? text : "NULL");
}

static void number(const char* label, long value) { printf("@@ %s\n%ld\n", label, value); }

static void text(const char* label, mapgraft_result* result) {
  show(label, mapgraft_result_text(result, NULL));
  mapgraft_result_free(result);
}

static void report(const char* label, mapgraft_result* result) {
  show(label, mapgraft_result_report(result));
  mapgraft_result_free(result);
}

static void runs(mapgraft_files* files) {
  size_t length = 0;
  mapgraft_result* result = mapgraft_run(HALL, ROLL);
  const char* map = mapgraft_result_text(result, &length);
  show("run", map);
  number("length", (long)length);
  show("no error", mapgraft_last_error());
  show("no error as JSON", mapgraft_last_error_json());
  number("save", mapgraft_save("saved.dmm", map, length));
  report("report", result);
  text("saved", mapgraft_run("saved.dmm", NULL));
  number("failed run", mapgraft_run("faulty/cell.dmm", NULL) == NULL);
  number("error", strstr(mapgraft_last_error(), "cell.jsonc") != NULL);
  show("error as JSON", mapgraft_last_error_json());
  number("unknown option", mapgraft_run(HALL, "{\"no such key\": 1}") == NULL);
  text("attempt", mapgraft_attempt(HALL, ROLL));
  text("failed attempt", mapgraft_attempt("faulty/cell.dmm", ROLL));
  report("failed report", mapgraft_attempt("faulty/cell.dmm", ROLL));
  text("run_in", mapgraft_run_in(files, "cell.dmm", NULL));
  report("attempt_in", mapgraft_attempt_in(files, HALL, ROLL));
  text("find", mapgraft_find(NULL, "."));
  report("found", mapgraft_find(NULL, "maps"));
  report("check", mapgraft_check(NULL, "faulty", "{\"format\": \"github\"}"));
  result = mapgraft_preview(NULL, HALL, "{\"format\": \"svg\"}");
  number("preview", strstr(mapgraft_result_text(result, NULL), "</svg>") != NULL);
  mapgraft_result_free(result);
}

static void maps(void) {
  int32_t size[3], found[3];
  mapgraft_map* map = mapgraft_map_open(NULL, HALL);
  mapgraft_map* piece = mapgraft_map_parse(CELL, strlen(CELL));
  mapgraft_map* part = mapgraft_map_extract(map, 5, 1, 1, 2, 3, 1);
  mapgraft_map* turned = mapgraft_map_turn(part, 90, 1);
  mapgraft_cell* cell = mapgraft_map_cell(map, 6, 2, 1);
  number("size", mapgraft_map_size(map, size));
  number("find cells", mapgraft_map_find(map, "/obj/site", found, 1));
  printf("@@ numbers\n%d %d %d, %d %d %d\n", size[0], size[1], size[2], found[0], found[1],
         found[2]);
  number("insert", mapgraft_map_insert(turned, piece, 1, 2, 1));
  number("insert outside", mapgraft_map_insert(turned, piece, 9, 9, 1));
  text("write", mapgraft_map_write(turned));
  report("written", mapgraft_map_write(turned));
  number("atoms", (long)mapgraft_cell_atom_count(cell));
  show("atom", mapgraft_cell_atom_path(cell, 0));
  show("past the last atom", mapgraft_cell_atom_path(cell, 3));
  number("vars", (long)mapgraft_cell_var_count(cell, 0));
  show("var", mapgraft_cell_var_name(cell, 0, 1));
  show("value", mapgraft_cell_var_value(cell, 0, 1));
  number("no map", mapgraft_map_size(NULL, size));
  mapgraft_map_free(map);
  mapgraft_map_free(piece);
  mapgraft_map_free(part);
  mapgraft_map_free(turned);
  mapgraft_cell_free(cell);
}

static void tags(void) {
  mapgraft_tags* tags = mapgraft_tags_parse(TAGGED, strlen(TAGGED));
  text("render", mapgraft_tags_render(tags, "7"));
  text("render none", mapgraft_tags_render(tags, NULL));
  text("render all", mapgraft_tags_render_all(tags));
  text("ids", mapgraft_tags_ids(tags));
  report("listed ids", mapgraft_tags_ids(tags));
  text("minimap", mapgraft_tags_from_map(NULL, HALL, "{\"seed\": 1, \"objects\": true}"));
  mapgraft_tags_free(tags);
}

static void levels(void) {
  mapgraft_level* empty = mapgraft_level_new();
  mapgraft_level* level = mapgraft_level_open(NULL, "levels/one.lvl");
  mapgraft_level* parsed = mapgraft_level_parse(LEVEL, strlen(LEVEL));
  number("cube", mapgraft_level_cube(level, 1, 0, 0));
  number("plain", mapgraft_level_traits(level, 0, 0, 0) ==
                      (MAPGRAFT_CUBE_SOLID | MAPGRAFT_CUBE_TAKES_PORTAL));
  number("kills", mapgraft_level_traits(level, 2, 0, 0) & MAPGRAFT_CUBE_KILLS);
  number("exit", mapgraft_level_traits(level, 2, 0, 1) & MAPGRAFT_CUBE_IS_EXIT);
  text("cells", mapgraft_level_cells(parsed));
  report("edit", mapgraft_level_edit(empty, "place M -1 2 3"));
  text("level", mapgraft_level_write(level));
  number("save level", mapgraft_level_save(empty, "saved.lvl"));
  report("saved level", mapgraft_level_cells(empty));
  report("check levels", mapgraft_level_check(NULL, "saved.lvl", "{\"format\": \"json\"}"));
  text("convert", mapgraft_level_convert(NULL, "levels/two.lvl", "{\"legend\": \"legend.json\"}"));
  mapgraft_level_free(empty);
  mapgraft_level_free(level);
  mapgraft_level_free(parsed);
}

static void boards(void) {
  mapgraft_board* board = mapgraft_board_open(NULL, "boards/chamber.zone.json");
  mapgraft_board* nook = mapgraft_board_parse(BOARD, strlen(BOARD));
  mapgraft_board* turned = mapgraft_board_turn(board, 90);
  mapgraft_board* joined = mapgraft_board_join(turned, "south", nook);
  mapgraft_board* grown =
      mapgraft_board_layout(NULL, "{\"boards\": \"boards\", \"rooms\": 3, \"seed\": 2}");
  text("joined", mapgraft_board_show(joined));
  report("board", mapgraft_board_show(nook));
  text("layout", mapgraft_board_show(grown));
  number("connects", mapgraft_board_connects(joined, 1, 3, 1, 4));
  number("too far", mapgraft_board_connects(joined, 0, 0, 2, 0));
  report("check boards",
         mapgraft_board_check(NULL, "boards", "{\"vocabulary\": \"vocabulary.json\"}"));
  report("fire",
         mapgraft_board_fire(NULL, "boards/pit.tile.json",
                             "{\"event\": \"onFall\", \"subject\": \"hero\", \"seed\": 1}"));
  mapgraft_board_free(board);
  mapgraft_board_free(nook);
  mapgraft_board_free(turned);
  mapgraft_board_free(joined);
  mapgraft_board_free(grown);
}

static void byond(void) {
  const char* roll[] = {HALL, ROLL};
  const char* faulty[] = {"faulty/cell.dmm"};
  const char* mark[] = {TAGGED, "*"};
  show("byond read", mapgraft_byond_read(2, roll));
  show("byond report", mapgraft_byond_report(0, NULL));
  show("byond no error", mapgraft_byond_error(0, NULL));
  show("byond failure", mapgraft_byond_read(1, faulty));
  number("byond error", strstr(mapgraft_byond_error(0, NULL), "cell.jsonc") != NULL);
  number("byond version", strcmp(mapgraft_byond_version(0, NULL), mapgraft_version()));
  show("byond minimap", mapgraft_byond_minimap(2, roll));
  show("byond render", mapgraft_byond_render(2, mark));
  show("byond render none", mapgraft_byond_render(1, mark));
}

int main(void) {
  mapgraft_files* files = mapgraft_files_new();
  number("ABI", mapgraft_abi_version() == MAPGRAFT_ABI_VERSION);
  number("scanner", strlen(mapgraft_scanner()) > 0);
  number("add", mapgraft_files_add(files, "cell.dmm", CELL, strlen(CELL)));
  runs(files);
  mapgraft_files_free(files);
  maps();
  tags();
  levels();
  boards();
  byond();
  return 0;
}
