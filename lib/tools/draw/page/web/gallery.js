// A site's variants, each drawn in place beside the original, with its odds and what it changes.
/* global CELL, boxBetween, changedCells, describeChanges, frameCells */
/* exported showGallery, element, titleOf */

/** Users' text only ever goes in as text. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function titleOf({ variant, ownTurn }) {
  if (!variant) return "as drawn";
  return [variant.isNamed ? variant.name : `variant ${variant.name}`, ownTurn & 3 ? `${(ownTurn & 3) * 90}°` : "", ownTurn & 4 ? "mirrored" : ""].filter(Boolean).join(", ");
}

function differences(lines) {
  const total = (sign) => lines.reduce((sum, line) => sum + (line.sign === sign ? line.count : 0), 0);
  const summary = `adds ${total("+")}, removes ${total("−")}${total("~") ? `, edits ${total("~")}` : ""}`;
  const item = ({ sign, path, vars, count }) => {
    const names = path.split(/(?=\/)/).flatMap((name) => [element("wbr"), name]);
    return element("li", {}, `${sign} `, ...names.slice(1), count > 1 ? ` ×${count}` : "", ...vars.map((text) => element("div", {}, text)));
  };
  return element("details", {}, element("summary", {}, summary), element("ul", {}, ...lines.map(item)));
}

/** One picture for each level of the box. */
function thumbnails(page, grid, { corner, size }, changed) {
  const [width, height] = [size[0] + 2, size[1] + 2];
  const scale = Math.min(CELL, Math.max(1, Math.floor(800 / Math.max(width, height))));
  const levels = Array.from({ length: size[2] }, (_, i) => corner[2] + i).filter((z) => z >= 1 && z <= grid.size[2]);
  return levels.flatMap((z) => {
    const canvas = element("canvas", { width: width * scale, height: height * scale });
    const context = canvas.getContext("2d");
    context.scale(scale / CELL, scale / CELL);
    page.painter.paint(context, grid, { corner: [corner[0] - 1, corner[1] - 1, z], size: [width, height] });
    context.resetTransform();
    if (page.show.changes) frameCells(context, (x, y) => [(x - corner[0] + 1) * scale, (corner[1] + size[1] - y) * scale], changed, z, Math.ceil(canvas.width / 150));
    return levels.length > 1 ? [element("small", {}, `z ${z}`), canvas] : [canvas];
  });
}

function factsOf(page, site, option) {
  const { shares, isExact } = page.data.odds;
  const { variants } = site.op.insert;
  const { variant } = option;
  const share = (shares[`${site.op.number} ${site.key}`] ?? shares[site.op.number])?.at(variants.indexOf(variant));
  const turns = variant?.options.length > 1 ? ` over its ${variant.options.length} turns` : "";
  const facts = [share === undefined || option.fault ? "" : `${isExact || !share ? "" : "about "}${share / 10}% of rolls${turns}`];
  if (variant) facts.push(variant.weight === 1 ? "" : `weight ${variant.weight}`, variant.stock && `stock ${variant.stock}`, variant.singleton && `singleton ${variant.singleton}`, variant.tags.length ? `sets ${variant.tags.join(", ")}` : "");
  for (const when of variant ? [site.op.when, variant.when] : []) facts.push(when && `when ${when}`);
  return facts.filter(Boolean).join(" · ");
}

function showGallery(container, page, site) {
  container.replaceChildren();
  if (!site) return;
  const rollWith = (pick) => page.rollWith(site.key, pick);
  const original = rollWith("none");
  const boxes = site.options.map(original.boxOf);
  const bound = (pick, corners) => [0, 1, 2].map((axis) => pick(...corners.map((corner) => corner[axis])));
  const box = boxBetween(bound(Math.min, boxes.map((it) => it.corner)), bound(Math.max, boxes.map((it) => it.corner.map((part, axis) => part + it.size[axis] - 1))));
  // A pool can hold hundreds, so a card is drawn when it scrolls into sight.
  const pending = new Map();
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      pending.get(target)();
    }
  });
  [site.options.at(-1), ...site.options.slice(0, -1)].forEach((option, i) => {
    const radio = element("input", { type: "radio", name: "variant", value: option.pick, checked: option === site.taken, disabled: Boolean(option.barred) });
    radio.addEventListener("change", () => page.choose(site.key, option.pick));
    const label = element("label", {}, radio, " ", titleOf(option));
    const card = container.appendChild(element("div", { className: option.fault ? "card failing" : "card" }, label, element("p", {}, factsOf(page, site, option))));
    for (const [start, why] of [["Fails", option.fault], ["Cannot be picked", option.barred], ["No server picks it here", option.variant && option.never]]) {
      if (why) card.append(element("p", { className: "why" }, `${start}: ${why}`));
    }
    const draw = () => {
      const roll = option.variant ? rollWith(option.pick) : original;
      // A variant's tag can change the turn of the whole map, and then cells cannot be compared.
      const changed = roll.turn === original.turn ? changedCells(page, original.grid, roll.grid, box) : [];
      // A later operation can fail because of it.
      if (roll.failure && !option.fault && roll.failure !== original.failure) {
        card.classList.add("failing");
        card.append(element("p", { className: "why" }, `Fails: ${roll.failure}`));
      }
      label.append(...thumbnails(page, roll.grid, roll.turn === original.turn ? box : roll.boxOf(option), changed));
      if (option.variant) card.append(differences(describeChanges(page, original.grid, roll.grid, changed)));
    };
    if (i < 8) return draw();
    card.style.minHeight = "160px";
    pending.set(card, draw);
    watcher.observe(card);
  });
}
