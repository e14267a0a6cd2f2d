// Grids, boxes and turns, as the library has them. A place is [x, y, z] from 1, and a turn is a
// number: its quarters, plus 4 if it mirrors first.

/** Cells lie column by column. */
export function cellIndex(size, [x, y, z]) {
  return ((z - 1) * size[0] + x - 1) * size[1] + y - 1;
}

/**
 * Visits the cells of a box that lie in a grid of this size, in the order in which it stores them.
 */
export function forEachCell({ corner, size }, bounds, visit) {
  const from = corner.map((part) => Math.max(part, 1));
  const to = corner.map((part, axis) => Math.min(part + size[axis] - 1, bounds[axis]));
  for (let z = from[2]; z <= to[2]; z++) {
    for (let x = from[0]; x <= to[0]; x++) {
      for (let y = from[1]; y <= to[1]; y++) visit([x, y, z], cellIndex(bounds, [x, y, z]));
    }
  }
}

export function gridOf({ size, runs }) {
  const cells = new Int32Array(size[0] * size[1] * size[2]);
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2)
    cells.fill(runs[i], at, at + runs[i + 1]);
  return { size, cells };
}

export function holds({ corner, size }, at) {
  return at.every((part, axis) => part >= corner[axis] && part < corner[axis] + size[axis]);
}

export function liesIn({ corner, size }, bounds) {
  return corner.every((part, axis) => part >= 1 && part + size[axis] - 1 <= bounds[axis]);
}

export function boxBetween(a, b) {
  return {
    corner: a.map((part, axis) => Math.min(part, b[axis])),
    size: a.map((part, axis) => Math.abs(part - b[axis]) + 1),
  };
}

export function turnThen(first, next) {
  return (((next & 3) + (next & 4 ? 4 - (first & 3) : first & 3)) & 3) | ((first ^ next) & 4);
}

export function turnedSize(turn, [x, y, z]) {
  return turn & 1 ? [y, x, z] : [x, y, z];
}

/** Where a cell of a grid of this size lands. */
export function turnedPlace(turn, [x, y, z], [width, height]) {
  if (turn & 4) x = width + 1 - x;
  for (let i = 0; i < (turn & 3); i++) [x, y, width, height] = [y, width + 1 - x, height, width];
  return [x, y, z];
}

export function turnedBox(move, { corner, size }) {
  return boxBetween(move(corner), move(corner.map((part, axis) => part + size[axis] - 1)));
}
