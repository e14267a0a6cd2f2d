// What stands around the map: its buttons, its notices, its legend, and the readout of a cell.
import { breakable, byId, element } from "./dom.js";
import { CELL, SPACE } from "./paint.js";

export function connectToolbar(page) {
  const { levelCorner } = page.data;
  byId("title").textContent = document.title;
  for (let z = 1; z <= page.size[2]; z++) {
    byId("level").append(element("option", { value: z }, `${z - 1 + (levelCorner?.[2] ?? 1)}`));
  }
  byId("level-label").hidden = page.size[2] === 1;
  byId("level").onchange = (event) => page.view.setLevel(Number(event.target.value));
  byId("zoom-in").onclick = () => page.view.zoom(1.3);
  byId("zoom-out").onclick = () => page.view.zoom(1 / 1.3);
  byId("fit").onclick = () => page.view.fit();
  for (const name of Object.keys(page.show)) {
    byId(`show-${name}`).onchange = (event) => {
      page.show[name] = event.target.checked;
      if (name === "sprites") page.show.wiring = !page.show.sprites;
      page.showAll();
    };
  }
  byId("hint-of-sites").hidden = page.roll.sites.length === 0;
  byId("map").addEventListener("pointerdown", () => (byId("hint").hidden = true));
}

function sampleOf(painter, sprites) {
  const canvas = element("canvas", { width: CELL, height: CELL });
  const context = canvas.getContext("2d");
  context.fillStyle = SPACE;
  context.fillRect(0, 0, CELL, CELL);
  for (const sprite of sprites) painter.drawSprite(context, sprite, 0, 0);
  return canvas;
}

export function showToolbar({ data, show, painter }) {
  const isMap = !data.levelCorner;
  const applies = {
    sprites: data.game,
    wiring: isMap,
    areas: isMap && !show.sprites,
    changes: isMap,
  };
  for (const [name, checked] of Object.entries(show)) {
    byId(`show-${name}`).checked = checked;
    byId(`show-${name}`).parentElement.hidden = !applies[name];
  }
  const samples = Object.entries(show.sprites ? {} : data.key).map(([name, sprites]) =>
    element("li", {}, sampleOf(painter, sprites), name),
  );
  const marks = (isMap ? ["site", "changed", "finding"] : []).map((name) =>
    element("li", {}, element("span", { className: `mark ${name}` }), name),
  );
  byId("legend").replaceChildren(...samples, ...marks);
}

export function showNotices({ data, roll, isAsAsked, moved, lost }) {
  const failure = (isAsAsked && data.failure) || roll.failure;
  const reasons = [...roll.unlikely].map(([key, why]) => `${key}: ${why}.`).join(" ");
  const listed = (picks, between) => picks.map(([key, pick]) => key + between + pick).join(", ");
  const notices = {
    failing: failure && `This roll fails, so a server would load the plain map. ${failure}`,
    gap:
      roll.gap &&
      `The page does not hold what operation ${roll.gap} makes of these choices. Run the command to see it.`,
    unlikely: reasons && `No server gets this roll without a pick. ${reasons}`,
    moved: moved.length && `That also changed ${listed(moved, " to ")}.`,
    lost: lost.length && `The map no longer has these choices of yours: ${listed(lost, "=")}.`,
  };
  const given = Object.entries(notices).filter(([, text]) => text);
  byId("notice").replaceChildren(
    ...given.map(([className, text]) => element("p", { className }, text)),
  );
}

/** The readout stands on the side of the map that the cell is not on. */
export function showCell(page, cell, isHeld, isOnTheLeft) {
  byId("cell").className = `${isOnTheLeft ? "aside" : ""} ${isHeld ? "held" : ""}`;
  if (!cell) return byId("cell").replaceChildren();
  const corner = page.data.levelCorner;
  const [x, y, z] = cell;
  const place = corner
    ? [x - 1 + corner[0], page.size[1] - y + corner[1], z - 1 + corner[2]]
    : cell;
  const findings = page.pins
    .filter((pin) => `${pin.at}` === `${cell}`)
    .map(({ finding }) => `${finding.about.severity}: ${finding.about.message}`);
  const heading = `(${place}) ${isHeld ? "held: click again to let go" : "click to hold and scroll"}`;
  const text = [heading, ...findings, ...page.atomsAt(...cell)].join("\n");
  if (byId("cell").textContent !== text) byId("cell").replaceChildren(...breakable(text));
}
