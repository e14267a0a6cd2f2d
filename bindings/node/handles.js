// Maps, codebases, tagged texts, levels and boards. Each frees itself when it is collected, or early by close().
"use strict";

const { MapgraftError, cText, call, callWithFiles, copyBytes, decode, encode, optionsJson, splitOptions, take, withFiles } = require("./library");

/** @import { Files, Mark, Path, Text } from "./index" */

/** @type {WeakMap<object, {kind: string, pointer: unknown}>} */
const open = new WeakMap();
const collected = new FinalizationRegistry((/** @type {{kind: string, pointer: unknown}} */ { kind, pointer }) => call(`${kind}_free`, pointer));

/** @template {object} T @param {T} handle @param {string} kind @param {unknown} pointer */
function own(handle, kind, pointer) {
  open.set(handle, { kind, pointer });
  collected.register(handle, { kind, pointer }, handle);
  return handle;
}

/** @param {object} handle @param {string} kind */
function pointerOf(handle, kind) {
  const held = open.get(handle);
  if (held?.kind !== kind) throw new MapgraftError({ code: "argument", message: `this ${kind} is closed, or is no ${kind}` });
  return held.pointer;
}

/** Calls a function whose name starts with the handle's kind. @param {object} handle @param {string} name @param {...any} given */
function on(handle, name, ...given) {
  return call(name, pointerOf(handle, name.split("_")[0]), ...given);
}

/** @param {string} name @param {Text} text */
function parsed(name, text) {
  const bytes = encode(text);
  return call(name, bytes, bytes.length);
}

class Handle {
  close() {
    const held = open.get(this);
    if (!held) return;
    open.delete(this);
    collected.unregister(this);
    call(`${held.kind}_free`, held.pointer);
  }
}

/** @returns {GameMap} @param {unknown} pointer */
const mapOf = (pointer) => own(new GameMap(), "map", pointer);

class GameMap extends Handle {
  /** @param {Path} path @param {{files?: Files}} [options] @param {unknown} [list] */
  static open(path, options, list) {
    return mapOf(callWithFiles("map_open", splitOptions(options, list).files, cText(path)));
  }

  /** @param {Text} text */
  static parse(text) {
    return mapOf(parsed("map_parse", text));
  }

  get size() {
    const size = new Int32Array(3);
    on(this, "map_size", size);
    return [...size];
  }

  /** @param {number} x @param {number} y */
  cell(x, y, z = 1) {
    const cell = on(this, "map_cell", x, y, z);
    try {
      return Array.from({ length: call("cell_atom_count", cell) }, (_, i) => {
        const vars = Array.from({ length: call("cell_var_count", cell, i) }, (_, j) => [call("cell_var_name", cell, i, j), decode(copyBytes(call("cell_var_value", cell, i, j)))]);
        return { path: call("cell_atom_path", cell, i), vars: Object.fromEntries(vars) };
      });
    } finally {
      call("cell_free", cell);
    }
  }

  /** @param {string} typePath */
  find(typePath) {
    const count = on(this, "map_find", cText(typePath), null, 0);
    const cells = new Int32Array(3 * count);
    on(this, "map_find", cText(typePath), cells, count);
    return Array.from({ length: count }, (_, i) => [...cells.subarray(3 * i, 3 * i + 3)]);
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} sizeX @param {number} sizeY */
  extract(x, y, z, sizeX, sizeY, sizeZ = 1) {
    return mapOf(on(this, "map_extract", x, y, z, sizeX, sizeY, sizeZ));
  }

  /** @param {GameMap} piece @param {number} x @param {number} y */
  insert(piece, x, y, z = 1) {
    on(this, "map_insert", pointerOf(piece, "map"), x, y, z);
  }

  /** @param {number} angle @param {{files?: Files}} [given] */
  turn(angle, mirror = false, given = undefined) {
    const { files, options } = splitOptions(given);
    return mapOf(withFiles(files, (handle) => on(this, "map_turn_with", angle, Number(mirror), handle, optionsJson(options))));
  }

  write() {
    return take(on(this, "map_write"));
  }
}

class Codebase extends Handle {
  /** @param {Path} path @param {{files?: Files}} [given] */
  static open(path, given) {
    const { files, options } = splitOptions(given);
    return own(new Codebase(), "codebase", callWithFiles("codebase_open", files, cText(path), optionsJson(options)));
  }

  /** @param {string} typePath */
  hasType(typePath) {
    return on(this, "codebase_has_type", cText(typePath)) === 1;
  }

  /** @param {string} typePath */
  parent(typePath) {
    return take(on(this, "codebase_parent", cText(typePath))).text || null;
  }

  /** @param {string} typePath @param {string} name */
  value(typePath, name) {
    return take(on(this, "codebase_value", cText(typePath), cText(name))).text || null;
  }

  /** @param {string[]} [vars] */
  table(vars) {
    return take(on(this, "codebase_table", optionsJson({ vars })));
  }

  typesFile() {
    return take(on(this, "codebase_types_file"));
  }
}

class Tags extends Handle {
  /** @param {Text} text */
  constructor(text) {
    super();
    own(this, "tags", parsed("tags_parse", text));
  }

  /** @param {Text} text */
  static parse(text) {
    return new Tags(text);
  }

  get ids() {
    return take(on(this, "tags_ids")).report.ids;
  }

  /** @param {Mark} [mark] */
  render(mark) {
    if (mark === true) return take(on(this, "tags_render_all")).text;
    return take(on(this, "tags_render", mark === false || mark === null || mark === undefined ? null : cText(`${mark}`))).text;
  }
}

class MapMarker extends Tags {
  /** @param {Text} map @param {Mark} markId */
  constructor(map, markId = false) {
    super(map);
    this.markId = markId;
  }

  render() {
    return super.render(this.markId);
  }
}

/** @returns {Level} @param {unknown} pointer */
const levelOf = (pointer) => own(Object.create(Level.prototype), "level", pointer);

class Level extends Handle {
  static SOLID = 1;
  static TAKES_PORTAL = 2;
  static KILLS = 4;
  static IS_EXIT = 8;

  constructor() {
    super();
    own(this, "level", call("level_new"));
  }

  /** @param {Path} path @param {{files?: Files}} [options] @param {unknown} [list] */
  static open(path, options, list) {
    return levelOf(callWithFiles("level_open", splitOptions(options, list).files, cText(path)));
  }

  /** @param {Text} text */
  static parse(text) {
    return levelOf(parsed("level_parse", text));
  }

  /** @param {number} x @param {number} y @param {number} z */
  cube(x, y, z) {
    const kind = on(this, "level_cube", x, y, z);
    return kind ? String.fromCodePoint(kind) : null;
  }

  /** @param {number} x @param {number} y @param {number} z */
  traits(x, y, z) {
    return on(this, "level_traits", x, y, z);
  }

  cells() {
    return take(on(this, "level_cells"));
  }

  /** @param {string} command */
  edit(command) {
    return take(on(this, "level_edit", cText(command)));
  }

  write() {
    return take(on(this, "level_write"));
  }

  /** @param {Path} path */
  save(path) {
    on(this, "level_save", cText(path));
  }
}

/** @returns {Board} @param {unknown} pointer */
const boardOf = (pointer) => own(new Board(), "board", pointer);

class Board extends Handle {
  /** @param {Path} path @param {{files?: Files}} [options] @param {unknown} [list] */
  static open(path, options, list) {
    return boardOf(callWithFiles("board_open", splitOptions(options, list).files, cText(path)));
  }

  /** @param {Text} text */
  static parse(text) {
    return boardOf(parsed("board_parse", text));
  }

  /** @param {{files?: Files}} given */
  static layout(given) {
    const { files, options } = splitOptions(given);
    return boardOf(callWithFiles("board_layout", files, optionsJson(options)));
  }

  show() {
    return take(on(this, "board_show"));
  }

  /** @param {number} angle */
  turn(angle) {
    return boardOf(on(this, "board_turn", angle));
  }

  /** @param {string | number} door @param {Board} other */
  join(door, other) {
    return boardOf(on(this, "board_join", cText(`${door}`), pointerOf(other, "board")));
  }

  /** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 */
  connects(x1, y1, x2, y2) {
    return on(this, "board_connects", x1, y1, x2, y2) === 1;
  }
}

module.exports = { Board, Codebase, GameMap, Level, MapMarker, Tags };
