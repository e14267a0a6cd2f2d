// Loading the library, and the translation of its text, results and errors.
"use strict";

const { isUtf8 } = require("node:buffer");
const fs = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const koffi = require("koffi");

/** @import { Changes, Files, Path, Progress, Result, Text } from "./index" */

const ABI_VERSION = 1;

// The result's type, then the arguments': pointer, string, int32, size_t or void.
// `./dev generate` writes the signatures from the header.
/** @type {Record<string, string>} */
const TYPES = { p: "void *", s: "const char *", i: "int32_t", z: "size_t", v: "void" };
/** @type {Record<string, string>} */
const SIGNATURES = {
  abi_version: "i", version: "s", scanner: "s", last_error_json: "s", result_text: "ppp",
  result_report: "sp", result_picture: "ppzp", result_free: "vp", attempt_in: "pppp",
  logged_map: "pp", files_new: "p", files_add: "ipppz", files_over_disk: "p", files_hide: "ipp",
  files_free: "vp", read: "ppp", find_maps: "pppp", save: "ippz", on_progress: "ipp", check: "pppp",
  check_change: "ppppppp", preview: "pppp", diff: "pppppp", odds: "pppp", cover: "pppp",
  init: "pppp", cut: "pppp", sync: "pppppp", resize: "pppp", bake: "pppp", import: "pppp",
  codebase_open: "pppp", codebase_free: "vp", codebase_has_type: "ipp", codebase_parent: "ppp",
  codebase_value: "pppp", codebase_table: "ppp", codebase_types_file: "pp", map_open: "ppp",
  map_parse: "ppz", map_free: "vp", map_size: "ipp", map_find: "ipppz", map_extract: "ppiiiiii",
  map_insert: "ippiii", map_turn_with: "ppiipp", map_write: "pp", map_cell: "ppiii",
  cell_free: "vp", cell_atom_count: "zp", cell_atom_path: "spz", cell_var_count: "zpz",
  cell_var_name: "spzz", cell_var_value: "ppzz", tags_parse: "ppz", tags_free: "vp",
  tags_render: "ppp", tags_render_all: "pp", tags_ids: "pp", tags_from_map: "pppp", level_new: "p",
  level_open: "ppp", level_parse: "ppz", level_free: "vp", level_cube: "ipiii",
  level_traits: "ipiii", level_cells: "pp", level_edit: "ppp", level_write: "pp", level_save: "ipp",
  level_check: "pppp", level_convert: "pppp", board_open: "ppp", board_parse: "ppz",
  board_layout: "ppp", board_free: "vp", board_show: "pp", board_turn: "ppi", board_join: "pppp",
  board_connects: "ipiiii", board_check: "pppp", board_fire: "pppp",
};

class MapgraftError extends Error {
  /** @param {Record<string, any>} error @param {Record<string, any>} [report] */
  constructor(error, report) {
    super(error.message);
    this.name = "MapgraftError";
    this.code = error.code;
    this.file = error.file ?? null;
    this.line = error.line ?? null;
    this.column = error.column ?? null;
    this.op = error.op ?? null;
    this.report = report ?? null;
  }
}

/** @type {Record<string, import("koffi").KoffiFunction> | undefined} */
let functions;

// koffi gives a worker's call 128 KiB, which deeply nested configs overrun.
const STACK_SIZE = 512 * 1024;

function hasAsyncStack() {
  return Number(koffi.config().async_stack_size) >= STACK_SIZE;
}

function widenAsyncStack() {
  try {
    if (!hasAsyncStack()) koffi.config({ async_stack_size: STACK_SIZE });
  } catch {
    // Another package has loaded a library through koffi, which fixes its settings.
  }
}

function library() {
  if (functions) return functions;
  const carried = path.join(__dirname, process.platform === "win32" ? "mapgraft64.dll" : "libmapgraft64.so");
  const file = process.env.MAPGRAFT_LIBRARY || (process.arch === "x64" && fs.existsSync(carried) ? carried : "libmapgraft.so.1");
  try {
    widenAsyncStack();
    const loaded = koffi.load(file);
    const bind = (/** @type {string} */ name) => {
      const [result, ...parameters] = [...SIGNATURES[name]].map((letter) => TYPES[letter]);
      return loaded.func(`mapgraft_${name}`, result, parameters);
    };
    const found = bind("abi_version")();
    if (found !== ABI_VERSION) throw new Error(`it has ABI version ${found}, and this package needs ${ABI_VERSION}`);
    return (functions = Object.fromEntries(Object.keys(SIGNATURES).map((name) => [name, bind(name)])));
  } catch (problem) {
    throw new MapgraftError({ code: "library", message: `cannot use ${file}: ${/** @type {Error} */ (problem).message}` });
  }
}

/** A function's value. NULL or -1 throws the last error. @param {string} name @param {...any} given */
function call(name, ...given) {
  const signature = SIGNATURES[name];
  given.forEach((value, i) => {
    if (signature[i + 1] === "i" && value !== (value | 0)) throw new MapgraftError({ code: "argument", message: `${value} is not a 32-bit integer` });
  });
  const value = library()[name](...given);
  if ((signature[0] === "p" && value === null) || (signature[0] === "i" && value === -1)) {
    throw new MapgraftError(JSON.parse(library().last_error_json()));
  }
  return value;
}

/** A byte that is not UTF-8 becomes a lone surrogate, which `encode` turns back. @param {Buffer} bytes */
function decode(bytes) {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(/[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g, (run) => {
    const part = Buffer.from(run, "latin1");
    return isUtf8(part) ? part.toString() : String.fromCharCode(...[...part].map((byte) => 0xdc00 + byte));
  });
}

/** @param {Text} text */
function encode(text) {
  if (text instanceof Uint8Array) return Buffer.from(text.buffer, text.byteOffset, text.length);
  if (typeof text !== "string") throw new TypeError("expected a string or bytes");
  const parts = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(parts.map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - 0xdc00) : Buffer.from(part))));
}

/** @param {Path} text */
function cText(text) {
  const bytes = encode(text instanceof URL ? fileURLToPath(text) : text);
  if (bytes.includes(0)) throw new MapgraftError({ code: "argument", message: "a path or a name holds a NUL" });
  return Buffer.concat([bytes, Buffer.of(0)]);
}

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** An object as it is, or a Map as an object. @param {any} value @param {string} name @returns {Record<string, any>} */
function plainObject(value, name) {
  if (kindOf(value) === "Map") return Object.fromEntries(value);
  if (kindOf(value) !== "Object" && kindOf(value) !== "Module") throw new TypeError(`${name} must be an object or a Map, not ${kindOf(value)}`);
  // What it inherits counts too, such as a class's getters, but not its methods.
  const inherited = [];
  for (let from = Object.getPrototypeOf(value); from && !Object.hasOwn(from, "hasOwnProperty"); from = Object.getPrototypeOf(from)) {
    inherited.push(...Object.getOwnPropertyNames(from).filter((key) => typeof value[key] !== "function"));
  }
  return { ...Object.fromEntries(inherited.map((key) => [key, value[key]])), ...value };
}

/**
 * Parts the served files from the options that go to the library. `paths.map(run)` passes an index
 * and the list, which are no options.
 * @param {unknown} [given] @param {unknown} [list]
 */
function splitOptions(given = {}, list = undefined) {
  const { files, ...options } = plainObject(Array.isArray(list) ? {} : given, "the options");
  return { files: /** @type {Files | undefined} */ (files), options };
}

/** JSON.stringify turns what it cannot hold into null or {}, or leaves it out. This refuses such a value. @param {object} options */
function optionsJson(options) {
  return cText(JSON.stringify(options, (key, value) => {
    const kind = kindOf(value);
    if (kind === "BigInt") return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
    if (kind === "Number" && !Number.isFinite(Number(value))) throw new TypeError(`the option ${key} must be a finite number, not ${value}`);
    if (["Number", "String", "Boolean", "Array", "Null", "Undefined"].includes(kind)) return value;
    if (["Object", "Module", "Map"].includes(kind)) return plainObject(value, key);
    throw new TypeError(`the option ${key} cannot be a ${kind}`);
  }));
}

/** A copy of `length` bytes of the library's memory, or of those before a NUL. @param {unknown} pointer @param {number} [length] */
function copyBytes(pointer, length) {
  if (length === undefined) for (length = 0; koffi.decode(pointer, length, "uint8_t") !== 0; ) length++;
  // A type for each length would pile up inside koffi, so the copy goes through a view.
  return length === 0 ? Buffer.alloc(0) : Buffer.from(new Uint8Array(koffi.view(pointer, length)));
}

/** Copies a result and frees it. A failed attempt throws its error. @param {unknown} result @returns {Result} */
function take(result) {
  try {
    const report = JSON.parse(call("result_report", result));
    if (report.error) throw new MapgraftError(report.error, report);
    const length = Buffer.alloc(8);
    const text = call("result_text", result, length);
    const bytes = copyBytes(text, length.readUInt32LE());
    /** @type {string[] | undefined} */
    const names = report.pictures;
    const pictures = names?.map((name, i) => [name, copyBytes(call("result_picture", result, i, length), length.readUInt32LE())]);
    // A PNG is no text, and a large one would be slow to decode.
    const isPng = bytes.subarray(0, 4).toString("latin1") === "\x89PNG" && report.format !== undefined;
    return { text: isPng ? "" : decode(bytes), bytes, report, ...(pictures && { pictures: Object.fromEntries(pictures) }) };
  } finally {
    call("result_free", result);
  }
}

/**
 * A set of files for the caller to free, or null for the disk. In a set over the disk, null hides a file.
 * @param {Files | Changes} [files] @param {boolean} [isOverDisk]
 */
function serve(files, isOverDisk) {
  if (!files) return null;
  const entries = Object.entries(plainObject(files, "files")).map(([name, text]) => [cText(name), isOverDisk && text === null ? null : encode(text)]);
  const handle = call(isOverDisk ? "files_over_disk" : "files_new");
  try {
    for (const [name, bytes] of entries) {
      if (bytes) call("files_add", handle, name, bytes, bytes.length);
      else call("files_hide", handle, name);
    }
    return handle;
  } catch (error) {
    call("files_free", handle);
    throw error;
  }
}

/** @template T @param {Files | Changes | undefined} files @param {(handle: unknown) => T} work @param {boolean} [isOverDisk] */
function withFiles(files, work, isOverDisk) {
  const handle = serve(files, isOverDisk);
  try {
    return work(handle);
  } finally {
    call("files_free", handle);
  }
}

/** @param {string} name @param {Files | undefined} files @param {...any} given */
function callWithFiles(name, files, ...given) {
  return withFiles(files, (handle) => call(name, handle, ...given));
}

/** @type {import("koffi").IKoffiCType | undefined} */
let listenerType;

/**
 * Tells `progress` of the calls in `work`. What it throws cannot pass through C, so that waits.
 * @template T @param {Progress | undefined} progress @param {() => T} work
 */
function listening(progress, work) {
  if (progress === undefined) return work();
  if (typeof progress !== "function") throw new TypeError(`progress must be a function, not ${kindOf(progress)}`);
  library();
  listenerType ??= koffi.pointer(koffi.proto("void mapgraft_listener(void *, const char *, uint64_t, uint64_t)"));
  /** @type {unknown[]} */
  const thrown = [];
  const listener = koffi.register((/** @type {unknown} */ _user, /** @type {string} */ step, /** @type {number} */ done, /** @type {number} */ total) => {
    try {
      if (thrown.length === 0) progress(step, Number(done), Number(total));
    } catch (error) {
      thrown.push(error);
    }
  }, listenerType);
  try {
    call("on_progress", listener, null);
    const value = work();
    if (thrown.length > 0) throw thrown[0];
    return value;
  } finally {
    call("on_progress", null, null);
    koffi.unregister(listener);
  }
}

module.exports = { MapgraftError, cText, call, callWithFiles, copyBytes, decode, encode, hasAsyncStack, library, listening, optionsJson, serve, splitOptions, take, withFiles };
