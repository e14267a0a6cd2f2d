// The card of one variant at one site: its picture, its odds, and what it changes.
import { changedCells, describeChanges } from "./changes.js";
import { breakable, element } from "./dom.js";
import { frameCells } from "./marks.js";
import { nameOf, titleOf } from "./names.js";
import { oddsOf } from "./odds.js";
import { CELL } from "./paint.js";

function differences(lines) {
  const total = (sign) =>
    lines.reduce((sum, line) => sum + (line.sign === sign ? line.count : 0), 0);
  const edits = total("~") ? `, edits ${total("~")}` : "";
  const item = ({ sign, path, vars, count }) =>
    element(
      "li",
      {},
      `${sign} `,
      ...breakable(path),
      count > 1 ? ` ×${count}` : "",
      ...vars.map((text) => element("div", {}, text)),
    );
  const list = element("ul", {}, ...lines.map(item));
  const summary = element("summary", {}, `adds ${total("+")}, removes ${total("−")}${edits}`);
  const details = element("details", { name: "atoms" }, summary, list);
  details.ontoggle = () => details.open && list.scrollIntoView({ block: "nearest" });
  return details;
}

/** One picture for each level of the box. */
function thumbnails(page, grid, { corner, size }, changed) {
  const [width, height] = [size[0] + 2, size[1] + 2];
  const scale = Math.min(CELL, Math.max(1, Math.floor(1600 / Math.max(width, height))));
  const levels = Array.from({ length: size[2] }, (_, i) => corner[2] + i).filter(
    (z) => z >= 1 && z <= grid.size[2],
  );
  const pixel = (x, y) => [(x - corner[0] + 1) * scale, (corner[1] + size[1] - y) * scale];
  return levels.flatMap((z) => {
    const canvas = element("canvas", { width: width * scale, height: height * scale });
    const context = canvas.getContext("2d");
    context.scale(scale / CELL, scale / CELL);
    page.painter.paint(context, grid, {
      corner: [corner[0] - 1, corner[1] - 1, z],
      size: [width, height],
    });
    context.resetTransform();
    if (page.show.changes)
      frameCells(context, pixel, changed, z, Math.max(2, Math.ceil(canvas.width / 400)));
    return levels.length > 1 ? [element("small", {}, `z ${z}`), canvas] : [canvas];
  });
}

function factsOf(page, site, { variant, fault }) {
  const facts = [!fault && oddsOf(page.data.odds, site, variant)];
  if (variant) {
    facts.push(
      variant.weight !== 1 && `weight ${variant.weight}`,
      variant.stock && `stock ${variant.stock}`,
      variant.singleton && `singleton ${variant.singleton}`,
      variant.tags.length && `sets ${variant.tags.join(", ")}`,
      ...[site.op.when, variant.when].map((when) => when && `when ${when}`),
    );
  }
  return facts.filter(Boolean).join(" · ");
}

export class Card {
  constructor(page, site, option) {
    Object.assign(this, { page, site, option });
    const radio = element("input", {
      type: "radio",
      name: "variant",
      value: option.pick,
      checked: option === site.taken,
      disabled: Boolean(option.barred),
    });
    radio.onchange = () => page.choose(site.key, option.pick);
    this.label = element(
      "label",
      { title: option.variant?.file ?? "" },
      radio,
      " ",
      ...breakable(titleOf(option)),
    );
    this.brings = element("p", { className: "brings" });
    this.node = element(
      "div",
      { className: "card undrawn" },
      this.label,
      element("p", {}, factsOf(page, site, option)),
      this.brings,
    );
    this.fail(option.fault);
    this.explain("Cannot be picked", option.barred);
    this.explain("No server picks it here", option.variant && option.never);
    this.showBrought();
  }

  explain(start, why) {
    if (why) this.node.append(element("p", { className: "why" }, `${start}: ${why}`));
  }

  fail(why) {
    if (why) this.node.classList.add("failing");
    this.explain("Fails", why);
  }

  showBrought() {
    const { page, site, option } = this;
    const nodes = option.variant ? page.tree.broughtBy(site, option.variant) : [];
    const names = [...new Set(nodes.map(({ key }) => nameOf(key)))];
    this.brings.replaceChildren(...(names.length ? breakable(`Brings ${names.join(", ")}`) : []));
  }

  /** `original` is the roll with this site as drawn, and `box` holds every variant of it. */
  draw(original, box) {
    const { page, site, option } = this;
    const roll = option.variant ? page.rollWith(site.key, option.pick) : original;
    // A variant's tag can change the turn of the whole map, and then cells cannot be compared.
    const isAligned = roll.turn === original.turn;
    const changed = isAligned ? changedCells(page, original.grid, roll.grid, box) : [];
    // A later operation can fail because of it.
    if (!option.fault && roll.failure !== original.failure) this.fail(roll.failure);
    this.label.append(
      ...thumbnails(page, roll.grid, isAligned ? box : roll.boxOf(option), changed),
    );
    if (option.variant)
      this.node.append(differences(describeChanges(page, original.grid, roll.grid, changed)));
    this.node.classList.remove("undrawn");
  }
}
