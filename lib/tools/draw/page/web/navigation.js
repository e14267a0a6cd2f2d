// Going to a site, a variant or a finding, with as few picks changed as it takes.
import { hasFinding, subjectOf } from "./findings.js";
import { likelyRoll } from "./likely.js";
import { labelOf } from "./names.js";
import { idOf } from "./site_tree.js";

/** A roll after these picks that passes a test, and that needs no more force than this one. */
function likelyRollAfter(page, picks, isWanted, dice = page.roll.dice) {
  const isLikely = (roll) => [...roll.unlikely.keys()].every((key) => page.roll.unlikely.has(key));
  const rollWith = (all) => page.rollAfter(all, undefined, dice);
  return likelyRoll(page.data, picks, rollWith, (roll) => isLikely(roll) && isWanted(roll));
}

/** Selects a site of the tree, after the picks that lead to it and perhaps one of its own. */
function reach(page, node, pick) {
  const hasIt = (roll) => roll.sites.some((site) => idOf(site) === node.id);
  const picks = [...(hasIt(page.roll) ? [] : node.route), ...(pick ? [[node.key, pick]] : [])];
  if (picks.length) page.pickAll(picks, likelyRollAfter(page, picks, hasIt));
  page.selected = node.key;
  page.goToSite();
}

export function visit(page, node, pick) {
  reach(page, node, pick);
  page.showAll();
  page.showTab("variants");
}

/** Of the places of one variant: one that has it already, or else one that is free to. */
function bestOf(page, places) {
  const sites = new Map(page.roll.sites.map((site) => [idOf(site), site]));
  const optionAt = ({ node, variant }) =>
    sites.get(node.id)?.options.find((it) => it.variant === variant);
  const holder = places.find(({ node, variant }) => sites.get(node.id)?.taken.variant === variant);
  if (holder) return [holder.node];
  const isFree = (option) => option && !option.barred && !option.never && !option.fault;
  const { node, pick } =
    places.find((it) => isFree(optionAt(it))) ?? places.find(optionAt) ?? places[0];
  return [node, pick];
}

export function showVariant(page, places) {
  visit(page, ...bestOf(page, places));
}

/** Changes only the picks that a finding needs. One that takes more gets its own whole roll. */
function rollFor(page, finding) {
  if (page.present.has(finding)) return;
  const own = Object.entries(finding.needs);
  const needs = [...own.flatMap(([key]) => page.tree.branchesTo(key)), ...own];
  const hasIt = (roll) => hasFinding(page.data, roll, finding);
  const ownDice = page.data.dice[finding.dice];
  const roll =
    likelyRollAfter(page, needs, hasIt) ??
    (ownDice === page.roll.dice ? undefined : likelyRollAfter(page, needs, hasIt, ownDice)) ??
    page.rollAfter(needs, undefined, ownDice);
  if (hasIt(roll)) return page.pickAll(needs, roll);
  const before = page.roll;
  page.setRoll(finding.dice, finding.decisions);
  page.noteMoved(before, new Set(Object.keys(finding.needs)));
}

export async function showFinding(page, finding) {
  await page.explored;
  page.current = finding;
  if (finding.decisions) rollFor(page, finding);
  const needed = page.roll.sites.filter((site) => finding.needs[site.key]);
  const site =
    needed.findLast(({ key }) => labelOf(key).endsWith(finding.about.op)) ?? needed.at(-1);
  page.selected = site?.key ?? page.selected;
  if (finding.isAboutWiring) page.show.wiring = true;
  if (finding.at) {
    const at = page.roll.place(finding.at);
    page.view.fit({ corner: at, size: [1, 1] }, 7);
    Object.assign(page.view, { cursor: at, isHeld: true });
  } else if (site) {
    page.goToSite();
  } else {
    const { places, node } = subjectOf(page.tree, finding);
    if (places || node) reach(page, ...(places ? bestOf(page, places) : [node]));
  }
  page.showAll();
}
