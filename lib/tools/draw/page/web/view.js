// The map's canvas: pan, zoom, z levels and the cursor, by pointer and by keyboard.
import { CHUNK, Chunks } from "./chunks.js";
import { forEachCell } from "./grid.js";
import { drawPin, drawSiteNames, frameBox, frameCells } from "./marks.js";
import { CELL, SPACE } from "./paint.js";

export class MapView {
  /**
   * `page` gives the roll, the painter, the selected site and the pins, and hears of the cursor and
   * of clicks.
   */
  constructor(canvas, page) {
    Object.assign(this, {
      canvas,
      page,
      left: 0,
      top: 0,
      scale: 8,
      z: 1,
      cursor: null,
      isHeld: false,
      chunks: new Chunks(),
    });
    canvas.addEventListener("keydown", (event) => this.onKey(event));
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      this.drag = { moved: 0 };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => this.onMove(event));
    canvas.addEventListener("pointerleave", () => this.isHeld || this.point(null));
    canvas.addEventListener("pointerup", (event) => {
      const clicked = this.drag?.moved < 5;
      this.drag = null;
      if (clicked) this.click(this.cellUnder(event));
    });
    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get size() {
    return this.page.roll.grid.size;
  }

  /** A click holds the readout on a cell, so that it can be scrolled. A second one lets go. */
  click(cell) {
    this.isHeld = !(this.isHeld && `${cell}` === `${this.cursor}`);
    this.point(cell);
    if (this.cursor) this.page.open(this.cursor);
  }

  resize() {
    if (this.canvas.clientWidth === 0) return; // it is hidden while variants are compared
    const { canvas } = this;
    const [width, height] = [canvas.width, canvas.height];
    canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
    // What was in the middle stays there.
    this.left += (width - canvas.width) / this.scale / 2;
    this.top += (height - canvas.height) / this.scale / 2;
    this.redraw();
  }

  /** Shows a box of the map, or by default all of this z level that is not space. */
  fit(box = this.builtBox(), margin = 1) {
    const [width, height] = box.size;
    this.z = Math.min(this.size[2], Math.max(1, box.corner[2]));
    this.scale = Math.min(
      64 * devicePixelRatio,
      this.canvas.width / (width + 2 * margin),
      this.canvas.height / (height + 2 * margin),
    );
    this.left = box.corner[0] - 1 + width / 2 - this.canvas.width / this.scale / 2;
    this.top = this.size[1] - box.corner[1] + 1 - height / 2 - this.canvas.height / this.scale / 2;
    this.redraw();
  }

  builtBox() {
    let [west, south, east, north] = [this.size[0], this.size[1], 1, 1];
    forEachCell(
      { corner: [1, 1, this.z], size: [this.size[0], this.size[1], 1] },
      this.size,
      ([x, y], index) => {
        if (this.page.painter.about(this.page.roll.grid.cells[index]).isEmpty) return;
        [west, south, east, north] = [
          Math.min(west, x),
          Math.min(south, y),
          Math.max(east, x),
          Math.max(north, y),
        ];
      },
    );
    if (east < west) return { corner: [1, 1, this.z], size: this.size };
    return { corner: [west, south, this.z], size: [east - west + 1, north - south + 1] };
  }

  zoom(factor, x = this.canvas.width / 2, y = this.canvas.height / 2) {
    const scale = Math.min(160, Math.max(0.5, this.scale * factor));
    this.left += x / this.scale - x / scale;
    this.top += y / this.scale - y / scale;
    this.scale = scale;
    this.redraw();
  }

  setLevel(z) {
    this.z = Math.min(this.size[2], Math.max(1, z));
    this.point(this.cursor && [this.cursor[0], this.cursor[1], this.z]);
  }

  point(cell) {
    const inside = cell && cell.every((part, axis) => part >= 1 && part <= this.size[axis]);
    this.cursor = inside ? cell : null;
    this.isHeld &&= Boolean(inside);
    this.page.describe(
      this.cursor,
      this.isHeld,
      inside && (cell[0] - this.left) * this.scale < this.canvas.width / 2,
    );
    this.redraw();
  }

  onWheel(event) {
    event.preventDefault();
    this.zoom(
      event.deltaY < 0 ? 1.2 : 1 / 1.2,
      event.offsetX * devicePixelRatio,
      event.offsetY * devicePixelRatio,
    );
  }

  onMove(event) {
    const cells = devicePixelRatio / this.scale;
    if (this.drag) {
      this.drag.moved += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.left -= event.movementX * cells;
      this.top -= event.movementY * cells;
    }
    if (this.isHeld) this.redraw();
    else this.point(this.cellUnder(event));
  }

  cellUnder(event) {
    const cells = devicePixelRatio / this.scale;
    return [
      Math.floor(this.left + event.offsetX * cells) + 1,
      this.size[1] - Math.floor(this.top + event.offsetY * cells),
      this.z,
    ];
  }

  onKey(event) {
    const far = event.shiftKey ? 10 : 1;
    const action = {
      ArrowLeft: () => this.step(-far, 0),
      ArrowRight: () => this.step(far, 0),
      ArrowUp: () => this.step(0, far),
      ArrowDown: () => this.step(0, -far),
      PageUp: () => this.setLevel(this.z + 1),
      PageDown: () => this.setLevel(this.z - 1),
      Enter: () => this.cursor && this.click(this.cursor),
      Escape: () => this.point(null),
      "+": () => this.zoom(1.3),
      "=": () => this.zoom(1.3),
      "-": () => this.zoom(1 / 1.3),
      0: () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  // Moves the cursor, and the view with it when it nears an edge.
  step(east, north) {
    const [across, down] = [this.canvas.width / this.scale, this.canvas.height / this.scale];
    const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
    const from = this.cursor ?? [
      Math.round(this.left + across / 2),
      Math.round(this.size[1] - this.top - down / 2),
    ];
    const [x, y] = [
      clamp(from[0] + east, 1, this.size[0]),
      clamp(from[1] + north, 1, this.size[1]),
    ];
    this.left = clamp(this.left, x + 1 - across, x - 2);
    this.top = clamp(this.top, this.size[1] - y + 2 - down, this.size[1] - y - 1);
    this.point([x, y, this.z]);
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  /** The top left of a cell on the canvas, in whole pixels so that no seams show. */
  pixel(x, y) {
    return [
      Math.round((x - 1 - this.left) * this.scale),
      Math.round((this.size[1] - y - this.top) * this.scale),
    ];
  }

  // Squares that are not painted yet get a few milliseconds of each frame.
  drawCells(context) {
    const pixels = this.scale > 12 ? CELL : 8;
    const deadline = performance.now() + 8;
    const span = (start, length, cells) => [
      Math.max(0, Math.floor(start / CHUNK)),
      Math.min(Math.ceil(cells / CHUNK), Math.ceil((start + length / this.scale) / CHUNK)),
    ];
    const [columns, rows] = [
      span(this.left, this.canvas.width, this.size[0]),
      span(this.top, this.canvas.height, this.size[1]),
    ];
    this.chunks.update(this.page.roll.grid, this.page.painter, this.page.style);
    this.isPainted = true;
    context.imageSmoothingEnabled = this.scale < CELL;
    for (let row = rows[0]; row < rows[1]; row++) {
      for (let column = columns[0]; column < columns[1]; column++) {
        const chunk = this.chunks.get(column, row, this.z, pixels, performance.now() < deadline);
        this.isPainted &&= chunk?.pixels === pixels;
        const [left, top] = this.pixel(column * CHUNK + 1, this.size[1] - row * CHUNK);
        const [right, bottom] = this.pixel(
          (column + 1) * CHUNK + 1,
          this.size[1] - (row + 1) * CHUNK,
        );
        if (chunk) context.drawImage(chunk.canvas, left, top, right - left, bottom - top);
      }
    }
    if (!this.isPainted) this.redraw();
  }

  draw() {
    const { page } = this;
    const context = this.canvas.getContext("2d", { alpha: false });
    const pixel = (x, y) => this.pixel(x, y);
    context.fillStyle = SPACE;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.drawCells(context);
    const sites = page.roll.sites
      .map((site) => ({ site, box: page.roll.boxOf(site.taken) }))
      .filter(({ box }) => this.z >= box.corner[2] && this.z < box.corner[2] + box.size[2]);
    for (const { site, box } of sites) {
      const isSelected = site.key === page.selected;
      if (isSelected) frameBox(context, pixel, box, "#06352a", 6);
      frameBox(
        context,
        pixel,
        box,
        site.taken.fault ? "#ff5252" : "#2fe0ae",
        isSelected ? 3 : 1.5,
        !isSelected,
      );
    }
    if (page.show.changes)
      frameCells(context, pixel, page.changed, this.z, this.scale > 12 ? 2 : 1);
    // From afar, the names of inner sites would hide the map.
    const isNamed = ({ site }) => this.scale > 6 || !site.parent || site.key === page.selected;
    drawSiteNames(context, pixel, sites.filter(isNamed), page.selected);
    for (const [colour, width] of this.cursor
      ? [
          ["#000", 4],
          ["#fff", 2],
        ]
      : [])
      frameBox(context, pixel, { corner: this.cursor, size: [1, 1] }, colour, width);
    for (const pin of page.pins) if (pin.at[2] === this.z) drawPin(context, pixel, pin, this.scale);
    page.onDrawn();
  }
}
