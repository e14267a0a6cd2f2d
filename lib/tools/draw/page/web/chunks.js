// Keeps the map as painted squares, so that a pan only copies them.
import { forEachCell } from "./grid.js";
import { CELL, REACH } from "./paint.js";

export const CHUNK = 16; // cells along a side

export class Chunks {
  constructor() {
    this.known = new Map();
    this.scratch = Object.assign(document.createElement("canvas"), {
      width: CHUNK * CELL,
      height: CHUNK * CELL,
    });
  }

  /** Forgets the squares that another roll or another style would paint otherwise. */
  update(grid, painter, style) {
    if (style !== this.style || `${grid.size}` !== `${this.grid?.size}`) this.known.clear();
    for (const [key, { box }] of grid === this.grid ? [] : this.known) {
      const around = {
        corner: [box.corner[0] - REACH, box.corner[1] - REACH, box.corner[2]],
        size: [CHUNK + 2 * REACH, CHUNK + 2 * REACH, 1],
      };
      forEachCell(
        around,
        grid.size,
        (_, index) => grid.cells[index] === this.grid.cells[index] || this.known.delete(key),
      );
    }
    Object.assign(this, { grid, painter, style });
  }

  /**
   * A square at 8 or 32 pixels a cell. If it may not be painted now, this gives the other size, or
   * nothing.
   */
  get(column, row, z, pixels, mayPaint) {
    const key = (size) => `${column} ${row} ${z} ${size}`;
    if (!this.known.has(key(pixels)) && mayPaint) {
      const box = {
        corner: [column * CHUNK + 1, this.grid.size[1] - (row + 1) * CHUNK + 1, z],
        size: [CHUNK, CHUNK, 1],
      };
      this.painter.paint(this.scratch.getContext("2d"), this.grid, box);
      const canvas = Object.assign(document.createElement("canvas"), {
        width: CHUNK * pixels,
        height: CHUNK * pixels,
      });
      Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
        this.scratch,
        0,
        0,
        canvas.width,
        canvas.height,
      );
      this.known.set(key(pixels), { box, canvas, pixels });
      // A large square takes a megabyte.
      const large = [...this.known].filter(([, it]) => it.pixels === CELL);
      if (large.length > 200) this.known.delete(large[0][0]);
    }
    return this.known.get(key(pixels)) ?? this.known.get(key(40 - pixels));
  }
}
