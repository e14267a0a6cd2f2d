// Tiles as lists of atoms' numbers, and what pasting, painting and turning make of them.
import { cellIndex, forEachCell, turnedPlace, turnedSize } from "./grid.js";

export const [OBJECT, TURF, AREA] = [0, 1, 2];

export const pathOf = (atom) => atom.split("{", 1)[0];
const isA = (path, type) => path === type || path.startsWith(`${type}/`);

/** The same function of one key, worked out once for each. */
export function remembered(work) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key);
  };
}

export class Tiles {
  constructor(data) {
    this.data = data;
    this.paths = data.atoms.map(pathOf);
    this.layers = this.paths.map((path) =>
      isA(path, "/turf") ? TURF : isA(path, "/area") ? AREA : OBJECT,
    );
    this.list = [...data.tiles];
    this.numbers = new Map(this.list.map((atoms, number) => [atoms.join(), number]));
    this.finished = remembered((tile) =>
      this.intern(
        this.list[tile].map((atom) => data.finished[atom] ?? atom).filter((atom) => atom >= 0),
      ),
    );
    this.turnTable = remembered(
      (rows) =>
        new Map(
          Array.from({ length: rows.length / 4 }, (_, i) => [
            rows[4 * i],
            rows.slice(4 * i + 1, 4 * i + 4),
          ]),
        ),
    );
  }

  intern(atoms) {
    const key = atoms.join();
    if (!this.numbers.has(key)) this.numbers.set(key, this.list.push(atoms) - 1);
    return this.numbers.get(key);
  }

  layer(tile, layer) {
    return this.list[tile].filter((atom) => this.layers[atom] === layer);
  }

  /** Whether it has a turf or an area that is not noop. */
  hasReal(tile, layer) {
    return !(this.paths[this.layer(tile, layer).at(-1)] ?? "/template_noop").match(
      /^(\/turf|\/area)?\/template_noop$/,
    );
  }

  isInArea(tile, area) {
    return isA(this.paths[this.layer(tile, AREA).at(-1)] ?? "", area);
  }

  /**
   * The noop rules. `objects` says what becomes of the map's: "by turf", "keep" or "drop". The
   * atoms in `kept` always stay.
   */
  merge(top, base, objects, kept) {
    const hasTurf = this.hasReal(top, TURF);
    if (objects === "keep" && this.list[top].length === 2 && !hasTurf && !this.hasReal(top, AREA))
      return base;
    const clears = objects === "drop" || (objects === "by turf" && hasTurf);
    const staying = this.layer(base, OBJECT).filter((atom) => !clears || kept.has(atom));
    return this.intern([
      ...staying,
      ...this.layer(top, OBJECT),
      ...this.layer(hasTurf ? top : base, TURF),
      ...this.layer(this.hasReal(top, AREA) ? top : base, AREA),
    ]);
  }

  /** In a painting's tile, -1, -2 and -3 stand for the objects, turfs and areas that were there. */
  painted(painting, base) {
    const atoms = this.list[painting];
    return atoms.join() === "-1,-2,-3"
      ? base
      : this.intern(atoms.flatMap((atom) => (atom < 0 ? this.layer(base, -1 - atom) : atom)));
  }

  /**
   * `tables` has, for each turn, what the library makes of each atom that changes, and how far it
   * moves. `refuse` hears of each obstacle.
   */
  turned(grid, turn, tables, refuse = () => {}) {
    if (turn === 0) return grid;
    const table = this.turnTable(tables[turn]);
    const size = turnedSize(turn, grid.size);
    const cells = new Int32Array(grid.cells.length);
    const stepOf = (atom) => {
      if (atom in this.data.obstacles[turn]) refuse(this.data.obstacles[turn][atom]);
      return [...(table.get(atom) ?? [atom, 0, 0]), atom];
    };
    const stepsOf = remembered((tile) => this.list[tile].map(stepOf));
    const unmoved = remembered((tile) =>
      stepsOf(tile).some(([, east, north]) => east || north)
        ? -1
        : this.intern(stepsOf(tile).map(([atom]) => atom)),
    );
    const arrivals = new Map();
    forEachCell({ corner: [1, 1, 1], size: grid.size }, grid.size, (at, index) => {
      const [x, y, z] = turnedPlace(turn, at, grid.size);
      const landing = cellIndex(size, [x, y, z]);
      cells[landing] = unmoved(grid.cells[index]);
      if (cells[landing] >= 0) return;
      const staying = [];
      for (const [atom, east, north, before] of stepsOf(grid.cells[index])) {
        const isPastEdge =
          x + east < 1 || x + east > size[0] || y + north < 1 || y + north > size[1];
        if (isPastEdge && !this.data.vouchedFor.includes(before))
          refuse(`${this.paths[before]} reaches past the edge`);
        const to = cellIndex(size, [
          Math.min(Math.max(x + east, 1), size[0]),
          Math.min(Math.max(y + north, 1), size[1]),
          z,
        ]);
        if (to === landing) staying.push(atom);
        else arrivals.set(to, [...(arrivals.get(to) ?? []), atom]);
      }
      cells[landing] = this.intern(staying);
    });
    for (const [to, atoms] of arrivals)
      cells[to] = this.intern([
        ...this.layer(cells[to], OBJECT),
        ...atoms,
        ...this.layer(cells[to], TURF),
        ...this.layer(cells[to], AREA),
      ]);
    return { size, cells };
  }
}
