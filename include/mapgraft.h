/*
 * mapgraft: grafts submap variants into BYOND .dmm maps. It also serves ASCII maps with marker
 * tags, .lvl levels and zone boards. This header is C99, and is the whole interface.
 *
 * What holds for every function:
 *
 * - A failure returns NULL, or -1 from a function that returns a number, and mapgraft_last_error()
 *   says why. Nothing throws, aborts or prints. A NULL handle is a failure, not a crash.
 * - Each handle has one _free function, which also takes NULL. No handle depends on another, so
 *   they can be freed in any order, but all before the library is unloaded.
 * - Any thread may call any function. One handle may be shared between threads as long as all
 *   that use it at once take it as const.
 * - No call starts a thread, unless it has the option `second_thread`. That thread ends before the
 *   call does.
 * - Paths are UTF-8, on Windows too. Arguments are not kept after the call.
 * - `options_json` is a JSON object, or NULL for none. An unknown key is an error.
 * - Where a function takes `files`, NULL means the disk.
 * - A map's coordinates count from 1: x east, y north, z up.
 * - A path that the caller gives may lead anywhere. One that a file gives must stay inside the
 *   project, or inside the option `root` if that is given.
 */
#ifndef MAPGRAFT_H
#define MAPGRAFT_H

#include <stddef.h>
#include <stdint.h>

#ifndef MAPGRAFT_API
#define MAPGRAFT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mapgraft_result mapgraft_result;
typedef struct mapgraft_files mapgraft_files;
typedef struct mapgraft_cache mapgraft_cache;
typedef struct mapgraft_codebase mapgraft_codebase;
typedef struct mapgraft_map mapgraft_map;
typedef struct mapgraft_cell mapgraft_cell;
typedef struct mapgraft_tags mapgraft_tags;
typedef struct mapgraft_level mapgraft_level;
typedef struct mapgraft_board mapgraft_board;

/*********************/
/* Section - Version */
/*********************/

/** Rises only if something here is ever changed or removed. Additions leave it alone. */
#define MAPGRAFT_ABI_VERSION 1

/** The MAPGRAFT_ABI_VERSION that the library was built with. */
MAPGRAFT_API uint32_t mapgraft_abi_version(void);

/** The release, such as "1.1.0". The text is static. */
MAPGRAFT_API const char* mapgraft_version(void);

/** The map scanner in use on this processor: "avx2", "sse2" or "portable". The text is static. */
MAPGRAFT_API const char* mapgraft_scanner(void);

/********************/
/* Section - Errors */
/********************/

/**
 * Why this thread's last call failed, or "" after a success. Never NULL. The text lasts until the
 * thread's next call that can fail; reading and freeing results and cells leaves it alone.
 */
MAPGRAFT_API const char* mapgraft_last_error(void);

/** The same as a JSON object with `code`, `message`, `cause`, `file`, `line`, `column` and `op`, or
 * "null". */
MAPGRAFT_API const char* mapgraft_last_error_json(void);

/*********************/
/* Section - Results */
/*********************/

/**
 * A result's text, with a NUL after it. `length` may be NULL. The text lasts until the result is
 * freed. It is NULL only for a failed attempt.
 */
MAPGRAFT_API const char* mapgraft_result_text(const mapgraft_result* result, size_t* length);

/** A result's report, which is JSON, and lasts until the result is freed. */
MAPGRAFT_API const char* mapgraft_result_report(const mapgraft_result* result);

/**
 * One of a diff's pictures, as the bytes of a PNG. They count from 0, in the order of the report's
 * `pictures`, and last until the result is freed. Past the end it gives NULL, and sets no error.
 */
MAPGRAFT_API const char* mapgraft_result_picture(const mapgraft_result* result, size_t index,
                                                 size_t* length);

MAPGRAFT_API void mapgraft_result_free(mapgraft_result* result);

/*********************/
/* Section - Running */
/*********************/

/**
 * Reads a map and the .jsonc beside it, and gives the new map as TGM text, with the report of the
 * roll. Options: `seed`, `config`, `rules`, `types`, `dme`, `defines`, `dialect`, `modules`,
 * `root`, `found_in`, `values`, `pick`, `replay`, `log` and `second_thread`.
 *
 * A roll that turns something or loads modules needs the game's types. It takes them from the
 * nearest mapgraft.types.json, and reads the game's code only if there is none.
 */
MAPGRAFT_API mapgraft_result* mapgraft_run(const char* map_path, const char* options_json);

/**
 * The same run, but never NULL. After a failure the text is NULL, and the report has the seed,
 * the choices so far and `error`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_attempt(const char* map_path, const char* options_json);

/** mapgraft_run on files that the host serves. */
MAPGRAFT_API mapgraft_result* mapgraft_run_in(const mapgraft_files* files, const char* map_path,
                                              const char* options_json);

/** mapgraft_attempt on files that the host serves. */
MAPGRAFT_API mapgraft_result* mapgraft_attempt_in(const mapgraft_files* files, const char* map_path,
                                                  const char* options_json);

/**
 * The path of the map that a log line is about, as the text. The option `log` puts such a line in a
 * run's report, and the option `replay` takes it.
 */
MAPGRAFT_API mapgraft_result* mapgraft_logged_map(const char* log_line);

/*******************/
/* Section - Files */
/*******************/

/** An empty set of files in memory. A call that is given it never touches the disk. */
MAPGRAFT_API mapgraft_files* mapgraft_files_new(void);

/** Copies a file into the set, in place of any with that path. Returns 0. */
MAPGRAFT_API int mapgraft_files_add(mapgraft_files* files, const char* path, const char* bytes,
                                    size_t length);

/**
 * A set that starts as the disk's own files. Those that are added take the place of the disk's,
 * which stay as they are until the set is saved. It can stand for an older commit of a checkout.
 */
MAPGRAFT_API mapgraft_files* mapgraft_files_over_disk(void);

/** Makes such a set leave out one of the disk's files. Returns 0. */
MAPGRAFT_API int mapgraft_files_hide(mapgraft_files* files, const char* path);

/**
 * Writes the files that were added to such a set to the disk, with any folders that they need: all
 * of them, or none. Returns 0.
 */
MAPGRAFT_API int mapgraft_files_save(const mapgraft_files* files);

MAPGRAFT_API void mapgraft_files_free(mapgraft_files* files);

/**
 * A file's bytes, unchanged, as the text. It is found as a run would find it, so after a run has
 * failed, this gives the plain map.
 */
MAPGRAFT_API mapgraft_result* mapgraft_read(const mapgraft_files* files, const char* path);

/**
 * The maps under a folder that have a config, even a misnamed one, and the configs that have no
 * map, in name order. A submap file whose config one of them applies to each variant is left out.
 * Linked folders are followed. The text has one path a line, and the report has them as `paths`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_find(const mapgraft_files* files, const char* folder);

/**
 * The same with options. With `all`, maps that have no config are listed too. With `modules`, or
 * `rules` that switch them on, so are maps that their game loads rooms into. With `for_check`, they
 * are on unless switched off, as in a check. Maps that the rules `exclude` are not listed. The
 * report's `warnings` name the linked folders that lie outside the project or `root`, which are
 * left out. Give the folder to calls on these maps as the option `found_in`, since the user has not
 * named them.
 */
MAPGRAFT_API mapgraft_result* mapgraft_find_maps(const mapgraft_files* files, const char* folder,
                                                 const char* options_json);

/** Writes a file on the disk, whole or not at all. Returns 0. */
MAPGRAFT_API int mapgraft_save(const char* path, const char* bytes, size_t length);

/*******************************/
/* Section - Check and preview */
/*******************************/

/**
 * Hears what a long call is doing. `step` is a few words for a person, such as "reading the code",
 * and may change between releases. `done` of `total` parts are finished; a total of 0 is not known.
 * It may be called very often. It must return, and must not call this library.
 */
typedef void (*mapgraft_listener)(void* user, const char* step, uint64_t done, uint64_t total);

/**
 * From now on, this thread's checks, previews and diffs call `listener` on this thread, and pass it
 * `user`. Both are kept until this is called again. NULL stops it. Returns 0.
 */
MAPGRAFT_API int mapgraft_on_progress(mapgraft_listener listener, void* user);

/**
 * Checks every roll of a map, or of each map under a folder. Faults in the files are findings,
 * not a failure of the call, and so is a folder with nothing to check. The text is in the option
 * `format`: "text", "json" or "github". The report is always the JSON, with `faults`, `errors`,
 * `warnings` and `findings`. An error is a warning that the rules file raises. Other options:
 * `config`, `rules`, `types`, `dialect`, `root` and `values`; `modules`, which is on by default
 * here and for odds and previews; `all`, for a folder's maps with no config; and `one_of_many`, if
 * other calls get the same `values`, so that one which this map does not read is no mistake.
 *
 * The option `baseline` is the path of a file of findings to leave out, or true for the nearest
 * mapgraft.baseline.json, if there is one. With `new_baseline`, a path, the report gets a
 * `baseline`: today's findings, to be saved at that path.
 *
 * Types, vars and sprites are checked against the nearest .dme above the map. The option `dme`
 * names another, or is false for none. `defines` is an object of macros to define first.
 */
MAPGRAFT_API mapgraft_result* mapgraft_check(const mapgraft_files* files, const char* path,
                                             const char* options_json);

/**
 * A cache keeps the codebases that checks read, so that many calls read each one once. Several
 * threads may use one cache at a time. Use it with one set of files, and while they do not change.
 */
MAPGRAFT_API mapgraft_cache* mapgraft_cache_new(void);

MAPGRAFT_API void mapgraft_cache_free(mapgraft_cache* cache);

/**
 * Reads the codebase that a check of this map, or of a map in this folder, would need. Another
 * thread can so read it while a check is being prepared. It takes the options of mapgraft_check.
 * Returns 0, or -1 on a failure.
 */
MAPGRAFT_API int mapgraft_cache_load(mapgraft_cache* cache, const mapgraft_files* files,
                                     const char* path, const char* options_json);

/** mapgraft_check with a cache, which may be NULL. */
MAPGRAFT_API mapgraft_result* mapgraft_check_with(mapgraft_cache* cache,
                                                  const mapgraft_files* files, const char* path,
                                                  const char* options_json);

/**
 * Checks a change: only the findings that the new side has and the old has not. The sides are two
 * maps or two folders, as for mapgraft_diff, with its options `paths` and `left_out`. Each map that
 * has changed is also held against its old self, whether or not it has variants. The other options
 * and the result are those of mapgraft_check, but for `new_baseline`. The cache, which may be NULL,
 * is for the new side.
 */
MAPGRAFT_API mapgraft_result* mapgraft_check_change(mapgraft_cache* cache,
                                                    const mapgraft_files* old_files,
                                                    const char* old_path,
                                                    const mapgraft_files* new_files,
                                                    const char* new_path, const char* options_json);

/** The results of several checks as one, with the text in the format "text". They stay yours. */
MAPGRAFT_API mapgraft_result* mapgraft_checks_merge(const mapgraft_result* const* results,
                                                    size_t count);

/** The same, with the text in the option `format`. */
MAPGRAFT_API mapgraft_result* mapgraft_checks_merge_with(const mapgraft_result* const* results,
                                                         size_t count, const char* options_json);

/**
 * The text of a baseline to save at `path`, with the warnings of these checks. If there is one at
 * that path, its entries for other maps are kept, as long as those maps exist.
 */
MAPGRAFT_API mapgraft_result* mapgraft_checks_baseline(const mapgraft_result* const* results,
                                                       size_t count, const mapgraft_files* files,
                                                       const char* path);

/**
 * Draws a map or a .lvl level. The option `format` is "html", a page on which every variant can be
 * tried; "png", whose bytes are the text; or "svg", a schematic. The options of mapgraft_run choose
 * the roll. A picture of a roll that fails is a failure, but a page says so and goes on.
 *
 * `site` is "OP" or "OP@X,Y,Z", and crops to that site. `box` is a list of x1, y1, x2 and y2. `z`
 * takes one level, and `scale` is the pixels along a cell. `variants` makes a sheet of a site's
 * variants. `wiring` shows what lies under the floor, and `schematic` uses no sprites. With `check`
 * set to false, the map is not checked and no findings are drawn.
 *
 * It takes `dme` and `defines` too. The report has a `note` if there was code that it could not
 * read, and for a PNG in sprites, `sprites`: how many atoms are `drawn`, and how many are `missing`
 * one.
 */
MAPGRAFT_API mapgraft_result* mapgraft_preview(const mapgraft_files* files, const char* path,
                                               const char* options_json);

/**
 * Compares two maps, or two folders such as checkouts. The text is Markdown for a reviewer. The
 * report has `changes`; `not_compared`, for what may have changed but could not be compared;
 * `warnings`; and `pictures`: the names by which the text links to those that
 * mapgraft_result_picture gives. Finding changes is no failure. With the option `format` set to
 * "html", the text is one page with its pictures inside, and the report has the `markdown` too.
 *
 * For two folders, the option `paths` lists the parts of them to compare. `check` and `pictures`
 * may be false, to go without. It takes `scale`, `wiring`, `schematic`, `dme` and `defines` as
 * mapgraft_preview does, and the options of mapgraft_run but for `pick` and `replay`. `modules` is
 * on unless it is false. `left_out` is an object from paths to reasons, to add to `not_compared`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_diff(const mapgraft_files* old_files, const char* old_path,
                                            const mapgraft_files* new_files, const char* new_path,
                                            const char* options_json);

/****************************/
/* Section - Odds and cover */
/****************************/

/**
 * Each variant's chance at each site. For each type in the option `count`, it gives the least, mean
 * and most atoms of it and its subtypes in the finished map. The text is in the option `format`:
 * "text" or "json". The report is always the JSON, with `variants`, `counts`, and `exact`, which is
 * false if the figures are sampled. The option `rolls` asks for a sample of that size. It takes the
 * options of mapgraft_run too, but no `pick` and no `replay`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_odds(const mapgraft_files* files, const char* map_path,
                                            const char* options_json);

/**
 * Finds few rolls that together have every variant that can come. The report's `rolls` has the
 * report of each: give one to mapgraft_run as `replay` to get its map. `missed` lists the variants
 * that none of them has, and the text is a summary. It takes the options of mapgraft_run, but no
 * `pick` and no `replay`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_cover(const mapgraft_files* files, const char* map_path,
                                             const char* options_json);

/****************************/
/* Section - Changing files */
/****************************/

/*
 * Each of these changes all its files or none: in `files`, or on the disk. Maps and configs keep
 * their comments and keys. The text says what was done, and the report has the `files` and
 * `warnings`. Each takes the option `dry_run`, and `dme`, `defines`, `dialect` and `root`. All but
 * mapgraft_init take `config`, `rules`, `types` and `modules` too.
 */

/**
 * Sets up the game that a folder lies in. It writes the rules file, the types file and a baseline
 * of today's warnings, and with the option `workflow`, a workflow for GitHub Actions. A file that
 * is there already is kept. The report has `family`, `dialect`, and the maps that are `excluded`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_init(mapgraft_files* files, const char* folder,
                                            const char* options_json);

/**
 * Makes a box of a map into a submap. It writes the submap file, puts the insert marker on the map,
 * and adds the operation to the config. The report has the new `variants`, and the `dm` lines that
 * declare the markers, if the game needs any.
 *
 * Options: `id`, the operation's name; `box`, a list of x1, y1, x2 and y2; `z`; `variants`, how
 * many to start with; `name`, that of the first; `file`, the submap file's path from the map's
 * folder; `split`, for a file for each variant; and `contents`, for the objects alone. For an
 * operation that is there, `add` appends variants, and `add_site` makes the box a further site.
 */
MAPGRAFT_API mapgraft_result* mapgraft_cut(mapgraft_files* files, const char* map_path,
                                           const char* options_json);

/**
 * Carries the edits that lie under a map's sites into their variants. The sides are two maps or two
 * folders, as for mapgraft_diff. The report lists, for each variant, the cells that were `carried`,
 * and those that were `left`, with the `reason`. The option `modules` is on by default.
 */
MAPGRAFT_API mapgraft_result* mapgraft_sync(const mapgraft_files* old_files, const char* old_path,
                                            mapgraft_files* files, const char* path,
                                            const char* options_json);

/**
 * Gives the sites and variants of the operation `id` another size. The options `box` and `z` are
 * the new box of one site. It fails if that would change a roll.
 */
MAPGRAFT_API mapgraft_result* mapgraft_resize(mapgraft_files* files, const char* map_path,
                                              const char* options_json);

/**
 * Puts the variants of the option `pick` on the map for good. It removes their markers, and each
 * operation that has no site left.
 */
MAPGRAFT_API mapgraft_result* mapgraft_bake(mapgraft_files* files, const char* map_path,
                                            const char* options_json);

/**
 * Writes the rooms that the game's own loader adds to a map as operations with comments: as its
 * config, or at the end of the one that it has. The report names the `system`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_import(mapgraft_files* files, const char* map_path,
                                              const char* options_json);

/***********************/
/* Section - Codebases */
/***********************/

/**
 * Reads a game's types. `path` is a .dme, or a folder or a map that has one above it. Options:
 * `defines`, `rules`, `root` and `second_thread`. A line that cannot be read is a warning, and not
 * a failure. Several threads may ask one codebase at a time.
 */
MAPGRAFT_API mapgraft_codebase* mapgraft_codebase_open(const mapgraft_files* files,
                                                       const char* path, const char* options_json);

MAPGRAFT_API void mapgraft_codebase_free(mapgraft_codebase* codebase);

/** 1 if the type is declared, and 0 if not. */
MAPGRAFT_API int mapgraft_codebase_has_type(const mapgraft_codebase* codebase,
                                            const char* type_path);

/** The parent's path as the text, or "" if it has none. It fails for a type that is not declared.
 */
MAPGRAFT_API mapgraft_result* mapgraft_codebase_parent(const mapgraft_codebase* codebase,
                                                       const char* type_path);

/**
 * A var's value for a type, in DM notation, as the text. That is "?" if the value is no constant,
 * and "" if the type has no such var. It fails for a type that is not declared.
 */
MAPGRAFT_API mapgraft_result* mapgraft_codebase_value(const mapgraft_codebase* codebase,
                                                      const char* type_path, const char* var);

/**
 * Every type as tab-separated text, under a header row: its path, its parent, and its value for
 * each name in the option `vars`. The report has `dme`, the number of `types`, and `warnings`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_codebase_table(const mapgraft_codebase* codebase,
                                                      const char* options_json);

/** The text of mapgraft.types.json, from which a run learns how types turn. The report is the same.
 */
MAPGRAFT_API mapgraft_result* mapgraft_codebase_types_file(const mapgraft_codebase* codebase);

/******************/
/* Section - Maps */
/******************/

/** Reads a .dmm file. Its config plays no part. */
MAPGRAFT_API mapgraft_map* mapgraft_map_open(const mapgraft_files* files, const char* path);

/** Reads a map from its text. */
MAPGRAFT_API mapgraft_map* mapgraft_map_parse(const char* text, size_t length);

MAPGRAFT_API void mapgraft_map_free(mapgraft_map* map);

/** Fills `size` with three numbers: the cells along x, y and z. Returns 0. */
MAPGRAFT_API int mapgraft_map_size(const mapgraft_map* map, int32_t* size);

/**
 * Finds the cells that hold exactly this type path, by z, then y, then x. Writes x, y and z for
 * the first `capacity` of them into `cells`, and returns how many there are in all.
 */
MAPGRAFT_API int32_t mapgraft_map_find(const mapgraft_map* map, const char* type_path,
                                       int32_t* cells, size_t capacity);

/** A box of a map, from its south-west and lowest cell, as a new map. */
MAPGRAFT_API mapgraft_map* mapgraft_map_extract(const mapgraft_map* map, int32_t x, int32_t y,
                                                int32_t z, int32_t size_x, int32_t size_y,
                                                int32_t size_z);

/** Merges all of `piece` into `map` by the noop rules. Returns 0. A failure changes nothing. */
MAPGRAFT_API int mapgraft_map_insert(mapgraft_map* map, const mapgraft_map* piece, int32_t x,
                                     int32_t y, int32_t z);

/**
 * A new map: this one mirrored east to west if `mirror` is not 0, then turned clockwise by 0, 90,
 * 180 or 270 degrees. A map that was opened from the disk turns by the rules and the types of its
 * game, and any other by the built-in rules. A turn that is not known to be exact is a failure.
 */
MAPGRAFT_API mapgraft_map* mapgraft_map_turn(const mapgraft_map* map, int32_t angle, int mirror);

/** The same, with the options `rules` and `types`: the paths of a rules file and a types file. */
MAPGRAFT_API mapgraft_map* mapgraft_map_turn_with(const mapgraft_map* map, int32_t angle,
                                                  int mirror, const mapgraft_files* files,
                                                  const char* options_json);

/** The map as TGM text. The report has the `warnings` from reading and writing it. */
MAPGRAFT_API mapgraft_result* mapgraft_map_write(const mapgraft_map* map);

/** A copy of one cell's atoms. Its strings are the file's own bytes, and last until it is freed. */
MAPGRAFT_API mapgraft_cell* mapgraft_map_cell(const mapgraft_map* map, int32_t x, int32_t y,
                                              int32_t z);

MAPGRAFT_API void mapgraft_cell_free(mapgraft_cell* cell);

/** These five count from 0. Past the end, or for a NULL cell, they give 0 or NULL, and set no
 * error. */
MAPGRAFT_API size_t mapgraft_cell_atom_count(const mapgraft_cell* cell);
MAPGRAFT_API const char* mapgraft_cell_atom_path(const mapgraft_cell* cell, size_t atom);
MAPGRAFT_API size_t mapgraft_cell_var_count(const mapgraft_cell* cell, size_t atom);
MAPGRAFT_API const char* mapgraft_cell_var_name(const mapgraft_cell* cell, size_t atom, size_t var);
MAPGRAFT_API const char* mapgraft_cell_var_value(const mapgraft_cell* cell, size_t atom,
                                                 size_t var);

/*************************/
/* Section - Marker tags */
/*************************/

/** Parses a text with tags such as <x:12?here|gone>. Whatever is not a tag stays as it is. */
MAPGRAFT_API mapgraft_tags* mapgraft_tags_parse(const char* text, size_t length);

MAPGRAFT_API void mapgraft_tags_free(mapgraft_tags* tags);

/** The text with the tags of this id marked, or with none marked if `id` is NULL. */
MAPGRAFT_API mapgraft_result* mapgraft_tags_render(const mapgraft_tags* tags, const char* id);

/** The text with every tag marked. */
MAPGRAFT_API mapgraft_result* mapgraft_tags_render_all(const mapgraft_tags* tags);

/** The ids, each once. The text has one a line, and the report has them as `ids`. */
MAPGRAFT_API mapgraft_result* mapgraft_tags_ids(const mapgraft_tags* tags);

/**
 * Draws one roll of a map, or a .lvl level, as a text with a tag for each area and site. It takes
 * the options of mapgraft_run, and gives the same report. The option `objects` draws them too.
 */
MAPGRAFT_API mapgraft_result* mapgraft_tags_from_map(const mapgraft_files* files, const char* path,
                                                     const char* options_json);

/********************/
/* Section - Levels */
/********************/

/* A level's coordinates count from 0 and may be negative: x is the column, y the row, z the slice.
 */

/** What mapgraft_level_traits adds up. */
#define MAPGRAFT_CUBE_SOLID 1
#define MAPGRAFT_CUBE_TAKES_PORTAL 2
#define MAPGRAFT_CUBE_KILLS 4
#define MAPGRAFT_CUBE_IS_EXIT 8

/** A level with no cubes. */
MAPGRAFT_API mapgraft_level* mapgraft_level_new(void);

/** Reads a .lvl file. The camera starts at its origin. */
MAPGRAFT_API mapgraft_level* mapgraft_level_open(const mapgraft_files* files, const char* path);

/** Reads a level from its text. */
MAPGRAFT_API mapgraft_level* mapgraft_level_parse(const char* text, size_t length);

MAPGRAFT_API void mapgraft_level_free(mapgraft_level* level);

/** The character of the cube at a cell, as a Unicode code point, or 0 if the cell is empty. */
MAPGRAFT_API int32_t mapgraft_level_cube(const mapgraft_level* level, int32_t x, int32_t y,
                                         int32_t z);

/** The MAPGRAFT_CUBE_ bits of a cell: 0 if it is empty. */
MAPGRAFT_API int32_t mapgraft_level_traits(const mapgraft_level* level, int32_t x, int32_t y,
                                           int32_t z);

/**
 * The text has "x y z character" for each cube, tab-separated and sorted. The report has `origin`,
 * `next_level`, `pointlights`, `cubes`, `bounds`, `camera`, `gaze`, `aim`, `unsaved`, and
 * `revision`, a number that each edit changes and its undo brings back.
 */
MAPGRAFT_API mapgraft_result* mapgraft_level_cells(const mapgraft_level* level);

/**
 * Runs one of the editor's commands, such as "camera 3 2 5", "room", "undo" or "position". The
 * text says what it did, and the report is as above. A failure changes nothing.
 */
MAPGRAFT_API mapgraft_result* mapgraft_level_edit(mapgraft_level* level, const char* command);

/** The level's file as a save would write it: cropped, with the camera as its origin. */
MAPGRAFT_API mapgraft_result* mapgraft_level_write(const mapgraft_level* level);

/** Writes that to the disk, whole or not at all, and clears `unsaved`. Returns 0. */
MAPGRAFT_API int mapgraft_level_save(mapgraft_level* level, const char* path);

/** As mapgraft_check, for a level and those that it leads to, or for a folder. Options: `format`
 * and `root`. */
MAPGRAFT_API mapgraft_result* mapgraft_level_check(const mapgraft_files* files, const char* path,
                                                   const char* options_json);

/** A .lvl file as a map, or any other file as a level. Option: `legend`, an object or a file's
 * path. */
MAPGRAFT_API mapgraft_result* mapgraft_level_convert(const mapgraft_files* files, const char* path,
                                                     const char* options_json);

/********************/
/* Section - Boards */
/********************/

/* A handle holds one board or several joined. Its x and y count from 0 at the north-west corner. */

/** Reads a board's file. */
MAPGRAFT_API mapgraft_board* mapgraft_board_open(const mapgraft_files* files, const char* path);

/** Reads a board from its text. */
MAPGRAFT_API mapgraft_board* mapgraft_board_parse(const char* text, size_t length);

/** Grows a dungeon. Options: `boards` (files, folders or patterns), `rooms`, `seed`, `width` and
 * `height`. */
MAPGRAFT_API mapgraft_board* mapgraft_board_layout(const mapgraft_files* files,
                                                   const char* options_json);

MAPGRAFT_API void mapgraft_board_free(mapgraft_board* board);

/** The text is a picture. The report has `width`, `height`, `boards`, the free `doors` and `tiles`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_board_show(const mapgraft_board* board);

/** A new handle: this one turned clockwise by 0, 90, 180 or 270 degrees. */
MAPGRAFT_API mapgraft_board* mapgraft_board_turn(const mapgraft_board* board, int32_t angle);

/**
 * A new handle: this one with a single board joined at a free door. `door` is a side, such as
 * "south", or a number from "1" in the order of `doors`.
 */
MAPGRAFT_API mapgraft_board* mapgraft_board_join(const mapgraft_board* board, const char* door,
                                                 const mapgraft_board* other);

/** 1 if one step leads from the first tile to the second, and 0 if not. */
MAPGRAFT_API int mapgraft_board_connects(const mapgraft_board* board, int32_t x1, int32_t y1,
                                         int32_t x2, int32_t y2);

/**
 * As mapgraft_check, for a board, a tile file or a folder of them. Options: `format`, `root`,
 * `vocabulary` (a file's path) and `with` (more paths, whose tile files define codes too).
 */
MAPGRAFT_API mapgraft_result* mapgraft_board_check(const mapgraft_files* files, const char* path,
                                                   const char* options_json);

/**
 * Fires an event on the tile that a tile file defines. Options: `event`, `subject`, `stats`, `seed`
 * and `vocabulary`. The report has `seed`, `rolls`, `effects` and the new `stats`.
 */
MAPGRAFT_API mapgraft_result* mapgraft_board_fire(const mapgraft_files* files,
                                                  const char* tile_path, const char* options_json);

/*******************/
/* Section - BYOND */
/*******************/

/*
 * For DM's call_ext(); mapgraft.dm wraps them. They never return NULL: a failure is "". The text
 * is the library's, and lasts until this thread's next mapgraft_byond_ call, which frees it.
 */

/**
 * (path [, options JSON]): the new map's text. It never reads the game's code. A map that the roll
 * leaves alone comes back as it is, and one that /tg/'s TGM reader would misread in the classic
 * layout.
 */
MAPGRAFT_API const char* mapgraft_byond_read(int argc, const char** argv);

/** (): why the last call failed, or "". */
MAPGRAFT_API const char* mapgraft_byond_error(int argc, const char** argv);

/** (): the report of the last read or minimap. "" after wrong arguments or a failed minimap. */
MAPGRAFT_API const char* mapgraft_byond_report(int argc, const char** argv);

/** (): the release, as mapgraft_version gives it. */
MAPGRAFT_API const char* mapgraft_byond_version(int argc, const char** argv);

/** (path [, options JSON]): as mapgraft_tags_from_map. */
MAPGRAFT_API const char* mapgraft_byond_minimap(int argc, const char** argv);

/** (text [, id]): a tagged text with that id marked; "*" marks all, and "" none. */
MAPGRAFT_API const char* mapgraft_byond_render(int argc, const char** argv);

#ifdef __cplusplus
}
#endif

#endif /* MAPGRAFT_H */
