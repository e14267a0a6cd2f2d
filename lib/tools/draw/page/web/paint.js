// Draws cells from the library's looks and its atlas, as the library's PNG painter does.
import { cellIndex } from "./grid.js";
import { TURF, remembered } from "./tiles.js";

export const CELL = 32;
export const SPACE = "#11151c";
export const REACH = 8; // the cells from which a sprite can reach into a picture

// A neighbour's bit, its step, the sides that must join first, and its own side that must be on
// offer.
const NEIGHBOURS = [
  [1, 0, 1, 0, 2],
  [2, 0, -1, 0, 1],
  [4, 1, 0, 0, 8],
  [8, -1, 0, 0, 4],
  [16, 1, 1, 5, 15],
  [32, 1, -1, 6, 15],
  [64, -1, -1, 10, 15],
  [128, -1, 1, 9, 15],
];

export class Painter {
  /** `style` is the data's `game` or its `schematic`. */
  constructor(style, tiles, sprites, atlas, show) {
    Object.assign(this, { sprites, atlas, show });
    const sorted = style.looks.toSorted((a, b) => a.plane - b.plane || a.layer - b.layer);
    sorted.forEach((look, i) => {
      look.depth =
        i && sorted[i - 1].plane === look.plane && sorted[i - 1].layer === look.layer
          ? sorted[i - 1].depth
          : i;
      const beyond = ([, , width, height, left, top]) =>
        Math.max(-left, -top, left + width - CELL, top + height - CELL, 0);
      look.overhang = Math.ceil(
        (Math.max(0, ...Object.values(look.sprites).map((number) => beyond(sprites[number]))) +
          Math.max(Math.abs(look.east ?? 0), Math.abs(look.north ?? 0))) /
          CELL,
      );
    });
    this.about = remembered((tile) => {
      // A file lists the turf after the objects, but on one layer it lies under them.
      const atoms = tiles.list[tile].toSorted(
        (a, b) => (tiles.layers[b] === TURF) - (tiles.layers[a] === TURF),
      );
      const looks = atoms.flatMap((atom) =>
        style.byAtom[atom].map((number) => style.looks[number]),
      );
      return {
        looks,
        hidesWiring: looks.some((look) => look.hidesWiring),
        overhang: Math.max(0, ...looks.map((look) => look.overhang)),
        isEmpty: looks.every((look) => look.isAreaBorder),
      };
    });
  }

  joinsOf(look, { size, cells }, x, y, z) {
    let joins = 0;
    for (const [bit, east, north, needs, facing] of NEIGHBOURS) {
      if (!(look.reach & bit) || (joins & needs) !== needs) continue;
      const next = [x + east, y + north, z];
      const isOnMap = next[0] >= 1 && next[1] >= 1 && next[0] <= size[0] && next[1] <= size[1];
      if (
        isOnMap
          ? this.about(cells[cellIndex(size, next)]).looks.some((other) =>
              look.wants.some((group) => other.offers[group] & facing),
            )
          : look.joinsEdge
      )
        joins |= bit;
    }
    return joins;
  }

  drawSprite(context, number, x, y) {
    const [fromX, fromY, width, height, left, top, glyph] = this.sprites[number];
    if (width)
      context.drawImage(this.atlas, fromX, fromY, width, height, x + left, y + top, width, height);
    if (!glyph) return;
    Object.assign(context, {
      font: "bold 18px sans-serif",
      textAlign: "center",
      fillStyle: "#fff",
      strokeStyle: SPACE,
      lineWidth: 3,
    });
    context.strokeText(glyph, x + 16, y + 22);
    context.fillText(glyph, x + 16, y + 22);
  }

  /** Draws one level of a box at 32 pixels a cell, from the context's origin. */
  paint(context, grid, { corner: [west, south, z], size: [width, height] }) {
    const [east, north] = [west + width - 1, south + height - 1];
    const layers = [];
    for (let y = Math.min(north + REACH, grid.size[1]); y >= Math.max(south - REACH, 1); y--) {
      for (let x = Math.max(west - REACH, 1); x <= Math.min(east + REACH, grid.size[0]); x++) {
        const tile = this.about(grid.cells[cellIndex(grid.size, [x, y, z])]);
        const distance = Math.max(west - x, x - east, south - y, y - north);
        if (distance > tile.overhang) continue;
        for (const look of tile.looks) {
          if (
            distance > look.overhang ||
            (look.isAreaBorder && !this.show.areas) ||
            (look.isWiring && tile.hidesWiring && !this.show.wiring)
          )
            continue;
          const sprite = look.sprites[look.reach ? this.joinsOf(look, grid, x, y, z) : 0];
          if (sprite !== undefined)
            (layers[look.depth] ??= []).push([
              sprite,
              (x - west) * CELL + (look.east ?? 0),
              (north - y) * CELL - (look.north ?? 0),
            ]);
        }
      }
    }
    context.fillStyle = SPACE;
    context.fillRect(0, 0, width * CELL, height * CELL);
    layers.forEach((layer) => layer.forEach((item) => this.drawSprite(context, ...item)));
  }
}
