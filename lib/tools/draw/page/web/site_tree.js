// Every site that some choices lead to. It rolls each choice that can bring a site, and looks.

const MOST_ROLLS = 3000;
const SLICE = 30; // milliseconds of rolling, after which the browser gets a turn

/** Two nested configs can have one key for two sites. */
export const idOf = (site) => `${site.op.number} ${site.key}`;

export class SiteTree {
  constructor(roller, dice, asked) {
    Object.assign(this, { roller, dice, asked, isDone: false, isComplete: true });
    /** Each has its `key`, its `op`, its `parent`, and the `route` of picks to it. */
    this.nodes = new Map();
    /** For a variant at a site, the nodes that it brings. */
    this.brought = new Map();
    this.waiting = [];
    this.switches = new Set();
  }

  broughtBy(site, variant) {
    return [...(this.brought.get(`${idOf(site)} ${variant.name}`) ?? [])];
  }

  /** The picks of whole operations, such as a Choose, that the site with this key lies under. */
  branchesTo(key) {
    const node = [...this.nodes.values()].find((it) => it.key === key);
    return node?.route.filter(([step]) => this.switches.has(step)) ?? [];
  }

  /** Notes the sites of a roll, which these picks have led to. */
  add(roll, picks = []) {
    for (const site of roll.sites) {
      const node = this.nodes.get(idOf(site)) ?? this.addSite(site, picks);
      if (!site.parent) continue;
      const way = `${idOf(site.parent)} ${site.parent.taken.variant.name}`;
      this.brought.set(way, (this.brought.get(way) ?? new Set()).add(node));
    }
    for (const { key, op, options, route } of roll.switches) {
      if (op.turns || this.switches.has(key)) continue;
      this.switches.add(key);
      for (const { pick } of options) {
        if (pick !== "none") this.waiting.push([...picks, ...route, [key, pick]]);
      }
    }
  }

  addSite(site, picks) {
    const { key, op, parent } = site;
    const route = [...new Map([...picks, ...site.route])];
    const node = {
      id: idOf(site),
      key,
      op,
      route,
      parent: parent && this.nodes.get(idOf(parent)),
    };
    this.nodes.set(node.id, node);
    for (const variant of op.insert.variants.filter(this.roller.mayBringSites)) {
      this.waiting.push([...route, [key, variant.options[0].pick]]);
    }
    return node;
  }

  /** The outer sites come first, so each site gets one of its shortest routes. */
  async explore() {
    let pause = performance.now() + SLICE;
    for (let next = 0; next < this.waiting.length && next < MOST_ROLLS; next++) {
      const picks = this.waiting[next];
      const forced = new Set(picks.map(([key]) => key));
      this.add(
        this.roller.roll(this.dice, new Map([...this.asked, ...picks]), forced, picks.at(-1)[0]),
        picks,
      );
      if (performance.now() < pause) continue;
      await new Promise((resume) => setTimeout(resume));
      pause = performance.now() + SLICE;
    }
    this.isComplete = this.waiting.length <= MOST_ROLLS;
    this.isDone = true;
  }

  /** The sites at which a variant can come, each with the option that puts it there. */
  placesOf(isWanted) {
    return [...this.nodes.values()].flatMap((node) => {
      const variants = node.op.insert.variants.filter(isWanted);
      return variants.map((variant) => ({ node, variant, pick: variant.options[0].pick }));
    });
  }
}
