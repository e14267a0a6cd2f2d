// Which rolls have a finding, and what it is about.
import { labelOf } from "./names.js";

/** Whether a roll has a finding. One that is about the files is in every roll. */
export function hasFinding(data, roll, finding) {
  const hasNeeds = Object.entries(finding.needs).every(
    ([key, pick]) => roll.decisions.get(key) === pick,
  );
  const hasDice = !finding.needsSeed || data.dice[finding.dice].seed === roll.dice.seed;
  return hasNeeds && hasDice && (finding.about.severity !== "fault" || Boolean(roll.failure));
}

/**
 * For a finding with no roll of its own: the variants of its file, or else a site of its operation.
 */
export function subjectOf(tree, { file, about }) {
  const places = tree.placesOf((variant) => variant.file === file);
  const isOfOperation = ({ key }) =>
    labelOf(key) === about.op || labelOf(key).endsWith(`/${about.op}`);
  const node = [...tree.nodes.values()].find(isOfOperation);
  const hasOneVariant = new Set(places.map(({ variant }) => variant.grid)).size === 1;
  return hasOneVariant ? { places } : { node: node ?? places[0]?.node };
}
