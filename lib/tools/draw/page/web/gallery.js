// The tab with a card for each variant of the selected site.
import { Card } from "./card.js";
import { breakable, byId, element, matches } from "./dom.js";
import { boxBetween } from "./grid.js";
import { nameOf, placeOf, titleOf } from "./names.js";

const FEW_CARDS = 8; // a pool with more gets a filter, and a card is drawn when it comes into sight

function boxAround(boxes) {
  const farCorners = boxes.map(({ corner, size }) =>
    corner.map((part, axis) => part + size[axis] - 1),
  );
  const bound = (pick, corners) =>
    corners.reduce((best, corner) => best.map((part, axis) => pick(part, corner[axis])));
  return boxBetween(
    bound(
      Math.min,
      boxes.map(({ corner }) => corner),
    ),
    bound(Math.max, farCorners),
  );
}

export class Gallery {
  constructor(page) {
    Object.assign(this, { page, cards: [] });
    byId("filter").oninput = () => this.filter();
    byId("go").onclick = () => {
      this.compare(false);
      page.goToSite();
    };
    addEventListener("keydown", (event) => event.key === "Escape" && this.compare(false));
    byId("compare").onclick = () => this.compare(!document.body.classList.contains("comparing"));
  }

  /** Gives the cards the whole window, or gives the map its part back. */
  compare(isOn) {
    if (isOn === document.body.classList.contains("comparing")) return;
    document.body.classList.toggle("comparing", isOn);
    byId("compare").textContent = isOn ? "Back to the map" : "Compare large";
    this.scrollToChosen();
  }

  filter() {
    for (const { node, option } of this.cards) {
      node.hidden = !matches(
        byId("filter").value,
        `${titleOf(option)} ${option.variant?.file ?? ""}`,
      );
    }
  }

  /** The cards around it are drawn first, so that it does not move when they grow. */
  scrollToChosen() {
    const chosen = this.cards.findIndex(({ node }) => node.querySelector("input").checked);
    if (chosen < 0 || byId("variants-panel").hidden) return;
    this.cards.slice(Math.max(chosen - 4, 0), chosen + 4).forEach(this.draw);
    this.cards[chosen].node.scrollIntoView({ block: "nearest" });
  }

  showBrought() {
    for (const card of this.cards) card.showBrought();
  }

  show() {
    const { page } = this;
    const { site } = page;
    this.watcher?.disconnect();
    if (site?.key !== this.key) byId("filter").value = "";
    this.key = site?.key;
    const options = site ? [site.options.at(-1), ...site.options.slice(0, -1)] : [];
    this.cards = options.map((option) => new Card(page, site, option));
    byId("gallery").replaceChildren(...this.cards.map(({ node }) => node));
    byId("site-name").replaceChildren(
      ...(site
        ? [...breakable(nameOf(site.key)), " ", element("small", {}, placeOf(site.key))]
        : ["This roll has no sites."]),
    );
    byId("go").hidden = byId("compare").hidden = !site;
    byId("filter").hidden = options.length <= FEW_CARDS;
    byId("filter").placeholder = `Filter these ${options.length - 1} variants`;
    if (site) this.drawCards(site);
  }

  drawCards(site) {
    const original = this.page.rollWith(site.key, "none");
    const box = boxAround(site.options.map(original.boxOf));
    byId("gallery").style.cssText = `--across: ${box.size[0] + 2}; --down: ${box.size[1] + 2}`;
    const undrawn = new Map(this.cards.map((card) => [card.node, card]));
    this.draw = (card) => undrawn.delete(card?.node) && card.draw(original, box);
    this.watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        if (isIntersecting) this.draw(undrawn.get(target));
    });
    for (const card of this.cards) {
      if (this.cards.length <= FEW_CARDS) this.draw(card);
      else this.watcher.observe(card.node);
    }
    this.filter();
    this.scrollToChosen();
  }
}
