// What is drawn over the map: frames, the names of sites, and pins.
import { nameOf } from "./names.js";

/** `pixel` gives the top left of a cell in the context. */
export function frameBox(
  context,
  pixel,
  { corner: [x, y], size: [width, height] },
  colour,
  lineWidth,
  isDashed,
) {
  const [[left, top], [right, bottom]] = [pixel(x, y + height - 1), pixel(x + width, y - 1)];
  Object.assign(context, { strokeStyle: colour, lineWidth });
  context.setLineDash(isDashed ? [6, 4] : []);
  context.strokeRect(left, top, right - left, bottom - top);
}

/** Draws a line around each patch of changed cells. */
export function frameCells(context, pixel, places, z, lineWidth) {
  const here = places.filter((at) => at[2] === z);
  const all = new Set(here.map(([x, y]) => `${x},${y}`));
  context.fillStyle = "#ff3db8";
  for (const [x, y] of here) {
    const [[left, top], [right, bottom]] = [pixel(x, y), pixel(x + 1, y - 1)];
    if (right < 0 || bottom < 0 || left > context.canvas.width || top > context.canvas.height)
      continue;
    if (!all.has(`${x},${y + 1}`)) context.fillRect(left, top, right - left, lineWidth);
    if (!all.has(`${x},${y - 1}`))
      context.fillRect(left, bottom - lineWidth, right - left, lineWidth);
    if (!all.has(`${x - 1},${y}`)) context.fillRect(left, top, lineWidth, bottom - top);
    if (!all.has(`${x + 1},${y}`))
      context.fillRect(right - lineWidth, top, lineWidth, bottom - top);
  }
}

/** Writes each site's name in the corner of its box, unless it would cover another name there. */
export function drawSiteNames(context, pixel, sites, selected) {
  const height = 16 * devicePixelRatio;
  const padding = 4 * devicePixelRatio;
  const taken = [];
  const isSelected = ({ site }) => site.key === selected;
  Object.assign(context, { font: `${12 * devicePixelRatio}px sans-serif`, textAlign: "left" });
  for (const { site, box } of [...sites.filter(isSelected), ...sites]) {
    const [left, top] = pixel(box.corner[0], box.corner[1] + box.size[1] - 1);
    const [right, bottom] = pixel(box.corner[0] + box.size[0], box.corner[1] - 1);
    if (right < 0 || bottom < 0 || left > context.canvas.width || top > context.canvas.height)
      continue;
    const name = nameOf(site.key);
    const label = {
      x: Math.max(left, 0),
      y: Math.max(top - height, 0),
      width: context.measureText(name).width + 2 * padding,
    };
    const covers = (other) =>
      Math.abs(other.y - label.y) < height &&
      other.x < label.x + label.width &&
      label.x < other.x + other.width;
    if (taken.some(covers)) continue;
    taken.push(label);
    context.fillStyle = site.key === selected ? "#2fe0ae" : "#06352ae6";
    context.fillRect(label.x, label.y, label.width, height);
    context.fillStyle = site.key === selected ? "#06352a" : "#c9ffee";
    context.fillText(name, label.x + padding, label.y + height - padding);
  }
}

/** On a large cell it stands in the top right corner, so that what is on the cell can be seen. */
export function drawPin(context, pixel, { at, finding }, scale) {
  const [x, y] = scale > 24 ? pixel(at[0] + 0.85, at[1] - 0.15) : pixel(at[0] + 0.5, at[1] - 0.5);
  const isWarning = finding.about.severity === "warning";
  context.setLineDash([]);
  context.beginPath();
  context.arc(x, y, 8 * devicePixelRatio, 0, 2 * Math.PI);
  Object.assign(context, {
    fillStyle: isWarning ? "#9a6700" : "#c0262d",
    strokeStyle: "#fff",
    lineWidth: 1.5,
  });
  context.fill();
  context.stroke();
  Object.assign(context, {
    fillStyle: "#fff",
    font: `bold ${12 * devicePixelRatio}px sans-serif`,
    textAlign: "center",
  });
  context.fillText(isWarning ? "!" : "×", x, y + 4 * devicePixelRatio);
}
