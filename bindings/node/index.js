// Grafts submap variants into BYOND maps. A thin package over mapgraft.h; index.d.ts documents it.
"use strict";

const { promisify } = require("node:util");
const { Board, Codebase, GameMap, Level, MapMarker, Tags } = require("./handles");
const { MapgraftError, cText, call, callWithFiles, encode, hasAsyncStack, library, listening, optionsJson, serve, splitOptions, take, withFiles } = require("./library");

/** @import { Files, Path, RunOptions, Text } from "./index" */

/** @param {string} name */
function onPath(name) {
  /** @param {Path} path @param {{files?: Files}} [given] @param {unknown} [list] */
  return (path, given, list) => {
    const { files, options } = splitOptions(given, list);
    return take(callWithFiles(name, files, cText(path), optionsJson(options)));
  };
}

/** The same for a call that takes the option `progress`. @param {string} name */
function longCall(name) {
  /** @param {Path} path @param {{files?: Files}} [given] @param {unknown} [list] */
  return (path, given, list) => {
    const { files, options: { progress, ...options } } = splitOptions(given, list);
    return listening(progress, () => onPath(name)(path, { files, ...options }));
  };
}

const run = onPath("attempt_in");
const check = longCall("check");
const preview = longCall("preview");
const odds = onPath("odds");
const cover = onPath("cover");
const init = onPath("init");
const cut = onPath("cut");
const resize = onPath("resize");
const bake = onPath("bake");
const importRooms = onPath("import");
const minimap = onPath("tags_from_map");
const checkLevel = onPath("level_check");
const convertLevel = onPath("level_convert");
const checkBoard = onPath("board_check");
const fire = onPath("board_fire");

/** @param {string} name @param {null[]} first @returns {(before: Path, after: Path, given?: {files?: Files}) => unknown} */
const onTwoSides = (name, ...first) => (before, after, given) => {
  const { files, options: { oldFiles, oldChanges, progress, ...options } } = splitOptions(given);
  const compare = (/** @type {unknown} */ old) => withFiles(files, (now) => take(call(name, ...first, old, cText(before), now, cText(after), optionsJson(options))));
  return listening(progress, () => withFiles(oldChanges ?? oldFiles ?? files, compare, Boolean(oldChanges)));
};
const diff = onTwoSides("diff");
const sync = onTwoSides("sync");
const checkChange = onTwoSides("check_change", null); // with no cache

// koffi refuses too many calls at once, so runs wait their turn in a few lanes.
/** @type {Promise<unknown>[]} */
const lanes = Array.from({ length: 8 }, () => Promise.resolve());
let nextLane = 0;

/** @param {Path} path @param {RunOptions} [given] @param {unknown} [list] */
async function runAsync(path, given, list) {
  const { files, options } = splitOptions(given, list);
  const { attempt_in: attemptIn } = library();
  // Better to block the event loop than to overrun a worker's stack.
  if (!hasAsyncStack()) return run(path, given, list);
  const texts = [cText(path), optionsJson(options)];
  const handle = serve(files);
  const lane = nextLane++ % lanes.length;
  const attempt = lanes[lane].then(() => promisify(attemptIn.async)(handle, ...texts));
  lanes[lane] = attempt.catch(() => {});
  try {
    return take(await attempt);
  } finally {
    // The worker reads these two until now, so they must not be collected earlier.
    texts.length = 0;
    call("files_free", handle);
  }
}

/** @param {Path} path @param {RunOptions} [options] @param {unknown} [list] */
function runOrPlain(path, options, list) {
  try {
    return { ...run(path, options, list), error: null };
  } catch (error) {
    if (!(error instanceof MapgraftError) || (["file", "limit"].includes(error.code) && error.file === path)) throw error;
    try {
      return { ...read(path, options, list), report: error.report ?? {}, error };
    } catch {
      throw error;
    }
  }
}

/** @param {Path} folder @param {{files?: Files, root?: string, all?: boolean, modules?: boolean}} [given] @param {unknown} [list] */
function find(folder, given, list) {
  const { files, options } = splitOptions(given, list);
  return take(callWithFiles("find_maps", files, cText(folder), optionsJson({ root: options.root, all: options.all, modules: options.modules }))).text.split("\n").slice(0, -1);
}

/** @param {Path} path @param {{files?: Files}} [options] @param {unknown} [list] */
function read(path, options, list) {
  return take(callWithFiles("read", splitOptions(options, list).files, cText(path)));
}

/** @param {Text} line */
function loggedMap(line) {
  return take(call("logged_map", cText(line))).text;
}

/** @param {Path} path @param {Text} text */
function save(path, text) {
  const bytes = encode(text);
  call("save", cText(path), bytes, bytes.length);
}

const version = () => call("version");
const scanner = () => call("scanner");

module.exports = {
  Board, Codebase, GameMap, Level, MapMarker, MapgraftError, Tags,
  bake, check, checkBoard, checkChange, checkLevel, convertLevel, cover, cut, diff, find, fire, importRooms, init, loggedMap, minimap, odds, preview, read, resize, run, runAsync, runOrPlain, save, scanner, sync, version,
};
