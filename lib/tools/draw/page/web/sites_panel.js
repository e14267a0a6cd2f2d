// The tab with the tree of sites, what a search finds, and the operations that are decided whole.
import { breakable, byId, element, matches } from "./dom.js";
import { byName, fileNameOf, nameOf, placeOf, titleOf } from "./names.js";
import { showVariant, visit } from "./navigation.js";
import { idOf } from "./site_tree.js";

const MOST_ROWS = 500;

const inOrder = (nodes) =>
  nodes.toSorted((a, b) => byName(nameOf(a.key), nameOf(b.key)) || byName(a.key, b.key));

function row(name, place, remark, onclick) {
  return element(
    "button",
    { onclick },
    element("b", {}, ...breakable(name)),
    " ",
    element("small", {}, place),
    element("div", {}, ...breakable(remark)),
  );
}

/** The last of the picks that lead to a site. */
function wayTo({ route, parent }) {
  if (route.length === 0) return "";
  const [key, pick] = route.at(-1);
  return `: comes with ${key === parent?.key ? pick : key}`;
}

function siteRow(page, node, present) {
  const site = present.get(node.id);
  const absence = `not in this roll${wayTo(node)}`;
  const button = row(
    nameOf(node.key),
    placeOf(node.key),
    site ? titleOf(site.taken) : absence,
    () => visit(page, node),
  );
  button.dataset.key = node.key;
  button.classList.toggle("absent", !site);
  button.setAttribute("aria-current", Boolean(site) && site === page.site);
  return button;
}

/** Each site is listed under the one that brings it. */
function treeOf(page, present) {
  const children = new Map();
  for (const node of inOrder([...page.tree.nodes.values()])) {
    if (!children.has(node.parent)) children.set(node.parent, []);
    children.get(node.parent).push(node);
  }
  let room = MOST_ROWS;
  const itemsUnder = (parent) => {
    const items = [];
    for (const node of children.get(parent) ?? []) {
      if (room-- <= 0) break;
      const item = element("li", {}, siteRow(page, node, present));
      if (children.has(node)) item.append(element("ul", {}, ...itemsUnder(node)));
      items.push(item);
    }
    return items;
  };
  return itemsUnder(undefined);
}

/** A variant is listed once, however many sites can have it. An exact name comes first. */
function resultsOf(page, query, present) {
  const sites = inOrder([...page.tree.nodes.values()].filter((node) => matches(query, node.key)));
  const places = new Map();
  for (const place of page.tree.placesOf(({ name, file }) => matches(query, `${name} ${file}`))) {
    if (!places.has(place.variant)) places.set(place.variant, []);
    places.get(place.variant).push(place);
  }
  const results = sites.map((node) => ({
    names: [nameOf(node.key)],
    make: () => siteRow(page, node, present),
  }));
  for (const [variant, all] of [...places].sort(([a], [b]) => byName(a.name, b.name))) {
    const where = all.length > 1 ? `${all.length} sites` : nameOf(all[0].node.key);
    const make = () =>
      row(titleOf({ variant }), `at ${where}`, fileNameOf(variant.file), () =>
        showVariant(page, all),
      );
    results.push({ names: [variant.name, fileNameOf(variant.file)], make });
  }
  const isExact = ({ names }) => names.some((name) => name.toLowerCase() === query.toLowerCase());
  results.sort((a, b) => isExact(b) - isExact(a));
  return results.slice(0, MOST_ROWS).map(({ make }) => element("li", {}, make()));
}

function switchFor(page, { key, op, options, taken }) {
  const words = new Map([
    ["run", "runs"],
    ["none", "is skipped"],
  ]);
  const optionFor = (option) => {
    const { pick, never } = option;
    const name = words.get(pick) ?? (op.turns ? `${pick}°` : pick);
    return element(
      "option",
      { value: pick, selected: option === taken },
      never ? `${name} (forced)` : name,
    );
  };
  const select = element("select", { name: key }, ...options.map(optionFor));
  select.onchange = () => {
    page.choose(key, select.value);
    [...byId("switches").querySelectorAll("select")].find((it) => it.name === key)?.focus();
  };
  const facts = [op.type, op.chance < 100 && `${op.chance}%`, op.when && `when ${op.when}`];
  return element(
    "label",
    {},
    element("span", {}, ...breakable(key), ` (${facts.filter(Boolean).join(", ")}) `),
    select,
  );
}

function remarkOn(tree, query, rows) {
  if (!tree.isDone) return "Looking for the sites of other rolls…";
  if (rows === 0)
    return query ? "No site, variant or file has that name." : "This map has no sites.";
  if (rows >= MOST_ROWS) return `These are the first ${MOST_ROWS}. Search to find the others.`;
  return tree.isComplete
    ? ""
    : "There are too many choices to try all, so other rolls may have more sites.";
}

export function showSites(page) {
  const query = byId("search").value.trim();
  const present = new Map(page.roll.sites.map((site) => [idOf(site), site]));
  byId("sites").replaceChildren(
    ...(query ? resultsOf(page, query, present) : treeOf(page, present)),
  );
  byId("sites-remark").textContent = remarkOn(
    page.tree,
    query,
    byId("sites").querySelectorAll("li").length,
  );
  const switches = page.roll.switches.filter(({ key }) => matches(query, key)).slice(0, MOST_ROWS);
  byId("switches").replaceChildren(...switches.map((it) => switchFor(page, it)));
  byId("switches-title").hidden = switches.length === 0;
}

export function connectSearch(page) {
  byId("search").oninput = () => {
    page.showTab("sites");
    showSites(page);
  };
  byId("search").onkeydown = async (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    await page.explored;
    page.showTab("sites");
    const first = byId("sites").querySelector("button");
    if (event.key === "Enter") first?.click();
    else first?.focus();
  };
}
