// The tab with the findings, and where each of them leads.
import { breakable, byId, element } from "./dom.js";
import { subjectOf } from "./findings.js";
import { fileNameOf } from "./names.js";
import { showFinding } from "./navigation.js";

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
      { className: severity, title: finding.file, onclick: () => showFinding(this.page, finding) },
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
