// The tab with the findings, and where each of them leads.
import { breakable, byId, element } from "./dom.js";
import { fileNameOf, labelOf } from "./names.js";

/** Whether a roll has a finding. One that is about the files is in every roll. */
export function hasFinding(data, roll, finding) {
  const hasNeeds = Object.entries(finding.needs).every(
    ([key, pick]) => roll.decisions.get(key) === pick,
  );
  const hasDice = !finding.needsSeed || data.dice[finding.dice].seed === roll.dice.seed;
  return hasNeeds && hasDice && (finding.about.severity !== "fault" || Boolean(roll.failure));
}

/** For a finding with no roll of its own: the variants of its file, or else a site of its operation. */
export function subjectOf(tree, { file, about }) {
  const places = tree.placesOf((variant) => variant.file === file);
  const isOfOperation = ({ key }) =>
    labelOf(key) === about.op || labelOf(key).endsWith(`/${about.op}`);
  const node = [...tree.nodes.values()].find(isOfOperation);
  const hasOneVariant = new Set(places.map(({ variant }) => variant.grid)).size === 1;
  return hasOneVariant ? { places } : { node: node ?? places[0]?.node };
}

function whereItLeads(page, finding) {
  if (finding.decisions)
    return page.present.has(finding) ? "in this roll" : "click for a roll that has it";
  if (finding.at) return "click to go to its cell";
  const { places, node } = subjectOf(page.tree, finding);
  if (places || node) return `click to go to its ${places ? "variant" : "site"}`;
  return page.tree.isDone ? "it has no place on the map" : "";
}

export class FindingsPanel {
  constructor(page) {
    const { findings, data } = page;
    this.page = page;
    this.buttons = new Map(findings.map((finding) => [finding, this.buttonFor(finding)]));
    byId("findings").append(...[...this.buttons.values()].map((it) => element("li", {}, it)));
    byId("findings-tab").textContent = data.isChecked
      ? `Findings (${findings.length})`
      : "Not checked";
    byId("findings-tab").classList.toggle("alert", findings.length > 0);
    byId("note").textContent = data.note ? `Note: ${data.note}` : "";
  }

  buttonFor(finding) {
    const { severity, name, line, message } = finding.about;
    return element(
      "button",
      { className: severity, title: finding.file, onclick: () => this.page.showFinding(finding) },
      element("b", {}, `${severity} [${name}] `),
      element("small", { className: "lead" }),
      element("div", {}, ...breakable(message)),
      element("small", {}, `${fileNameOf(finding.file)}:${line}`),
    );
  }

  show() {
    for (const [finding, button] of this.buttons) {
      button.querySelector(".lead").textContent = whereItLeads(this.page, finding);
      button.setAttribute("aria-current", finding === this.page.current);
    }
  }

  scrollTo(finding) {
    this.buttons.get(finding).scrollIntoView({ block: "nearest" });
  }
}
