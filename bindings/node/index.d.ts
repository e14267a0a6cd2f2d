/** In a string, a lone surrogate from U+DC80 stands for a byte that is not UTF-8. */
export type Text = string | Uint8Array;
export type Path = Text | URL;
/** Files in memory, by path, in place of the disk. */
export type Files = Record<string, Text> | Map<string, Text>;
/** Files that take the place of the disk's own. One that is null is left out. */
export type Changes = Record<string, Text | null> | Map<string, Text | null>;
export type Values = Record<string, number | boolean | string>;
export type Seed = string | number | bigint;
export type Coord = [x: number, y: number, z: number];
export type Angle = 0 | 90 | 180 | 270;
/** An id; `true` marks all, and `false` or `null` none. */
export type Mark = string | number | boolean | null;

export interface Choice {
  op: string;
  type: string;
  site?: Coord;
  /** The key of a /tg/ root. */
  key?: string;
  file?: string;
  from?: Coord;
  variant?: string;
  skipped?: "chance" | "when" | "pick";
  angle?: Angle;
  mirror?: boolean;
  roll?: string;
  outcome?: Record<string, unknown>;
}

export interface Report {
  format: number;
  map: string;
  seed: string;
  config?: string;
  rules?: string;
  types?: string;
  /** If the option was given, and the roll read that code in place of a types file. */
  dme?: string;
  dialect: string;
  modules?: boolean;
  values: Values;
  files: Record<string, string>;
  warnings: string[];
  choices: Choice[];
  /** With the option `log`: one line that `replay` takes. */
  log?: string;
}

export interface Finding {
  path: string;
  severity: "fault" | "error" | "warning";
  name: string;
  file: string;
  line: number;
  column: number;
  at: Coord | null;
  at_in?: string;
  op: string | null;
  /** What a baseline knows it by. A roll's error has none. */
  cause: string | null;
  message: string;
  /** How many cells have it. */
  count: number;
  command: string | null;
  /** Where the docs say how to mend it. */
  help?: string;
}

export interface Checked {
  path: string;
  basis: "proved" | "sampled";
  why_sampled?: string;
  has_more?: true;
  placements: number;
  rolls: number;
  in_baseline?: number;
  play?: { basis: "proved" | "sampled"; why_sampled?: string; rolls: number };
  /** `left_out` has the reason for each family of warnings that did not apply. */
  rules?: { applied: string[]; left_out: Record<string, string>; off: string[]; waived: number };
}

export interface Verdict {
  checked: Checked[];
  /** What was not checked for want of the codebase. */
  notes: { path: string; note: string }[];
  faults: number;
  errors: number;
  warnings: number;
  findings: Finding[];
  /** With the option `new_baseline`: what to save at that path, as JSON. */
  baseline?: object;
}

export interface Odds {
  exact: boolean;
  why_sampled?: string;
  rolls: number;
  /** The chance that a roll fails. */
  failure: number;
  warnings: string[];
  variants: { op: string; site: Coord; variant: string; file?: string; chance: number }[];
  counts: { type: string; min: number; mean: number; max: number }[];
}

export interface Cover {
  variants: number;
  /** Give each to `run` as `replay`. */
  rolls: Report[];
  missed: { op: string; variant: string; file: string; proved: boolean }[];
  warnings: string[];
}

export interface Result<R = Record<string, any>> {
  text: string;
  bytes: Uint8Array;
  report: R;
}

export interface WithFiles {
  files?: Files;
}

export interface SettingOptions extends WithFiles {
  config?: string;
  rules?: string;
  types?: string;
  dialect?: "paradise" | "aurora";
  /** Load /tg/'s modular maps on a map that has no config. */
  modules?: boolean;
  root?: string;
  /** The folder that the user named, if the map was only found under it. */
  found_in?: string;
  /** In place of the nearest .dme above the map; or false for none. */
  dme?: string | false;
  defines?: Defines;
  /** Read the code, and check the two sides of a diff, on two threads. */
  second_thread?: boolean;
  values?: Values | Map<string, number | boolean | string>;
}

export interface RunOptions extends SettingOptions {
  seed?: Seed;
  pick?: Record<string, string | number> | Map<string | number, string | number>;
  /** A report, its path, or a log line. */
  replay?: string | Report;
  log?: boolean;
}

export interface EditOptions extends SettingOptions {
  dry_run?: boolean;
}

export interface Edited {
  files: { path: string; new: boolean }[];
  warnings: string[];
}

/** The edited cells of a map that lie under one variant at one site. */
export interface Synced {
  map: string;
  op: string;
  site: Coord;
  variant: string;
  file: string;
  cells: Coord[];
}

export interface CutOptions extends EditOptions {
  id: string;
  box?: [x1: number, y1: number, x2: number, y2: number];
  z?: number;
  variants?: number;
  name?: string;
  file?: string;
  contents?: boolean;
  split?: boolean;
  add?: boolean;
  add_site?: boolean;
}

export type Defines = Record<string, string | number>;

export type WithCodebase = Pick<SettingOptions, "dme" | "defines">;

export interface WithFormat extends WithFiles {
  format?: "text" | "json" | "github";
}

export class MapgraftError extends Error {
  code: string;
  file: string | null;
  line: number | null;
  column: number | null;
  op: string | null;
  /** The same as `op`. */
  /** That of the failed run, if there was one. */
  report: Report | null;
}

/** The map with its submaps in, and the report of the roll. Throws MapgraftError. */
export function run(path: Path, options?: RunOptions): Result<Report>;
/** The same on a worker thread. */
export function runAsync(path: Path, options?: RunOptions): Promise<Result<Report>>;
/** As `run`, but a failure gives the plain map, with `error` set. It throws only if there is none. */
export function runOrPlain(path: Path, options?: RunOptions): Result<Partial<Report>> & { error: MapgraftError | null };
/** Checks every roll of a map or a folder. Faults are findings in the report, not exceptions. */
export function check(path: Path, options?: SettingOptions & WithFormat & { progress?: Progress; all?: boolean; one_of_many?: boolean; baseline?: Path | boolean; new_baseline?: Path }): Result<Verdict>;
export function odds(path: Path, options?: SettingOptions & { count?: string | string[]; rolls?: number; seed?: Seed; format?: "text" | "json" }): Result<Odds>;
export function cover(path: Path, options?: SettingOptions & { seed?: Seed }): Result<Cover>;
/** These five change files on the disk. With `files` each is a dry run. */
export function init(folder: Path, options?: EditOptions & { workflow?: boolean }): Result<Edited & { family: string | null; dialect: string | null; excluded: { map: string; reason: string }[] }>;
export function cut(path: Path, options: CutOptions): Result<Edited & { variants: string[]; dm: string }>;
export function sync(before: Path, after: Path, options?: EditOptions & { oldFiles?: Files; oldChanges?: Changes }): Result<Edited & { carried: Synced[]; left: (Synced & { reason: string })[] }>;
export function resize(path: Path, options: EditOptions & Required<Pick<CutOptions, "id" | "box">> & { z?: number }): Result<Edited>;
export function bake(path: Path, options: EditOptions & Required<Pick<RunOptions, "pick">>): Result<Edited>;
/** Writes the rooms that the game's own loader adds to a map as its config. */
export function importRooms(path: Path, options?: EditOptions): Result<Edited & { system: string }>;
/** Hears what a long call is doing. A total of 0 is not known. It must not call this package. */
export type Progress = (step: string, done: number, total: number) => void;
export interface PictureOptions {
  progress?: Progress;
  /** Pixels along a cell. */
  scale?: number;
  /** Show the cables and pipes under the floor. */
  wiring?: boolean;
  schematic?: boolean;
  check?: boolean;
}
export interface PreviewOptions extends PictureOptions {
  format?: "html" | "png" | "svg";
  /** "OP" or "OP@X,Y,Z". */
  site?: string;
  box?: [x1: number, y1: number, x2: number, y2: number];
  z?: number;
  /** Draw a sheet of all the variants of the site. */
  variants?: boolean;
}
/** A PNG is in `bytes`, and its `text` is empty. */
export function preview(path: Path, options?: RunOptions & PreviewOptions): Result;
export interface Change {
  kind: "map" | "variant" | "config" | "odds" | "finding" | "access";
  status: "changed" | "added" | "removed" | "renamed" | "new" | "fixed";
  map: string;
  /** docs/pictures.md lists the keys of each kind. */
  [key: string]: unknown;
}
/** Compares two maps or two folders. The text is Markdown, or with `format: "html"` one page. `files` serves the old side too, unless that has `oldFiles` or `oldChanges`. */
export function diff(
  before: Path,
  after: Path,
  options?: SettingOptions & PictureOptions & { oldFiles?: Files; oldChanges?: Changes; paths?: string[]; pictures?: boolean; format?: "markdown" | "html"; left_out?: Record<string, string> },
): Result<{ changes: Change[]; not_compared: { file: string; reason: string }[]; pictures: string[]; markdown?: string; warnings: string[] }> & { pictures: Record<string, Buffer> };
/** As `check`, with only the findings that the new side brings. The sides are as for `diff`. */
export function checkChange(
  before: Path,
  after: Path,
  options?: SettingOptions & WithFormat & { progress?: Progress; all?: boolean; baseline?: Path | boolean; oldFiles?: Files; oldChanges?: Changes; paths?: string[]; left_out?: Record<string, string> },
): Result<Verdict>;
/** One roll of a map, or a level, as a text with marker tags. */
export function minimap(path: Path, options?: RunOptions & { objects?: boolean }): Result;
export function checkLevel(path: Path, options?: WithFormat & { root?: string }): Result<Verdict>;
/** A .lvl as a map, or a map as a level. */
export function convertLevel(path: Path, options?: WithFiles & { legend?: string | Record<string, string | string[]> }): Result;
export function checkBoard(path: Path, options?: WithFormat & { vocabulary?: string; with?: string[]; root?: string }): Result<Verdict>;
export function fire(tilePath: Path, options: WithFiles & { event: string; subject: string; stats?: Values; seed?: Seed; vocabulary?: string }): Result;
/** The maps under a folder that have a config, and the configs that have no map. */
export function find(folder: Path, options?: WithFiles & { root?: string; all?: boolean; modules?: boolean }): string[];
/** A file's bytes, unchanged. */
export function read(path: Path, options?: WithFiles): Result;
/** The path of the map that a log line is about. */
export function loggedMap(line: Text): string;
/** Writes a file whole or not at all. */
export function save(path: Path, text: Text): void;
export function version(): string;
export function scanner(): string;

/** A .dmm map. Coordinates count from 1. */
export class GameMap {
  private constructor();
  static open(path: Path, options?: WithFiles): GameMap;
  static parse(text: Text): GameMap;
  readonly size: Coord;
  /** A var's value is the file's own text: a string keeps its quotes. */
  cell(x: number, y: number, z?: number): { path: string; vars: Record<string, string> }[];
  find(typePath: string): Coord[];
  extract(x: number, y: number, z: number, sizeX: number, sizeY: number, sizeZ?: number): GameMap;
  insert(piece: GameMap, x: number, y: number, z?: number): void;
  /** `rules` and `types` are the paths of a rules file and a types file. */
  turn(angle: Angle, mirror?: boolean, options?: WithFiles & { rules?: string; types?: string }): GameMap;
  write(): Result;
  close(): void;
}

/** A game's types, read from its .dme. */
export class Codebase {
  private constructor();
  /** `path` is a .dme, or lies under one. */
  static open(path: Path, options?: WithFiles & { defines?: Defines; rules?: string; root?: string; second_thread?: boolean }): Codebase;
  hasType(typePath: string): boolean;
  parent(typePath: string): string | null;
  /** In DM notation; "?" if it is no constant, and null if the type has no such var. */
  value(typePath: string, name: string): string | null;
  /** Every type as tab-separated text, with a column for each of these vars. */
  table(vars?: string[]): Result;
  /** The text of mapgraft.types.json. */
  typesFile(): Result;
  close(): void;
}

/** A text with marker tags, parsed once. */
export class Tags {
  constructor(text: Text);
  static parse(text: Text): Tags;
  readonly ids: string[];
  render(mark?: Mark): string;
  close(): void;
}

/** Stands in for the class of that name in @webmuds/map-marker. */
export class MapMarker extends Tags {
  constructor(map: Text, markId?: Mark);
  markId: Mark;
  render(): string;
}

/** A .lvl level with its editor. `new Level()` is an empty one. */
export class Level {
  static readonly SOLID: 1;
  static readonly TAKES_PORTAL: 2;
  static readonly KILLS: 4;
  static readonly IS_EXIT: 8;
  static open(path: Path, options?: WithFiles): Level;
  static parse(text: Text): Level;
  cube(x: number, y: number, z: number): string | null;
  traits(x: number, y: number, z: number): number;
  cells(): Result;
  /** Runs one of the editor's commands, such as "room" or "undo". */
  edit(command: string): Result;
  write(): Result;
  save(path: Path): void;
  close(): void;
}

/** One zone board, or several joined. x and y count from 0 at the north-west. */
export class Board {
  private constructor();
  static open(path: Path, options?: WithFiles): Board;
  static parse(text: Text): Board;
  static layout(options: WithFiles & { boards: string | string[]; rooms: number; seed?: Seed; width?: number; height?: number }): Board;
  show(): Result;
  turn(angle: Angle): Board;
  join(door: string | number, other: Board): Board;
  connects(x1: number, y1: number, x2: number, y2: number): boolean;
  close(): void;
}
